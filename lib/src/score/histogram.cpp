#include <circlet/histogram.hpp>

#include <algorithm>
#include <memory>
#include <string>

#include <circlet/error.hpp>

#include "model/each_class.hpp"

namespace circlet {
namespace {

constexpr std::size_t most_bins = 1'000'000;

class tally {
public:
    tally(std::size_t bin_count, double top) : bins_(bin_count), top_(top) {
        const auto bound = [&](std::size_t bin) {
            return top * (static_cast<double>(bin) / static_cast<double>(bin_count));
        };
        for (std::size_t bin = 0; bin < bin_count; ++bin) bins_[bin] = {bound(bin), bound(bin + 1)};
    }

    void add(double weight, std::uint64_t edges) {
        if (weight == 0 || edges == 0) return;
        heaviest_ = std::max(heaviest_, weight);
        if (weight > top_) return;
        // The quotient may round across a bound, and the bounds are what a theta is compared with.
        const auto count = static_cast<double>(bins_.size());
        auto bin = std::min(static_cast<std::size_t>(weight / top_ * count), bins_.size() - 1);
        while (weight <= bins_[bin].from) --bin;
        while (weight > bins_[bin].to) ++bin;
        bins_[bin].edges += edges;
    }

    void add(const tally& other) {
        heaviest_ = std::max(heaviest_, other.heaviest_);
        for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
            bins_[bin].edges += other.bins_[bin].edges;
        }
    }

    [[nodiscard]] const std::vector<weight_bin>& bins() const noexcept { return bins_; }
    /// Edges above the top count here, but in no bin.
    [[nodiscard]] double heaviest() const noexcept { return heaviest_; }

private:
    std::vector<weight_bin> bins_;
    double top_;
    double heaviest_ = 0.0;
};

void tally_class(const detail::row_source& rows, index_type twin_class, detail::class_row row,
                 tally& counts) {
    const detail::twin_classes& classes = rows.classes();
    const std::uint64_t size = classes.size_of(twin_class);
    counts.add(rows.loop_weight(twin_class), size);
    counts.add(rows.twin_weight(twin_class), size * (size - 1) / 2);
    for (std::size_t arc = 0; arc < row.size(); ++arc) {
        const index_type target = row.targets[arc];
        if (target > twin_class) counts.add(row.weight(arc), size * classes.size_of(target));
    }
}

tally tally_edges(const detail::row_source& rows, tally total, const detail::workers& pool) {
    struct counter {
        std::unique_ptr<detail::row_reader> reader;
        tally counts;
    };
    auto counters = detail::for_each_class(
        rows, pool,
        [&] {
            return counter{rows.reader(), total};
        },
        [&](index_type twin_class, counter& own) {
            tally_class(rows, twin_class, own.reader->read(twin_class), own.counts);
        });
    counters.for_each([&](const counter& each) { total.add(each.counts); });
    return total;
}

}  // namespace

std::vector<weight_bin> weight_histogram(const network& graph, const histogram_options& options) {
    if (options.bins == 0 || options.bins > most_bins) {
        throw option_error("a histogram has from 1 to " + std::to_string(most_bins) +
                           " bins, not " + std::to_string(options.bins));
    }
    const detail::workers pool(options.threads, options.stop);
    const tally up_to_one = tally_edges(graph.rows(), {options.bins, 1.0}, pool);
    if (up_to_one.heaviest() <= 1) return up_to_one.bins();
    return tally_edges(graph.rows(), {options.bins, up_to_one.heaviest()}, pool).bins();
}

}  // namespace circlet

#include <circlet/histogram.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/row_sample.hpp"
#include "model/each_class.hpp"
#include "score/estimate.hpp"

namespace circlet {
namespace {

constexpr std::size_t most_bins = 1'000'000;

/// Counts of edges by weight, in equal bins from 0 to a top.
class weight_bins {
public:
    weight_bins(std::size_t bin_count, double top) : bins_(bin_count), top_(top) {
        const auto bound = [&](std::size_t bin) {
            return top * (static_cast<double>(bin) / static_cast<double>(bin_count));
        };
        for (std::size_t bin = 0; bin < bin_count; ++bin) bins_[bin] = {bound(bin), bound(bin + 1)};
    }

    /// The bin of a weight above 0, or `size()` for one above the top.
    [[nodiscard]] std::size_t place(double weight) noexcept {
        heaviest_ = std::max(heaviest_, weight);
        if (weight > top_) return size();
        // The quotient may round across a bound, and the bounds are what a theta is compared with.
        const auto count = static_cast<double>(size());
        auto bin = std::min(static_cast<std::size_t>(weight / top_ * count), size() - 1);
        while (weight <= bins_[bin].from) --bin;
        while (weight > bins_[bin].to) ++bin;
        return bin;
    }

    void add(double weight, std::uint64_t edges) noexcept {
        if (weight == 0 || edges == 0) return;
        if (const std::size_t bin = place(weight); bin < size()) bins_[bin].edges += edges;
    }

    void add(const weight_bins& other) noexcept {
        heaviest_ = std::max(heaviest_, other.heaviest_);
        for (std::size_t bin = 0; bin < size(); ++bin) bins_[bin].edges += other.bins_[bin].edges;
    }

    [[nodiscard]] std::size_t size() const noexcept { return bins_.size(); }
    [[nodiscard]] std::vector<weight_bin>& bins() noexcept { return bins_; }
    /// Edges above the top count here, but in no bin.
    [[nodiscard]] double heaviest() const noexcept { return heaviest_; }

private:
    std::vector<weight_bin> bins_;
    double top_;
    double heaviest_ = 0.0;
};

void bin_class(const detail::row_source& rows, index_type twin_class, detail::class_row row,
               weight_bins& counts) {
    const detail::twin_classes& classes = rows.classes();
    const std::uint64_t size = classes.size_of(twin_class);
    counts.add(rows.loop_weight(twin_class), size);
    counts.add(rows.twin_weight(twin_class), size * (size - 1) / 2);
    for (std::size_t arc = 0; arc < row.size(); ++arc) {
        const index_type target = row.targets[arc];
        if (target > twin_class) counts.add(row.weight(arc), size * classes.size_of(target));
    }
}

weight_bins bin_every_edge(const detail::row_source& rows, weight_bins total,
                           const detail::workers& pool) {
    struct counter {
        std::unique_ptr<detail::row_reader> reader;
        weight_bins counts;
    };
    auto counters = detail::for_each_class(
        rows, pool,
        [&] {
            return counter{rows.reader(), total};
        },
        [&](index_type twin_class, counter& own) {
            bin_class(rows, twin_class, own.reader->read(twin_class), own.counts);
        });
    counters.for_each([&](const counter& each) { total.add(each.counts); });
    return total;
}

/// The ends of edges in one part of a sample, by bin, and then those above the top.
struct alignas(128) sampled_bins {
    weight_bins places;
    std::vector<detail::estimate> ends;
    double most_stood_for = 1.0;

    void add(const detail::sampled_row& row) {
        if (row.loop > 0) ends[places.place(row.loop)].add(2);
        for (std::size_t arc = 0; arc < row.sure.size(); ++arc) {
            ends[places.place(row.sure.weights[arc])].add(1);
        }
        for (std::size_t arc = 0; arc < row.drawn.size(); ++arc) {
            ends[places.place(row.drawn.weights[arc])].add_drawn(1, 1, row.stands_for);
        }
        most_stood_for = std::max(most_stood_for, row.stands_for);
    }
};

weight_bins bin_sampled_edges(const detail::row_source& rows, weight_bins total,
                              const detail::workers& pool) {
    std::vector parts(detail::sample_parts,
                      sampled_bins{total, std::vector<detail::estimate>(total.size() + 1)});
    sample_rows(rows, detail::sample_size::for_totals, pool,
                [&](std::size_t part, index_type, const detail::sampled_row& row) {
                    parts[part].add(row);
                });
    for (const sampled_bins& part : parts) total.add(part.places);
    for (std::size_t bin = 0; bin < total.size(); ++bin) {
        detail::estimate ends;
        for (const sampled_bins& part : parts) {
            ends += part.ends[bin];
            ends.allow_for(1, part.most_stood_for);
        }
        total.bins()[bin].edges = static_cast<std::uint64_t>(std::round(ends.value() / 2));
        total.bins()[bin].margin = detail::margin_of(ends.variance() / 4);
    }
    return total;
}

}  // namespace

std::vector<weight_bin> weight_histogram(const network& graph, const histogram_options& options) {
    const memory_limit limit(options.max_memory);
    if (options.bins == 0 || options.bins > most_bins) {
        throw option_error("a histogram has from 1 to " + std::to_string(most_bins) +
                           " bins, not " + std::to_string(options.bins));
    }
    const detail::workers pool(options.threads, options.stop);
    const detail::row_source& rows = graph.rows();
    const auto bin_edges =
        is_worth_estimating(rows, row_work(rows)) ? bin_sampled_edges : bin_every_edge;
    weight_bins counts = bin_edges(rows, {options.bins, 1.0}, pool);
    if (counts.heaviest() > 1) counts = bin_edges(rows, {options.bins, counts.heaviest()}, pool);
    return std::move(counts.bins());
}

}  // namespace circlet

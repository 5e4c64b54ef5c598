#include <circlet/measure.hpp>

#include <memory>
#include <numeric>
#include <vector>

#include "model/class_shares.hpp"
#include "model/each_class.hpp"
#include "model/row_source.hpp"
#include "support/checks.hpp"

namespace circlet {
namespace {

/// The edges of one class, with each end counted.
struct class_ends {
    double member_degree;
    /// Over all of its members.
    double inner_weight;
    std::uint64_t count;
};

class class_scanner {
public:
    class_scanner(const detail::row_source& rows, const detail::class_shares& shares)
        : rows_(rows),
          shares_(shares),
          reader_(rows.reader()),
          links_(shares.whole() ? 0 : shares.community_count()) {}

    class_ends scan(index_type twin_class) {
        const detail::class_row row = reader_->read(twin_class);
        class_ends ends = shares_.whole() ? to_whole_classes(row, shares_.all()[twin_class])
                                          : to_split_classes(row, shares_[twin_class]);

        const std::uint64_t size = rows_.classes().size_of(twin_class);
        const double twin = rows_.weight_within(twin_class);
        const double loop = rows_.loop_weight(twin_class);
        ends.member_degree += twin * static_cast<double>(size - 1) + 2 * loop;
        for (const detail::share& part : shares_[twin_class]) {
            ends.inner_weight += part.count * (twin * (part.count - 1) + 2 * loop);
        }
        ends.count = size * (ends.count + (twin > 0 ? size - 1 : 0) + (loop > 0 ? 2 : 0));
        return ends;
    }

private:
    [[nodiscard]] class_ends to_whole_classes(const detail::class_row& row,
                                              detail::share own) const {
        class_ends ends{};
        const detail::share* const shares = shares_.all().data();
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            const detail::share other = shares[row.targets[arc]];
            // A mask, since a branch here would be mispredicted at every boundary.
            const index_type inside = -static_cast<index_type>(other.community == own.community);
            ends.member_degree += row.weight(arc) * other.count;
            ends.inner_weight += row.weight(arc) * (other.count & inside);
            ends.count += other.count;
        }
        ends.inner_weight *= own.count;
        return ends;
    }

    class_ends to_split_classes(const detail::class_row& row, std::span<const detail::share> own) {
        class_ends ends{};
        for (const index_type target : row.targets) ends.count += rows_.classes().size_of(target);
        shares_.add_links(row, links_);
        for (const detail::share& part : own) {
            ends.inner_weight += part.count * links_[part.community];
        }
        links_.drain([&](index_type, double weight) { ends.member_degree += weight; });
        return ends;
    }

    const detail::row_source& rows_;
    const detail::class_shares& shares_;
    std::unique_ptr<detail::row_reader> reader_;
    detail::accumulator<double> links_;
};

/// What direction takes off the expected share of inner weight, as out in = (K^2 - D^2) / 4 for a
/// community's degree K and imbalance D.
double squared_imbalances(std::span<const double> by_member, const detail::class_shares& shares,
                          double volume) {
    std::vector<double> sums(by_member.empty() ? 0 : shares.community_count(), 0.0);
    for (std::size_t member = 0; member < by_member.size(); ++member) {
        sums[shares.communities()[member]] += by_member[member];
    }
    double total = 0.0;
    for (const double each : sums) total += (each / volume) * (each / volume);
    return total;
}

}  // namespace

measures measure(const network& graph, std::span<const index_type> communities, double resolution,
                 unsigned threads, const std::stop_token& stop) {
    detail::require_non_negative("resolution", resolution);
    const detail::class_shares shares(graph.rows().classes(), communities);
    const auto ends = detail::value_by_class<class_ends>(
        graph, detail::workers(threads, stop), [&] { return class_scanner(graph.rows(), shares); },
        [](index_type twin_class, class_scanner& scanner) { return scanner.scan(twin_class); });

    // Summed in order of class, so that not even the last bit depends on the threads.
    measures result;
    double inner_weight = 0.0;
    std::vector<double> volumes(shares.community_count(), 0.0);
    for (index_type twin_class = 0; twin_class < ends.size(); ++twin_class) {
        inner_weight += ends[twin_class].inner_weight;
        result.edge_count += ends[twin_class].count;
        for (const detail::share& part : shares[twin_class]) {
            volumes[part.community] += ends[twin_class].member_degree * part.count;
            if (ends[twin_class].count == 0) result.isolated += part.count;
        }
    }
    const double volume = std::accumulate(volumes.begin(), volumes.end(), 0.0);
    detail::require_finite_total(volume);
    result.edge_count /= 2;
    result.total_weight = volume / 2;
    if (volume == 0) return result;

    double expected = 0.0;
    for (const double each : volumes) expected += (each / volume) * (each / volume);
    expected -= squared_imbalances(graph.rows().imbalances(), shares, volume);
    result.modularity = inner_weight / volume - resolution * expected;
    return result;
}

}  // namespace circlet

// Modularity and the size of a graph, by the cheapest of three means: reading every row, weighing
// all pairs where most are edges, or, where both are too slow, sums by circle and a sample.

#include <circlet/measure.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include <circlet/memory_limit.hpp>

#include "induce/row_sample.hpp"
#include "model/class_shares.hpp"
#include "model/each_class.hpp"
#include "model/row_source.hpp"
#include "score/all_pairs.hpp"
#include "score/circle_sums.hpp"
#include "score/sampled_ends.hpp"
#include "support/checks.hpp"

namespace circlet {
namespace detail {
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
    class_scanner(const row_source& rows, const class_shares& shares)
        : rows_(rows),
          shares_(shares),
          reader_(rows.reader()),
          links_(shares.whole() ? 0 : shares.community_count()) {}

    class_ends scan(index_type twin_class) {
        const class_row row = reader_->read(twin_class);
        class_ends ends = shares_.whole() ? to_whole_classes(row, shares_.all()[twin_class])
                                          : to_split_classes(row, shares_[twin_class]);

        const std::uint64_t size = rows_.classes().size_of(twin_class);
        const double twin = rows_.weight_within(twin_class);
        const double loop = rows_.loop_weight(twin_class);
        ends.member_degree += twin * static_cast<double>(size - 1) + 2 * loop;
        for (const share& part : shares_[twin_class]) {
            ends.inner_weight += part.count * (twin * (part.count - 1) + 2 * loop);
        }
        ends.count = size * (ends.count + (twin > 0 ? size - 1 : 0) + (loop > 0 ? 2 : 0));
        return ends;
    }

private:
    [[nodiscard]] class_ends to_whole_classes(const class_row& row, share own) const {
        class_ends ends{};
        const share* const shares = shares_.all().data();
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            const share other = shares[row.targets[arc]];
            // A mask, since a branch here would be mispredicted at every boundary.
            const index_type inside = -static_cast<index_type>(other.community == own.community);
            ends.member_degree += row.weight(arc) * other.count;
            ends.inner_weight += row.weight(arc) * (other.count & inside);
            ends.count += other.count;
        }
        ends.inner_weight *= own.count;
        return ends;
    }

    class_ends to_split_classes(const class_row& row, std::span<const share> own) {
        class_ends ends{};
        for (const index_type target : row.targets) ends.count += rows_.classes().size_of(target);
        shares_.add_links(row, links_);
        for (const share& part : own) {
            ends.inner_weight += part.count * links_[part.community];
        }
        links_.drain([&](index_type, double weight) { ends.member_degree += weight; });
        return ends;
    }

    const row_source& rows_;
    const class_shares& shares_;
    std::unique_ptr<row_reader> reader_;
    accumulator<double> links_;
};

partition_totals sum_rows(const network& graph, const class_shares& shares, const workers& pool) {
    const auto ends = value_by_class<class_ends>(
        graph, pool, [&] { return class_scanner(graph.rows(), shares); },
        [](index_type twin_class, class_scanner& scanner) { return scanner.scan(twin_class); });

    // Summed in order of class, so that not even the last bit depends on the threads.
    partition_totals totals{std::vector(shares.community_count(), 0.0)};
    for (index_type twin_class = 0; twin_class < ends.size(); ++twin_class) {
        totals.inner_weight += ends[twin_class].inner_weight;
        totals.end_count += ends[twin_class].count;
        for (const share& part : shares[twin_class]) {
            totals.volumes[part.community] += ends[twin_class].member_degree * part.count;
            if (ends[twin_class].count == 0) totals.isolated += part.count;
        }
    }
    return totals;
}

/// The share of the weight that would lie inside communities by chance.
double expected_inside(std::span<const double> volumes, double volume) noexcept {
    double expected = 0.0;
    for (const double each : volumes) expected += (each / volume) * (each / volume);
    return expected;
}

/// Each community's out-degree less its in-degree. Empty for an undirected graph.
std::vector<double> imbalances_of(const row_source& rows, const class_shares& shares) {
    const std::span<const double> by_member = rows.imbalances();
    std::vector<double> sums(by_member.empty() ? 0 : shares.community_count(), 0.0);
    for (std::size_t member = 0; member < by_member.size(); ++member) {
        sums[shares.communities()[member]] += by_member[member];
    }
    return sums;
}

measures measures_of(const partition_totals& totals, std::span<const double> imbalances,
                     double resolution) {
    const double volume = std::accumulate(totals.volumes.begin(), totals.volumes.end(), 0.0);
    require_finite_total(volume);
    measures result{.edge_count = totals.end_count / 2,
                    .total_weight = volume / 2,
                    .isolated = totals.isolated};
    if (volume == 0) return result;
    // A community of degree K and imbalance D has out * in = (K^2 - D^2) / 4.
    const double expected =
        expected_inside(totals.volumes, volume) - expected_inside(imbalances, volume);
    result.modularity = totals.inner_weight / volume - resolution * expected;
    return result;
}

/// The delta method: the error of modularity is, to first order, the sum of the errors of the
/// communities' inner and outer weights, each times modularity's derivative by it.
void add_weight_margins(measures& result, const partition_totals& totals,
                        std::span<const edge_ends_estimate> ends, double resolution) {
    const double volume = 2 * result.total_weight;
    if (volume == 0) return;
    const double inside = totals.inner_weight / volume;
    const double expected = expected_inside(totals.volumes, volume);
    estimate change;
    estimate weight;
    for (std::size_t community = 0; community < ends.size(); ++community) {
        const double by_outer =
            2 * resolution * (expected - totals.volumes[community] / volume) - inside;
        change += ends[community].inner_weight * ((by_outer + 1) / volume);
        // With one community no edge can leave, drawn or not.
        if (ends.size() > 1) change += ends[community].outer_weight * (by_outer / volume);
        weight += ends[community].inner_weight * 0.5;
        weight += ends[community].outer_weight * 0.5;
    }
    result.margins.modularity = margin_of(change.variance());
    result.margins.total_weight = margin_of(weight.variance());
}

measures estimate_measures(const row_source& rows, const class_shares& shares, double resolution,
                           const workers& pool) {
    const std::vector ends = sample_ends(rows, shares, sample_size::for_totals, pool);
    partition_totals totals{std::vector(shares.community_count(), 0.0)};
    const auto add_weight = [&](std::size_t community, double inner, double outer) {
        totals.inner_weight += inner;
        totals.volumes[community] += inner + outer;
    };
    const bool exact_weights = has_circle_sums(rows);
    if (exact_weights) {
        const buffer<weight_split> degrees = circle_sums(rows, shares, pool).split_degrees(pool);
        for (std::size_t member = 0; member < degrees.size(); ++member) {
            add_weight(shares.communities()[member], degrees[member].inner, degrees[member].outer);
        }
    }
    estimate end_count;
    for (std::size_t community = 0; community < ends.size(); ++community) {
        const edge_ends_estimate& own = ends[community];
        end_count += own.inner_count;
        end_count += own.outer_count;
        totals.isolated += own.isolated;
        if (!exact_weights)
            add_weight(community, own.inner_weight.value(), own.outer_weight.value());
    }
    totals.end_count = static_cast<std::uint64_t>(std::round(end_count.value()));

    measures result = measures_of(totals, {}, resolution);
    result.margins.edge_count = margin_of(end_count.variance() / 4);
    if (!exact_weights) add_weight_margins(result, totals, ends, resolution);
    return result;
}

}  // namespace
}  // namespace detail

measures measure(const network& graph, std::span<const index_type> communities, double resolution,
                 const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    detail::require_non_negative("resolution", resolution);
    const detail::workers pool(limits);
    const detail::row_source& rows = graph.rows();
    const detail::class_shares shares(rows.classes(), communities);
    const std::uint64_t by_rows = row_work(rows, shares, pool);
    const std::uint64_t by_pairs = by_rows > detail::quick_work
                                       ? all_pairs_work(rows, shares, by_rows).value_or(by_rows)
                                       : by_rows;
    if (is_worth_estimating(rows, std::min(by_rows, by_pairs))) {
        return detail::estimate_measures(rows, shares, resolution, pool);
    }
    return detail::measures_of(by_pairs < by_rows ? sum_all_pairs(graph, shares, pool)
                                                  : detail::sum_rows(graph, shares, pool),
                               detail::imbalances_of(rows, shares), resolution);
}

}  // namespace circlet

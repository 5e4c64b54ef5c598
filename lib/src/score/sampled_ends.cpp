#include "score/sampled_ends.hpp"

#include <array>
#include <unordered_map>

namespace circlet::detail {
namespace {

/// Sums over some edges of a row.
struct side_sums {
    double count = 0.0;
    double weight = 0.0;
    double squares = 0.0;
};

/// Of the edges that leave `community`, and then of those that stay in it.
std::array<side_sums, 2> sum_by_side(const class_row& row, index_type community,
                                     std::span<const index_type> communities) noexcept {
    std::array<side_sums, 2> sides;
    for (std::size_t arc = 0; arc < row.size(); ++arc) {
        side_sums& side = sides[communities[row.targets[arc]] == community ? 1 : 0];
        side.count += 1;
        side.weight += row.weights[arc];
        side.squares += row.weights[arc] * row.weights[arc];
    }
    return sides;
}

/// `sample(visit)` hands each member's row to `visit`.
template <class Sample>
std::vector<edge_ends_estimate> ends_by_community(const class_shares& shares,
                                                  const Sample& sample) {
    const std::span<const index_type> communities = shares.communities();
    std::vector<std::unordered_map<index_type, edge_ends_estimate>> parts(sample_parts);
    sample([&](std::size_t part, index_type member, const sampled_row& row) {
        parts[part][communities[member]].add(row, communities[member], communities);
    });
    std::vector<edge_ends_estimate> ends(shares.community_count());
    for (const auto& part : parts) {
        for (const auto& [community, of_part] : part) ends[community] += of_part;
    }
    return ends;
}

}  // namespace

void edge_ends_estimate::add(const sampled_row& row, index_type community,
                             std::span<const index_type> communities) {
    const std::array sure = sum_by_side(row.sure, community, communities);
    const std::array drawn = sum_by_side(row.drawn, community, communities);
    const double typical =
        (drawn[0].weight + drawn[1].weight) / std::max(drawn[0].count + drawn[1].count, 1.0);
    const auto add_side = [&](std::size_t side, estimate& weight, estimate& count) {
        weight.add(sure[side].weight);
        weight.add_drawn(drawn[side].weight, drawn[side].squares, row.stands_for);
        weight.allow_for(typical, row.stands_for);
        count.add(sure[side].count);
        count.add_drawn(drawn[side].count, drawn[side].count, row.stands_for);
        count.allow_for(1, row.stands_for);
    };
    add_side(0, outer_weight, outer_count);
    add_side(1, inner_weight, inner_count);
    inner_weight.add(2 * row.loop);
    inner_count.add(row.loop > 0 ? 2 : 0);
    isolated += row.is_isolated() ? 1 : 0;
}

edge_ends_estimate& edge_ends_estimate::operator+=(const edge_ends_estimate& other) noexcept {
    inner_weight += other.inner_weight;
    outer_weight += other.outer_weight;
    inner_count += other.inner_count;
    outer_count += other.outer_count;
    isolated += other.isolated;
    return *this;
}

std::vector<edge_ends_estimate> sample_ends(const row_source& rows, const class_shares& shares,
                                            sample_size size, const workers& pool) {
    return ends_by_community(shares,
                             [&](row_visitor visit) { sample_rows(rows, size, pool, visit); });
}

std::vector<edge_ends_estimate> sample_inner_ends(const row_source& rows,
                                                  const class_shares& shares, const workers& pool) {
    return ends_by_community(shares, [&](row_visitor visit) {
        sample_inner_rows(rows, shares.communities(), shares.community_count(),
                          sample_size::for_communities, pool, visit);
    });
}

}  // namespace circlet::detail

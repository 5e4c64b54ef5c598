#pragma once

// What the phases of the search need of a level's large circles, each in time linear in their
// lists.

#include <cstddef>
#include <span>

#include "cluster/level_graph.hpp"
#include "model/circle_lists.hpp"

namespace circlet::detail {

/// The tally of each group of nodes.
[[nodiscard]] circle_lists sum_lists(const circle_lists& lists, const labels& groups,
                                     std::size_t group_count, const workers& pool);

/// Each node's weight to all the others.
[[nodiscard]] buffer<double> degrees_of(const circle_lists& lists, const workers& pool);

/// The weight between nodes of different communities, counted from both ends.
[[nodiscard]] double cut_weight(const circle_lists& lists, const labels& communities,
                                const workers& pool);

/// The work of listing the arcs: the sum of the squares of the circles' sizes, in nodes.
[[nodiscard]] double count_pairs(const circle_lists& lists);

/// With no more pairs than this for each entry of its lists, a level is quicker as rows.
inline constexpr double few_pairs_per_entry = 32;

/// Moves the circles' weights into the rows if that gives few arcs, as it does once a level is
/// small. The level must not be shared among ranks.
void list_arcs_if_few(level_graph& graph, std::size_t max_bytes, const workers& pool);

}  // namespace circlet::detail

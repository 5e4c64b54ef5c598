#pragma once

#include <cstddef>
#include <cstdint>

#include <circlet/cluster_options.hpp>

#include "cluster/budget.hpp"
#include "cluster/level_graph.hpp"
#include "cluster/mover.hpp"
#include "cluster/trail.hpp"

namespace circlet::detail {

/// The multilevel search. Its steps share their scratch space and one stream of random numbers.
class search {
public:
    search(const level_graph& graph, const goal& target, effort level, level_budget memory,
           const workers& pool, std::uint64_t seed);

    /// Louvain (Blondel et al. 2008): move nodes to their best community, merge each community
    /// into one node, and repeat. Leiden (Traag, Waltman and van Eck 2019) merges only the
    /// well-knit parts of a community, which can then move apart. Both polish each level on the
    /// way back down. Moving can disconnect a community, so the caller splits the result.
    [[nodiscard]] labels climb(const level_graph& graph, labels communities, algorithm method,
                               trail& path);

    /// Leiden gains by starting again from its own result, so where that costs little, it does.
    [[nodiscard]] labels climb_while_cheap(const level_graph& graph, labels communities,
                                           algorithm method, trail& path);

    /// Merges communities below the minimum size into their best neighbours.
    [[nodiscard]] labels grow_undersized(const level_graph& graph, labels communities);

    /// Calls `solve` on the graph of `groups`, and returns its labels for those groups.
    [[nodiscard]] labels on_groups(const level_graph& graph, const labels& groups,
                                   std::size_t group_count,
                                   function_ref<labels(const level_graph&)> solve);

    [[nodiscard]] double quality(const level_graph& graph, const labels& communities) const;

private:
    enum class phase { before_merging, before_refining, polishing };

    labels move_nodes(const level_graph& graph, labels communities, phase step, trail& path,
                      std::span<const hold> holds = {});
    [[nodiscard]] bool is_cheap(const level_graph& graph) const noexcept {
        return graph.rows->cuts().total_work() <= cheap_work_;
    }
    labels refine(const level_graph& graph, const labels& communities);

    goal goal_;
    level_budget memory_;
    const workers& pool_;
    mover mover_;
    /// A level ends with the first sweep that raises the quality by no more than this.
    double tolerance_;
    /// The work of a sweep on a level that costs little beside the first.
    std::uint64_t cheap_work_;
};

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <cstdint>

#include <circlet/cluster_options.hpp>

#include "cluster/budget.hpp"
#include "cluster/event_dispatch.hpp"
#include "cluster/level_graph.hpp"
#include "cluster/level_stack.hpp"
#include "cluster/local_moving.hpp"
#include "cluster/merging.hpp"
#include "cluster/sweeper.hpp"

namespace circlet::detail {

/// What a multilevel pass keeps as it goes up and down the levels.
struct pass_state {
    algorithm method;
    event_dispatch events{};
    level_stack levels{};
};

/// The multilevel search. Its passes share their scratch space and one stream of random numbers.
class multilevel_search {
public:
    multilevel_search(const problem& base, effort level, level_budget memory, const workers& pool,
                      std::uint64_t seed);

    /// One pass of Louvain or Leiden from `communities`. Moving can disconnect a community, so the
    /// caller splits the result into connected parts.
    [[nodiscard]] labels pass(const level_graph& graph, labels communities, pass_state& state);

    /// Local moving alone, which the visitor does not see.
    [[nodiscard]] labels move_only(const level_graph& graph, labels communities);

    /// Leiden gains by starting again from its own result, so where that costs little, it does.
    [[nodiscard]] labels repeat_passes(const level_graph& graph, labels communities,
                                       pass_state& state);

    /// Merges whole communities until no such merger is left.
    [[nodiscard]] labels merge_communities(const level_graph& graph, labels communities,
                                           merger kind);

    /// Calls `solve` on the graph whose nodes are the first `group_count` of `groups`, and returns
    /// its labels for them.
    [[nodiscard]] labels on_groups(const level_graph& graph, const labels& groups,
                                   std::size_t group_count,
                                   function_ref<labels(const level_graph&)> solve);

    [[nodiscard]] double quality(const level_graph& graph, const labels& communities) const;

    /// A search of another graph, with a seed of its own and the memory that this one has left.
    [[nodiscard]] multilevel_search for_problem(const problem& other);
    /// As in tallied_level.hpp, within this search's memory.
    void list_arcs_if_few(level_graph& graph);

    [[nodiscard]] const objective_function& objective() const noexcept { return objective_; }
    [[nodiscard]] const workers& pool() const noexcept { return pool_; }
    [[nodiscard]] random_stream& random() noexcept { return sweeps_.random(); }

private:
    labels move_level(const level_graph& graph, labels communities, const moving_options& options,
                      pass_state& state, bool polishing);
    /// Whether the sweeps just made leave nothing for a level above.
    [[nodiscard]] bool is_top(const level_graph& graph, std::size_t community_count) const;
    [[nodiscard]] bool is_cheap(const level_graph& graph) const noexcept {
        return graph.work() <= cheap_work_;
    }

    objective_function objective_;
    level_budget memory_;
    const workers& pool_;
    sweeper sweeps_;
    double tolerance_;
    /// The work of a sweep on a level that costs little beside the base level.
    std::uint64_t cheap_work_;
};

}  // namespace circlet::detail

#pragma once

#include "cluster/level_graph.hpp"
#include "cluster/sweeper.hpp"

namespace circlet::detail {

/// Which communities merge with a neighbour once the search is over.
enum class merger {
    gainful,     ///< any that gains by it, with the neighbour that gains most
    undersized,  ///< any below the minimum size, with the neighbour that it has most weight to
};

/// One sweep of mergers on a graph whose nodes are whole communities. A node only ever joins a
/// neighbour that stays, so connected communities give connected ones.
[[nodiscard]] labels merge_nodes(const level_graph& graph, const objective_function& objective,
                                 merger kind, sweeper& sweeps);

}  // namespace circlet::detail

#pragma once

#include <cstdint>
#include <vector>

#include <circlet/scores.hpp>

namespace circlet::test {

/// A graph as a full, symmetric matrix of whole numbers of `unit`, so that every sum is exact.
struct exact_graph {
    std::vector<std::vector<std::int64_t>> weights;
    double unit = 1.0;
};

/// The scores of one community, straight from their definitions, in cubic time.
[[nodiscard]] community_score plain_scores(const exact_graph& graph, const partition& communities,
                                           index_type community);

}  // namespace circlet::test

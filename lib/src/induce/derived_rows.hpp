#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <circlet/network.hpp>

#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The same graph with its rows computed once and kept, or `rows` itself if they are stored
/// already or might need more than `bytes`.
[[nodiscard]] std::shared_ptr<const row_source> keep_rows(std::shared_ptr<const row_source> rows,
                                                          std::size_t bytes, const workers& pool);

/// Calls `visit(nth, graph)` with the edges of `rows` that weigh strictly more than `thetas[nth]`,
/// in any order. Rows that fit in `bytes` may be kept, and thinned out on the way, so a graph lasts
/// only until `visit` returns.
void for_each_theta(const std::shared_ptr<const row_source>& rows, std::span<const double> thetas,
                    std::size_t bytes, const workers& pool,
                    function_ref<void(std::size_t, const network&)> visit);

/// One of `count` random parts of the edges, or all the other parts.
struct edge_fold {
    std::uint64_t seed;
    std::size_t index;
    std::size_t count;
    bool held_out;
};

/// The edges between two classes go to one fold together. Loops and the edges among twins are
/// never held out.
[[nodiscard]] std::shared_ptr<const row_source> rows_of_fold(std::shared_ptr<const row_source> rows,
                                                             const edge_fold& fold);

}  // namespace circlet::detail

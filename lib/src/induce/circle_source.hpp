#pragma once

#include <cassert>
#include <memory>

#include <circlet/circle_set.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/network.hpp>

#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// In arcs: about a second on two cores. It is fixed, so that no result depends on the machine.
inline constexpr double default_exact_work_limit = 5e8;

/// `induce_network`, with figures estimated wherever a pass takes more than `exact_work_limit`.
[[nodiscard]] network induce_circles(const circle_set& circles, const induce_options& options,
                                     double exact_work_limit);

/// The rows of `graph` at `theta`, before `part_unlinked_twins`. Throws `limit_error` if they must
/// be read, and a pass over them is more than its `pair_limit`.
[[nodiscard]] std::shared_ptr<const row_source> circle_rows(
    const std::shared_ptr<const circle_graph>& graph, double theta, const workers& pool);

/// Throws `limit_error`, naming the largest circles, if `pairs` is above the `pair_limit`.
void check_pair_work(const circle_graph& graph, double pairs);

/// The circles behind `rows`, which must have some.
[[nodiscard]] inline const circle_graph& circles_behind(const row_source& rows) noexcept {
    const circle_graph* const graph = rows.layers().circles;
    assert(graph != nullptr);
    return *graph;
}

/// The circles behind `rows`, if nothing else is and their measure is a built-in one; or null.
[[nodiscard]] const circle_graph* joinable_circles(const row_source& rows) noexcept;

}  // namespace circlet::detail

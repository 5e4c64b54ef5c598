#pragma once

#include "core/blocks.hpp"
#include "core/row_source.hpp"
#include "core/team.hpp"
#include "core/workers.hpp"

namespace circlet::detail {

/// Calls `body(twin_class, scratch)` for every class, in this process alone and balanced by the
/// work of the rows. Each worker has its own scratch, from `make()`; they are returned.
template <class Make, class Body>
auto for_each_class(const row_source& rows, const workers& pool, const Make& make,
                    const Body& body) {
    per_worker<decltype(make())> scratch(pool);
    const blocks cuts(rows.classes().count(), [&](index_type row) { return rows.work(row); });
    cuts.for_each_row(pool, team(), [&](index_type twin_class, unsigned worker) {
        body(twin_class, scratch.get(worker, make));
    });
    return scratch;
}

}  // namespace circlet::detail

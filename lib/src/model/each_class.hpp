#pragma once

#include <cstdint>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/network.hpp>

#include "model/row_source.hpp"
#include "support/blocks.hpp"
#include "support/communicator.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

[[nodiscard]] inline blocks class_blocks(const row_source& rows,
                                         const workers& pool = lone_worker()) {
    return {rows.classes().count(), [&](index_type twin_class) { return rows.work(twin_class); },
            pool};
}

/// The work of reading every row.
[[nodiscard]] inline std::uint64_t row_work(const row_source& rows) noexcept {
    std::uint64_t work = 0;
    for (index_type twin_class = 0; twin_class < rows.classes().count(); ++twin_class) {
        work += rows.work(twin_class);
    }
    return work;
}

/// Calls `body(twin_class, scratch)` for every class, in this process alone and balanced by the
/// work of the rows. Each worker has its own scratch, from `make()`; they are returned.
template <class Make, class Body>
auto for_each_class(const row_source& rows, const workers& pool, const Make& make,
                    const Body& body) {
    per_worker<decltype(make())> scratch(pool);
    class_blocks(rows, pool)
        .for_each_row(pool, lone_process(), [&](index_type twin_class, unsigned worker) {
            body(twin_class, scratch.get(worker, make));
        });
    return scratch;
}

/// What `body(twin_class, scratch)` returns for each class. The ranks share the work, and each gets
/// all of the values.
template <class Value, class Make, class Body>
buffer<Value> value_by_class(const network& graph, const workers& pool, const Make& make,
                             const Body& body) {
    per_worker<decltype(make())> scratch(pool);
    const blocks cuts = class_blocks(graph.rows(), pool);
    buffer<Value> values(cuts.row_count());
    cuts.for_each_row(pool, graph.communicator(), [&](index_type twin_class, unsigned worker) {
        values[twin_class] = body(twin_class, scratch.get(worker, make));
    });
    cuts.complete(std::span(values), graph.communicator());
    return values;
}

}  // namespace circlet::detail

#include "cluster/level_rows.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "support/memory.hpp"

namespace circlet::detail {
namespace {

/// Each thread reserves the store in chunks, so that threads seldom contend for it. A long row gets
/// a reservation of its own, which keeps the unused end of a chunk short.
constexpr std::uint64_t chunk_arcs = 1U << 13U;
constexpr std::uint64_t longest_chunked_row = chunk_arcs / 8;

struct chunk {
    std::uint64_t next = 0;
    std::uint64_t end = 0;

    /// Where a row goes, which may be past the end of the store.
    std::uint64_t place(std::uint64_t size, std::atomic<std::uint64_t>& taken) {
        if (size > longest_chunked_row) return taken.fetch_add(size, std::memory_order_relaxed);
        if (next + size > end) {
            next = taken.fetch_add(chunk_arcs, std::memory_order_relaxed);
            end = next + chunk_arcs;
        }
        return std::exchange(next, next + size);
    }
};

}  // namespace

level_rows::level_rows(const compact_graph& graph, communicator& ranks)
    : ranks_(ranks),
      store_{.begins = graph.offsets().data(),
             .ends = graph.offsets().data() + 1,
             .targets = graph.targets().data(),
             .gapless = graph.targets().size()} {
    cut_by_length(graph.vertex_count());
}

level_rows::level_rows(row_recipe recipe, std::size_t max_bytes, const workers& pool,
                       communicator& ranks, function_ref<void(index_type, weight_sum)> inspect)
    : ranks_(ranks),
      cuts_(std::move(recipe.cuts)),
      maker_(std::move(recipe.maker)),
      begins_(cuts_.row_count(), not_stored),
      ends_(cuts_.row_count(), not_stored),
      shifts_(cuts_.row_count()) {
    const compact_graph* const graph = recipe.same_targets;
    const std::size_t arc_bytes = sizeof(row_weight) + (graph ? 0 : sizeof(index_type));
    const std::uint64_t most_arcs = std::min(cuts_.total_work(), shifts_.size() * shifts_.size());
    const std::uint64_t wanted_arcs =
        graph ? graph->targets().size() : most_arcs / 6 * 7 + chunk_arcs * (pool.count() + 1);
    const memory_claim claim(std::min(wanted_arcs * arc_bytes, max_bytes));
    const std::uint64_t room = claim.bytes() / arc_bytes;
    // Pages that are never written cost no memory, so `room` may be far more than is used.
    memory_claim::spend([&] {
        targets_.resize(graph ? 0 : room);
        weights_.resize(room);
    });
    store_ = {begins_.data(),  ends_.data(),   graph ? graph->targets().data() : targets_.data(),
              weights_.data(), shifts_.data(), graph ? graph->targets().size() : 0};

    std::atomic<std::uint64_t> taken = graph ? room : 0;
    per_worker<std::pair<std::unique_ptr<row_maker>, chunk>> scratch(pool);
    cuts_.for_each_row(pool, ranks_, [&](index_type node, unsigned worker) {
        auto& [maker, own] = scratch.get(worker, [&] { return std::pair(maker_(), chunk{}); });
        const wide_row row = maker->make(node);
        inspect(node, row.total);
        const std::size_t size = row.targets.size();
        const std::uint64_t begin = graph ? graph->offsets()[node] : own.place(size, taken);
        if (begin + size <= room) {
            if (!graph) std::copy(row.targets.begin(), row.targets.end(), targets_.data() + begin);
            shifts_[node] = narrow(row.weights, row.total, weights_.data() + begin);
            begins_[node] = begin;
        }
        ends_[node] = begins_[node] + size;
    });
    stored_bytes_ = std::min<std::uint64_t>(taken, room) * arc_bytes;
}

arcs level_rows::reader::work_out(index_type node) {
    if (!maker_) maker_ = rows_.maker_();
    const wide_row row = maker_->make(node);
    weights_.resize(row.weights.size());
    return {row.targets, weights_.data(), narrow(row.weights, row.total, weights_.data())};
}

}  // namespace circlet::detail

#include "cluster/level_rows.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace circlet::detail {
namespace {

constexpr std::size_t bytes_per_arc = sizeof(index_type) + sizeof(float);

/// Threads take the store a shelf at a time, so that they seldom meet, and leave no gaps of note.
constexpr std::uint64_t shelf_arcs = 1U << 13U;
constexpr std::uint64_t longest_shelved_row = shelf_arcs / 8;

struct shelf {
    std::uint64_t next = 0;
    std::uint64_t end = 0;

    /// Where a row goes, which may be past the end of the store.
    std::uint64_t place(std::uint64_t size, std::atomic<std::uint64_t>& taken) {
        if (size > longest_shelved_row) return taken.fetch_add(size, std::memory_order_relaxed);
        if (next + size > end) {
            next = taken.fetch_add(shelf_arcs, std::memory_order_relaxed);
            end = next + shelf_arcs;
        }
        return std::exchange(next, next + size);
    }
};

}  // namespace

level_rows::level_rows(const compact_graph& graph, buffer<float> weights, team& ranks)
    : node_count_(graph.vertex_count()),
      ranks_(ranks),
      weights_(std::move(weights)),
      begins_(graph.offsets().data()),
      ends_(begins_ + 1),
      targets_(graph.targets().data()),
      stored_bytes_(weights_.size() * sizeof(float)) {
    cut_by_length();
}

level_rows::level_rows(std::size_t node_count, row_recipe recipe, std::size_t max_bytes,
                       const workers& pool, team& ranks,
                       function_ref<void(index_type, arcs)> inspect)
    : node_count_(node_count),
      ranks_(ranks),
      cuts_(std::move(recipe.cuts)),
      maker_(std::move(recipe.maker)),
      own_bounds_(2 * node_count, not_stored),
      begins_(own_bounds_.data()),
      ends_(begins_ + node_count) {
    const std::uint64_t with_gaps = recipe.arc_bound / 6 * 7 + shelf_arcs * (pool.count() + 1);
    store(std::min<std::uint64_t>(with_gaps, max_bytes / bytes_per_arc), pool, inspect);
}

void level_rows::store(std::size_t room, const workers& pool,
                       function_ref<void(index_type, arcs)> inspect) {
    // Pages that are never written cost no memory, so `room` may be far more than is used.
    own_targets_.resize(room);
    weights_.resize(room);
    targets_ = own_targets_.data();

    std::atomic<std::uint64_t> taken = 0;
    per_worker<std::pair<reader, shelf>> scratch(pool);
    cuts_.for_each_row(pool, ranks_, [&](index_type node, unsigned worker) {
        auto& [rows, own] = scratch.get(worker, [&] { return std::pair(reader(*this), shelf{}); });
        const std::size_t size = rows.maker().gather(node);
        std::uint64_t begin = own.place(size, taken);
        if (begin + size <= room) {
            rows.maker().emit(own_targets_.data() + begin, weights_.data() + begin);
            inspect(node, {targets_ + begin, weights_.data() + begin, size});
        } else {
            inspect(node, rows.emit_aside(size));
            begin = not_stored;
        }
        own_bounds_[node] = begin;
        own_bounds_[node_count_ + node] = begin + size;
    });
    stored_bytes_ = std::min<std::uint64_t>(taken, room) * bytes_per_arc;
}

row_maker& level_rows::reader::maker() {
    if (!maker_) maker_ = rows_.maker_();
    return *maker_;
}

arcs level_rows::reader::emit_aside(std::size_t size) {
    if (size > targets_.size()) {
        targets_ = buffer<index_type>(2 * size);
        weights_ = buffer<float>(2 * size);
    }
    maker_->emit(targets_.data(), weights_.data());
    return {targets_.data(), weights_.data(), size};
}

}  // namespace circlet::detail

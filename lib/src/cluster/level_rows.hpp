#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>

#include <circlet/compact_graph.hpp>
#include <circlet/detail/buffer.hpp>
#include <circlet/detail/function_ref.hpp>

#include "cluster/arcs.hpp"
#include "model/circle_lists.hpp"
#include "model/row_cache.hpp"
#include "model/row_source.hpp"
#include "support/blocks.hpp"
#include "support/communicator.hpp"
#include "support/prefetch.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// A row as it is worked out, before it is narrowed.
struct wide_row {
    std::span<const index_type> targets;
    std::span<const weight_sum> weights;
    weight_sum total;
};

using row_maker = basic_row_reader<wide_row>;

/// How to work out the rows of a level.
struct row_recipe {
    std::function<std::unique_ptr<row_maker>()> maker;
    /// By the work of making a row. The total is at least that of their lengths.
    blocks cuts;
    /// A graph whose rows have just these targets, so that they need no copy.
    const compact_graph* same_targets = nullptr;
};

/// The rows of one level. Those that fit in memory are stored, and a reader works out the others
/// again, so memory changes the speed and never the result. The same goes for other ranks' rows.
class level_rows {
public:
    /// The arrays of a graph that has no weights.
    level_rows(const compact_graph& graph, const workers& pool, communicator& ranks);

    /// Works out each of this rank's rows once, tells `inspect` its total weight, and stores it if
    /// there is room within `max_bytes`.
    level_rows(row_recipe recipe, std::size_t max_bytes, const workers& pool, communicator& ranks,
               function_ref<void(index_type, weight_sum)> inspect);

    level_rows(const level_rows&) = delete;
    level_rows& operator=(const level_rows&) = delete;
    ~level_rows() = default;

    [[nodiscard]] const blocks& cuts() const noexcept { return cuts_; }
    [[nodiscard]] communicator& ranks() const noexcept { return ranks_; }
    [[nodiscard]] std::size_t stored_bytes() const noexcept {
        return cache_ ? cache_->used_bytes() : 0;
    }

    /// Rounded down. It counts lists of circles, and on the base level all the work of making a
    /// row.
    [[nodiscard]] std::size_t mean_length() const noexcept { return cuts_.mean_work(); }

    [[nodiscard]] bool weighted() const noexcept { return static_cast<bool>(maker_); }

    /// Calls `use(std::type_identity<Weights>)` with the type for `arcs::weights_as`, so that a
    /// loop is compiled once for weighted rows and once for plain ones.
    template <class Use>
    auto with_weight_type(const Use& use) const {
        return weighted() ? use(std::type_identity<const row_weight*>())
                          : use(std::type_identity<unit_weights>());
    }

    /// Known for this rank's rows, and for all those of a graph without weights; otherwise 0.
    [[nodiscard]] std::size_t length(index_type node) const noexcept {
        return store_.ends[node] - store_.begins[node];
    }

    /// 0 for another rank's row, so that a sum over the ranks counts each row once.
    [[nodiscard]] std::size_t own_length(index_type node) const noexcept {
        return !shared_ || ranks_.owns(cuts_.block_of(node)) ? length(node) : 0;
    }

    /// Cuts the blocks again, by the work of reading a stored row and the node's list in `circles`,
    /// if there is one. For a lone process.
    void cut_by_length(std::size_t node_count, const workers& pool,
                       const circle_lists* circles = nullptr) {
        const auto work = [&](index_type node) {
            return length(node) + (circles == nullptr ? 0 : circles->length(node));
        };
        cuts_ = blocks(node_count, work, pool);
    }

private:
    struct store_view {
        const std::uint64_t* begins = nullptr;
        const std::uint64_t* ends = nullptr;
        const index_type* targets = nullptr;
        const row_weight* weights = nullptr;
        const std::uint8_t* shifts = nullptr;
        /// How many of the targets lie end to end.
        std::uint64_t gapless = 0;
    };

public:
    /// One thread's way to the rows.
    class reader {
    public:
        explicit reader(const level_rows& rows) : store_(rows.store_), rows_(rows) {}

        /// The row lasts until the next call.
        arcs read(index_type node) {
            const std::uint64_t begin = store_.begins[node];
            if (begin == not_stored) return work_out(node);
            const std::uint64_t end = store_.ends[node];
            arcs row{{store_.targets + begin, store_.targets + end}};
            if (end + lookahead <= store_.gapless) row.upcoming += lookahead;
            if (store_.shifts == nullptr) return row;
            row.weights = store_.weights + begin;
            row.shift = store_.shifts[node];
            return row;
        }

        /// For rows read out of order: asks memory for where one row is, and for another row.
        void expect(index_type later, index_type soon) const noexcept {
            prefetch(store_.begins + later);
            prefetch(store_.ends + later);
            const std::uint64_t begin = store_.begins[soon];
            if (begin == not_stored) return;
            prefetch(store_.targets + begin);
            prefetch(store_.targets + store_.ends[soon]);
            if (store_.shifts != nullptr) prefetch(store_.weights + begin);
        }

    private:
        [[gnu::noinline]] arcs work_out(index_type node);

        store_view store_;
        const level_rows& rows_;
        std::unique_ptr<row_maker> maker_;
        buffer<row_weight> weights_;
    };

    /// Calls `visit(node, row, worker)`, in parallel, for each of this rank's `wanted` nodes.
    template <class Wanted, class Visit>
    void for_each_if(const workers& pool, const Wanted& wanted, const Visit& visit) const {
        per_worker<reader> readers(pool);
        cuts_.for_each(pool, ranks_, [&](index_type begin, index_type end, unsigned worker) {
            reader& rows = readers.get(worker, [&] { return reader(*this); });
            for (index_type node = begin; node < end; ++node) {
                if (wanted(node)) visit(node, rows.read(node), worker);
            }
        });
    }

    template <class Visit>
    void for_each(const workers& pool, const Visit& visit) const {
        for_each_if(
            pool, [](index_type) { return true; }, visit);
    }

private:
    static constexpr std::uint64_t lookahead = 48;

    communicator& ranks_;
    bool shared_ = ranks_.size() > 1;
    blocks cuts_;
    std::function<std::unique_ptr<row_maker>()> maker_;
    std::optional<row_cache<row_weight>> cache_;
    buffer<std::uint8_t> shifts_;
    store_view store_;
};

}  // namespace circlet::detail

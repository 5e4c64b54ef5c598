#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>

#include <circlet/compact_graph.hpp>
#include <circlet/detail/buffer.hpp>
#include <circlet/detail/function_ref.hpp>

#include "core/blocks.hpp"
#include "core/team.hpp"
#include "core/workers.hpp"

namespace circlet::detail {

/// Weights are summed as integers, so that the order of a sum cannot matter.
using weight_sum = std::int64_t;

/// A node's arcs to other nodes. A weight is the whole part of a float, and at least 1: that
/// gives four bytes the range that classes of thousands of twins need.
struct arcs {
    const index_type* targets;
    /// Null when every weight is 1.
    const float* weights;
    std::size_t size;

    /// Calls `use` with a function from arc to weight, so that a loop in `use` is compiled once
    /// for weighted rows and once for plain ones.
    template <class Use>
    auto with_weights(const Use& use) const {
        if (weights == nullptr) return use([](std::size_t) { return weight_sum{1}; });
        return use(
            [each = weights](std::size_t arc) { return static_cast<weight_sum>(each[arc]); });
    }

    [[nodiscard]] weight_sum total() const noexcept {
        return with_weights([this](auto weight) {
            weight_sum sum = 0;
            for (std::size_t arc = 0; arc < size; ++arc) sum += weight(arc);
            return sum;
        });
    }
};

/// One thread's scratch space for working rows out.
class row_maker {
public:
    virtual ~row_maker() = default;

    /// Works out a row, and returns its length. `emit` must follow.
    virtual std::size_t gather(index_type node) = 0;
    virtual void emit(index_type* targets, float* weights) = 0;
};

/// How to work out the rows of a level.
struct row_recipe {
    std::function<std::unique_ptr<row_maker>()> maker;
    /// By the work of making a row.
    blocks cuts;
    /// At least the number of arcs.
    std::uint64_t arc_bound;
};

/// The rows of one level. Those that fit in memory are stored, and a reader works out the others
/// again, so memory changes the speed and never the result. The same goes for other ranks' rows.
class level_rows {
public:
    /// The graph's own arrays, with `weights` in place of its weights.
    level_rows(const compact_graph& graph, buffer<float> weights, team& ranks);

    /// Works out each of this rank's rows once, shows it to `inspect`, and stores it if there is
    /// room within `max_bytes`.
    level_rows(std::size_t node_count, row_recipe recipe, std::size_t max_bytes,
               const workers& pool, team& ranks, function_ref<void(index_type, arcs)> inspect);

    level_rows(const level_rows&) = delete;
    level_rows& operator=(const level_rows&) = delete;
    ~level_rows() = default;

    [[nodiscard]] std::size_t node_count() const noexcept { return node_count_; }
    [[nodiscard]] const blocks& cuts() const noexcept { return cuts_; }
    [[nodiscard]] team& ranks() const noexcept { return ranks_; }
    [[nodiscard]] std::size_t stored_bytes() const noexcept { return stored_bytes_; }

    /// Known for this rank's rows; 0 for the others.
    [[nodiscard]] std::size_t length(index_type node) const noexcept {
        return ends_[node] - begins_[node];
    }

    /// Cuts the blocks again, by the work of reading a stored row. For a lone process.
    void cut_by_length() {
        cuts_ = blocks(node_count_, [this](index_type node) { return length(node); });
    }

    /// One thread's way to the rows.
    class reader {
    public:
        explicit reader(const level_rows& rows) : rows_(rows) {}

        /// The row lasts until the next call.
        arcs read(index_type node) {
            const std::uint64_t begin = rows_.begins_[node];
            if (begin == not_stored) return work_out(node);
            return {rows_.targets_ + begin,
                    rows_.weights_.empty() ? nullptr : rows_.weights_.data() + begin,
                    rows_.ends_[node] - begin};
        }

    private:
        friend level_rows;
        arcs work_out(index_type node) { return emit_aside(maker().gather(node)); }
        arcs emit_aside(std::size_t size);
        row_maker& maker();

        const level_rows& rows_;
        std::unique_ptr<row_maker> maker_;
        buffer<index_type> targets_;
        buffer<float> weights_;
    };

    /// Calls `visit(node, row, worker)`, in parallel, for each of this rank's `wanted` nodes.
    template <class Wanted, class Visit>
    void for_each_if(const workers& pool, const Wanted& wanted, const Visit& visit) const {
        per_worker<reader> readers(pool);
        cuts_.for_each_row(pool, ranks_, [&](index_type node, unsigned worker) {
            if (!wanted(node)) return;
            visit(node, readers.get(worker, [&] { return reader(*this); }).read(node), worker);
        });
    }

    template <class Visit>
    void for_each(const workers& pool, const Visit& visit) const {
        for_each_if(
            pool, [](index_type) { return true; }, visit);
    }

private:
    static constexpr std::uint64_t not_stored = std::uint64_t{1} << 63U;

    void store(std::size_t room, const workers& pool, function_ref<void(index_type, arcs)> inspect);

    std::size_t node_count_;
    team& ranks_;
    blocks cuts_;
    std::function<std::unique_ptr<row_maker>()> maker_;
    buffer<std::uint64_t> own_bounds_;
    buffer<index_type> own_targets_;
    buffer<float> weights_;
    const std::uint64_t* begins_;
    const std::uint64_t* ends_;
    const index_type* targets_;
    std::size_t stored_bytes_ = 0;
};

}  // namespace circlet::detail

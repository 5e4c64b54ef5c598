#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <circlet/compact_graph.hpp>
#include <circlet/detail/buffer.hpp>

#include "support/memory.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The begin of a row that found no room. Its end is still its begin plus its length.
inline constexpr std::uint64_t not_stored = std::uint64_t{1} << 63U;

/// Holds the rows that fit in some memory, which threads may add together, in any order.
template <class Weight>
class row_cache {
public:
    /// `same_targets` is a graph whose rows have just these targets, so that they need no copy.
    row_cache(std::size_t row_count, const workers& pool,
              const compact_graph* same_targets = nullptr)
        : graph_(same_targets),
          begins_(row_count, not_stored),
          ends_(row_count, not_stored),
          chunks_(pool.count()) {}

    /// Enough for rows that have `most_arcs` in all.
    [[nodiscard]] std::size_t bytes_for(std::uint64_t most_arcs) const noexcept {
        return arc_bytes() * (graph_ != nullptr
                                  ? graph_->targets().size()
                                  : most_arcs / 6 * 7 + chunk_arcs * (chunks_.size() + 1));
    }

    /// Pages that are never written cost no memory, so the claim may be far more than is used.
    void reserve(const memory_claim& claim) {
        memory_claim::spend([&] {
            weights_.resize(claim.bytes() / arc_bytes());
            targets_.resize(graph_ != nullptr ? 0 : weights_.size());
        });
        taken_ = graph_ != nullptr ? weights_.size() : 0;
        if (graph_ != nullptr) return;
        expect_little_use(std::as_writable_bytes(std::span(weights_)));
        expect_little_use(std::as_writable_bytes(std::span(targets_)));
    }

    /// Returns where the row's weights go, or null if there is no room. A row that is stored
    /// already may be replaced by a shorter one.
    Weight* add(index_type row, std::span<const index_type> targets, unsigned worker) {
        std::uint64_t begin = graph_ != nullptr ? graph_->offsets()[row] : begins_[row];
        if (begin == not_stored) begin = place(targets.size(), chunks_[worker]);
        const bool fits = begin + targets.size() <= weights_.size();
        begins_[row] = fits ? begin : not_stored;
        ends_[row] = begins_[row] + targets.size();
        if (!fits) return nullptr;
        if (graph_ == nullptr) std::ranges::copy(targets, targets_.data() + begin);
        return weights_.data() + begin;
    }

    [[nodiscard]] const std::uint64_t* begins() const noexcept { return begins_.data(); }
    [[nodiscard]] const std::uint64_t* ends() const noexcept { return ends_.data(); }
    [[nodiscard]] const index_type* targets() const noexcept {
        return graph_ != nullptr ? graph_->targets().data() : targets_.data();
    }
    [[nodiscard]] const Weight* weights() const noexcept { return weights_.data(); }
    [[nodiscard]] std::size_t used_bytes() const noexcept {
        return std::min<std::uint64_t>(taken_, weights_.size()) * arc_bytes();
    }

private:
    /// Each thread reserves the store in chunks, so that threads seldom contend for it. A long row
    /// gets a reservation of its own, which keeps the unused end of a chunk short.
    static constexpr std::uint64_t chunk_arcs = 1U << 13U;
    static constexpr std::uint64_t longest_chunked_row = chunk_arcs / 8;

    struct alignas(128) chunk {
        std::uint64_t next = 0;
        std::uint64_t end = 0;
    };

    [[nodiscard]] std::size_t arc_bytes() const noexcept {
        return sizeof(Weight) + (graph_ != nullptr ? 0 : sizeof(index_type));
    }

    /// Where a row goes, which may be past the end of the store.
    std::uint64_t place(std::uint64_t size, chunk& own) {
        if (size > longest_chunked_row) return taken_.fetch_add(size, std::memory_order_relaxed);
        if (own.next + size > own.end) {
            own.next = taken_.fetch_add(chunk_arcs, std::memory_order_relaxed);
            own.end = own.next + chunk_arcs;
        }
        return std::exchange(own.next, own.next + size);
    }

    const compact_graph* graph_;
    buffer<std::uint64_t> begins_;
    buffer<std::uint64_t> ends_;
    buffer<index_type> targets_;
    buffer<Weight> weights_;
    std::vector<chunk> chunks_;
    std::atomic<std::uint64_t> taken_ = 0;
};

}  // namespace circlet::detail

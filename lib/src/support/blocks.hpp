#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <circlet/partition.hpp>

#include "support/communicator.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// Consecutive rows in blocks of about equal work, which are shared among threads and ranks. The
/// blocks depend only on the data, so a result that depends on them is still repeatable.
class blocks {
public:
    blocks() = default;

    /// `work(row)` is what a row costs, in arcs. A block ends once it holds `most_work`, or sooner.
    template <class Work>
    blocks(std::size_t row_count, const Work& work, const workers& pool = lone_worker(),
           std::uint64_t most_work = UINT64_MAX) {
        const auto cost = [&](std::size_t row) -> std::uint64_t {
            return work(static_cast<index_type>(row)) + row_overhead;
        };
        total_work_ = pool.reduce(row_count, std::plus(), cost);
        const std::uint64_t wanted =
            std::min(std::max(least_work, total_work_ / usual_count), most_work);
        // Runs of rows are cut apart from each other, and hold many blocks each.
        const std::size_t run = std::max(row_count / 64, workers::indices_per_task);
        std::vector<std::vector<index_type>> ends(row_count / run + 1);
        pool.for_each_run(row_count, run, [&](std::size_t begin, std::size_t end) {
            std::uint64_t held = 0;
            for (std::size_t row = begin; row < end; ++row) {
                held += cost(row);
                if (held < wanted && row + 1 < end) continue;
                ends[begin / run].push_back(static_cast<index_type>(row + 1));
                held = 0;
            }
        });
        for (const std::vector<index_type>& each : ends)
            starts_.insert(starts_.end(), each.begin(), each.end());
    }

    [[nodiscard]] std::size_t count() const noexcept { return starts_.size() - 1; }
    [[nodiscard]] index_type begin(std::size_t block) const noexcept { return starts_[block]; }
    [[nodiscard]] index_type end(std::size_t block) const noexcept { return starts_[block + 1]; }
    [[nodiscard]] std::size_t block_of(index_type row) const noexcept {
        return std::upper_bound(starts_.begin(), starts_.end(), row) - starts_.begin() - 1;
    }
    [[nodiscard]] std::size_t row_count() const noexcept { return starts_.back(); }
    [[nodiscard]] std::uint64_t total_work() const noexcept { return total_work_; }
    /// Of a row, rounded down.
    [[nodiscard]] std::uint64_t mean_work() const noexcept {
        return row_count() == 0 ? 0 : total_work_ / row_count() - row_overhead;
    }

    /// Calls `body(begin, end, worker)` for each block that this rank owns.
    template <class Body>
    void for_each(const workers& pool, const communicator& ranks, const Body& body) const {
        const std::size_t own = ranks.share_of(count());
        const std::size_t grain = is_worth_threads(total_work_) ? 1 : own + 1;
        pool.for_each_range(own, grain, [&](std::size_t first, std::size_t last, unsigned worker) {
            for (std::size_t nth = first; nth < last; ++nth) {
                const std::size_t block = nth * ranks.size() + ranks.rank();
                body(begin(block), end(block), worker);
            }
        });
    }

    /// Calls `body(row, worker)` for each row of those blocks.
    template <class Body>
    void for_each_row(const workers& pool, const communicator& ranks, const Body& body) const {
        for_each(pool, ranks, [&](index_type first, index_type last, unsigned worker) {
            for (index_type row = first; row < last; ++row) body(row, worker);
        });
    }

    /// `values` has one for each row. Fetches those in the blocks of other ranks from those ranks.
    template <class T>
    void complete(std::span<T> values, communicator& ranks) const {
        if (ranks.size() == 1) return;
        std::vector<T> known;
        for (std::size_t block = ranks.rank(); block < count(); block += ranks.size()) {
            known.insert(known.end(), values.begin() + begin(block), values.begin() + end(block));
        }
        ranks.share(known);
        auto next = known.begin();
        for (unsigned rank = 0; rank < ranks.size(); ++rank) {
            for (std::size_t block = rank; block < count(); block += ranks.size()) {
                std::copy_n(next, end(block) - begin(block), values.begin() + begin(block));
                next += end(block) - begin(block);
            }
        }
    }

private:
    static constexpr std::uint64_t row_overhead = 8;
    static constexpr std::uint64_t least_work = 4096;
    static constexpr std::uint64_t usual_count = 1024;

    std::vector<index_type> starts_{0};
    std::uint64_t total_work_ = 0;
};

}  // namespace circlet::detail

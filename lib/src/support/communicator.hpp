#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace circlet::detail {

/// Adds `counts` to `totals`, stopping at 255. Such sums are the same in any order.
inline void add_counts(const std::uint8_t* counts, std::span<std::uint8_t> totals) noexcept {
    std::transform(totals.begin(), totals.end(), counts, totals.begin(),
                   [](std::uint8_t total, std::uint8_t count) -> std::uint8_t {
                       return total + std::min<std::uint8_t>(count, UINT8_MAX - total);
                   });
}

/// The processes that share one job. Each holds the same data and takes the same steps, but reads
/// only its share of the rows. This base class is a single process.
class communicator {
public:
    virtual ~communicator() = default;

    [[nodiscard]] virtual unsigned rank() const noexcept { return 0; }
    [[nodiscard]] virtual unsigned size() const noexcept { return 1; }

    /// How many of the ranks, this one included, draw on this machine's memory.
    [[nodiscard]] virtual unsigned ranks_on_machine() const noexcept { return 1; }

    [[nodiscard]] bool owns(std::size_t task) const noexcept { return task % size() == rank(); }

    /// How many of the first `tasks` this rank owns.
    [[nodiscard]] std::size_t share_of(std::size_t tasks) const noexcept {
        return (tasks + size() - 1 - rank()) / size();
    }

    /// Replaces this rank's `values` by those of every rank, in order of rank.
    template <class T, class Allocator>
    void share(std::vector<T, Allocator>& values) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (size() == 1) return;
        const std::vector<std::byte> all = all_gather(std::as_bytes(std::span(values)), sizeof(T));
        values.resize(all.size() / sizeof(T));
        if (!all.empty()) std::memcpy(static_cast<void*>(values.data()), all.data(), all.size());
    }

    /// Replaces each of `counts` by its sum over the ranks, or by 255 if that is less.
    virtual void add_up(std::span<std::uint8_t> /*counts*/) {}

protected:
    virtual std::vector<std::byte> all_gather(std::span<const std::byte> own,
                                              std::size_t /*element_size*/) {
        return {own.begin(), own.end()};
    }
};

/// The communicator of a process that works alone.
inline communicator& lone_process() noexcept {
    static communicator alone;
    return alone;
}

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

namespace circlet::detail {

/// Sums positive amounts by key in a dense array, and remembers which keys it has met, so that
/// reading it back costs only as much as filling it did.
template <class Amount>
class accumulator {
public:
    explicit accumulator(std::size_t key_count) : sums_(key_count, 0), keys_(key_count + 1) {}

    /// Adds `amount(i)`, which must be above zero, to `key(i)`, for each `i` below `count`.
    template <class Key, class AmountOf>
    void add_each(std::size_t count, const Key& key, const AmountOf& amount) noexcept {
        Amount* const sums = sums_.data();
        index_type* const keys = keys_.data();
        std::size_t size = size_;
        for (std::size_t i = 0; i < count; ++i) {
            const index_type at = key(i);
            const Amount before = sums[at];
            // Whether a key is new cannot be predicted, so there is no branch on it.
            keys[size] = at;
            size += before == 0 ? 1 : 0;
            sums[at] = before + amount(i);
        }
        size_ = size;
    }

    void add(index_type key, Amount amount) noexcept {
        add_each(
            1, [key](std::size_t) { return key; }, [amount](std::size_t) { return amount; });
    }

    [[nodiscard]] Amount operator[](index_type key) const noexcept { return sums_[key]; }

    /// In the order that they were first met.
    [[nodiscard]] std::span<const index_type> keys() const noexcept {
        return {keys_.data(), size_};
    }

    /// Calls `visit(key, sum)` for each key, and leaves the accumulator empty.
    template <class Visit>
    void drain(const Visit& visit) {
        Amount* const sums = sums_.data();
        for (const index_type key : keys()) visit(key, std::exchange(sums[key], 0));
        size_ = 0;
    }

    void clear() noexcept {
        drain([](index_type, Amount) {});
    }

private:
    buffer<Amount> sums_;
    buffer<index_type> keys_;
    std::size_t size_ = 0;
};

}  // namespace circlet::detail

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

#include "support/accumulator.hpp"

namespace circlet::detail {

/// Makes `scratch` hold at least `size` elements, and forgets their values.
template <class T>
T* room_for(buffer<T>& scratch, std::size_t size) {
    if (scratch.size() < size) scratch = buffer<T>(std::max(size, 2 * scratch.size()));
    return scratch.data();
}

/// An `accumulator` whose memory follows the longest row and not the number of keys, so that each
/// of many threads can have one. It hashes while the keys are many and the rows are short. The sums
/// and their order are the same either way.
template <class Amount>
class row_accumulator {
public:
    explicit row_accumulator(std::size_t key_count) : key_count_(key_count) {
        if (key_count <= few_keys) dense_.emplace(key_count);
    }

    /// Adds `amount(i)`, which must be above zero, to `key(i)`, for each `i` below `count`.
    template <class Key, class AmountOf>
    void add_each(std::size_t count, const Key& key, const AmountOf& amount) {
        if (!dense_ && size_ + count >= keys_.size()) grow(size_ + count);
        if (dense_) return dense_->add_each(count, key, amount);
        slot* const slots = slots_.data();
        const std::size_t mask = slots_.size() - 1;
        const int shift = std::countl_zero(mask);
        std::size_t size = size_;
        for (std::size_t i = 0; i < count; ++i) {
            const index_type own = key(i);
            std::size_t at = (own * std::size_t{0x9e3779b97f4a7c15U}) >> shift;
            // One test, since a free slot and the key's own are both likely.
            while (std::min<index_type>(slots[at].key ^ own, slots[at].sum == 0 ? 0 : 1) != 0) {
                at = (at + 1) & mask;
            }
            keys_[size] = own;
            places_[size] = static_cast<index_type>(at);
            size += slots[at].sum == 0 ? 1 : 0;
            slots[at] = {own, slots[at].sum + amount(i)};
        }
        size_ = size;
    }

    void add(index_type key, Amount amount) {
        add_each(
            1, [key](std::size_t) { return key; }, [amount](std::size_t) { return amount; });
    }

    /// In the order that they were first met. They last until the next addition.
    [[nodiscard]] std::span<const index_type> keys() const noexcept {
        return dense_ ? dense_->keys() : std::span<const index_type>(keys_.data(), size_);
    }

    /// Calls `visit(key, sum)` for each key, and leaves the accumulator empty.
    template <class Visit>
    void drain(const Visit& visit) {
        if (dense_) return dense_->drain(visit);
        for (std::size_t nth = 0; nth < size_; ++nth) {
            visit(keys_[nth], std::exchange(slots_[places_[nth]].sum, 0));
        }
        size_ = 0;
    }

private:
    static constexpr std::size_t few_keys = 1U << 17U;
    static constexpr std::size_t slots_per_key = 4;

    struct slot {
        index_type key;
        /// 0 in a free slot.
        Amount sum;
    };

    void grow(std::size_t size) {
        row_accumulator larger(key_count_);
        const std::size_t room = std::bit_ceil(size + 1);
        if (2 * slots_per_key * room > key_count_) {
            larger.dense_.emplace(key_count_);
        } else {
            larger.slots_.assign(slots_per_key * room, slot{0, 0});
            larger.keys_.resize(room);
            larger.places_.resize(room);
        }
        drain([&](index_type key, Amount sum) { larger.add(key, sum); });
        *this = std::move(larger);
    }

    std::size_t key_count_;
    std::optional<accumulator<Amount>> dense_;
    buffer<slot> slots_;
    buffer<index_type> keys_;
    /// The slot of each of `keys_`.
    buffer<index_type> places_;
    std::size_t size_ = 0;
};

}  // namespace circlet::detail

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <circlet/detail/buffer.hpp>
#include <circlet/name_table.hpp>
#include <circlet/partition.hpp>

namespace circlet::detail {

/// Up to eight bytes as one word, the first lowest. Overlapping loads need no loop.
[[nodiscard]] inline std::uint64_t packed_bytes(const char* text, std::size_t length) noexcept {
    const auto load = [&](std::size_t at, std::size_t bytes) {
        std::uint32_t part = 0;
        std::memcpy(&part, text + at, bytes);
        return std::uint64_t{part} << (8 * at);
    };
    if (length >= 4) return load(0, 4) | load(length - 4, 4);
    return length == 0 ? 0 : load(0, 1) | load(length / 2, 1) | load(length - 1, 1);
}

/// The value of a number of at most eight digits, written in the one usual way; otherwise
/// `no_index`. So `007` and `+7` are text like any other, and stay distinct from `7`.
[[nodiscard]] inline index_type small_number(std::string_view text) noexcept {
    const std::size_t length = text.size();
    if (length - 1 >= 8 || (text[0] == '0' && length > 1)) return no_index;

    constexpr std::uint64_t ones = 0x0101010101010101;
    std::uint64_t digits = (packed_bytes(text.data(), length) ^ (ones * '0')) << (64 - 8 * length);
    if (((digits | (digits + ones * 6)) & (ones * 0xF0)) != 0) return no_index;

    // Neighbouring digits merge into pairs, then fours, then the whole.
    digits = (digits * 10 + (digits >> 8U)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16U)) & 0x0000FFFF0000FFFF;
    return static_cast<index_type>(digits * 10000 + (digits >> 32U));
}

/// `id` in form NFC, which `storage` holds where it may differ. Throws `input_error` for an id that
/// is empty, too long or not text.
[[nodiscard]] std::string_view checked_id(std::string_view id, std::string& storage);

/// Numbers ids as they first appear. Most data sets name their members by small numbers, so those
/// index an array; every other id goes through a hash table.
class name_index {
public:
    name_index() = default;
    /// Throws `input_error` unless `names` are distinct.
    explicit name_index(const name_table& names);

    [[nodiscard]] const name_table& names() const noexcept { return names_; }
    [[nodiscard]] name_table release() && noexcept { return std::move(names_); }
    [[nodiscard]] std::size_t size() const noexcept { return names_.size(); }

    /// The index of exactly these bytes, or `no_index`.
    [[nodiscard]] index_type find(std::string_view id) const noexcept {
        if (id.size() <= number_length_) {
            const index_type number = small_number(id);
            if (number < by_number_.size()) return by_number_[number];
        }
        return find_hashed(id);
    }

    /// Whether the index has outgrown the processor's caches, so that prefetching pays.
    [[nodiscard]] bool is_large() const noexcept {
        return by_number_.size() * sizeof(index_type) + slots_.size() * sizeof(slot) >
               (std::size_t{16} << 20U);
    }
    /// Where the search for `id` starts.
    [[nodiscard]] const void* first_place(std::string_view id) const noexcept;

    /// The index of `id`, which is checked and normalised if it is new.
    index_type add(std::string_view id) {
        const index_type index = find(id);
        if (index != no_index) return index;
        std::string storage;
        return add_checked(checked_id(id, storage));
    }

    /// The same for an id that `checked_id` gave.
    index_type add_checked(std::string_view id);

    /// The index of each of `ids`.
    buffer<index_type> add_all(const name_table& ids);

private:
    /// A short id itself, with its length; or the hash of a long one, whose text must be compared.
    struct key {
        std::uint64_t head;
        std::uint32_t tail;
    };
    struct slot {
        std::uint64_t head;
        std::uint32_t tail;
        index_type index;
    };

    [[nodiscard]] static key key_of(std::string_view id) noexcept;
    [[nodiscard]] std::size_t home_of(key wanted) const noexcept;
    [[nodiscard]] std::size_t probe(std::string_view id, key wanted) const noexcept;
    [[nodiscard]] index_type find_hashed(std::string_view id) const noexcept;
    void count_number(index_type number);
    void rehash(std::size_t slot_count);
    index_type append(std::string_view id);

    name_table names_;
    buffer<index_type> by_number_;
    /// The most digits that a number below `by_number_.size()` has.
    std::size_t number_length_ = 0;
    /// How many hashed ids are numbers of each width in bits.
    std::array<index_type, 28> hashed_numbers_{};
    buffer<slot> slots_ = buffer<slot>(16, slot{0, 0, no_index});
    std::size_t hashed_count_ = 0;
};

/// Whether other threads may be reading the same indices.
enum class index_access { shared, exclusive };

/// A run of ids on their way into a `name_index`. Many threads can fill batches at once, since
/// that only reads a shared index; resolving the batches in order then numbers the new ids exactly
/// as one thread would have.
class id_batch {
public:
    void push_back(name_index& index, std::string_view id, index_access access) {
        if (index.is_large()) return enqueue(index, id);
        const index_type known = index.find(id);
        indices_.push_back(known != no_index ? known : add_unknown(index, id, access));
    }

    /// The same, but an empty id stands for `no_index`.
    void push_back_optional(name_index& index, std::string_view id, index_access access) {
        id.empty() ? indices_.push_back(no_index) : push_back(index, id, access);
    }

    [[nodiscard]] std::size_t size() const noexcept { return indices_.size(); }

    /// Adds the new ids to `index`, and gives the index of every id of the batch.
    [[nodiscard]] std::span<const index_type> resolve(name_index& index);

    void clear() noexcept;

private:
    /// Ids whose indices are still to be filled in, and where they go.
    struct waiting_ids {
        name_table ids;
        buffer<std::size_t> places;

        void push_back(std::string_view id, std::size_t place) {
            ids.push_back(id);
            places.push_back(place);
        }
        void clear() noexcept {
            ids.clear();
            places.clear();
        }
    };

    index_type add_unknown(name_index& index, std::string_view id, index_access access);
    void enqueue(const name_index& index, std::string_view id);
    void find_queued(const name_index& index);

    buffer<index_type> indices_;
    /// Looked up a few at a time, so that their waits for memory overlap.
    waiting_ids queued_;
    waiting_ids unknown_;
    std::string storage_;
};

}  // namespace circlet::detail

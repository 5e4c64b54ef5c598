// With Boost 1.91's `unordered_flat_map` in place of the array and the table here, numbering the
// ids of SNAP's DBLP graph took 105 ms instead of 27, in a job of 260 ms on one thread. With 20
// more bytes in each id, the two were about level.

#include "model/name_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <optional>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <circlet/error.hpp>

#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t longest_packed_id = 11;
constexpr std::uint32_t long_id = 0xFFFFFFFF;

static_assert(std::endian::native == std::endian::little, "ids are read a word at a time");

/// Up to eight bytes as one word, the first lowest. Overlapping loads need no loop.
inline std::uint64_t packed_bytes(const char* text, std::size_t length) noexcept {
    const auto load = [&](std::size_t at, std::size_t bytes) {
        std::uint32_t part = 0;
        std::memcpy(&part, text + at, bytes);
        return std::uint64_t{part} << (8 * at);
    };
    if (length >= 4) return load(0, 4) | load(length - 4, 4);
    return length == 0 ? 0 : load(0, 1) | load(length / 2, 1) | load(length - 1, 1);
}

}  // namespace

std::string_view checked_id(std::string_view id, std::string& storage) {
    if (id.empty()) throw input_error("an id is empty; fill it in, or remove the entry");
    if (!is_plain_ascii(id)) {
        if (find_invalid_text(id) != std::string_view::npos) {
            throw input_error(fmt::format("id {} is not UTF-8 text", in_quotes(id)));
        }
        // Composing can take quadratic time, so skip an id that would be too long even after it.
        if (id.size() <= 4 * max_id_length) id = storage = composed(id);
    }
    if (id.size() > max_id_length) {
        throw input_error(fmt::format("id {} has {} bytes; the limit is {}", in_quotes(id),
                                      id.size(), max_id_length));
    }
    return id;
}

name_index::name_index(const name_table& names) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (add_checked(names[index]) != index) {
            throw input_error(fmt::format("id {} is given twice", in_quotes(names[index])));
        }
    }
}

index_type name_index::add_checked(std::string_view id) {
    const index_type number = small_number(id);
    if (number < by_number_.size()) {
        if (by_number_[number] == no_index) by_number_[number] = append(id);
        return by_number_[number];
    }

    const key wanted = key_of(id);
    slot& place = slots_[probe(id, wanted)];
    if (place.index != no_index) return place.index;
    const index_type index = append(id);
    place = {wanted.head, wanted.tail, index};
    has_long_ids_ = has_long_ids_ || wanted.tail == long_id;
    if (2 * ++hashed_count_ > slots_.size()) rehash(2 * slots_.size());
    if (number != no_index) count_number(number);
    return index;
}

index_type name_index::add_as_text(index_type number) {
    const fmt::format_int digits(number);
    const std::string_view id(digits.data(), digits.size());
    return number < by_number_.size() ? by_number_[number] = append(id) : add_checked(id);
}

void name_index::spell_numbers() {
    // A copy of digits that were only just written would stall, so many are written first.
    constexpr std::size_t at_once = 64;
    std::array<std::optional<fmt::format_int>, at_once> digits;
    for (std::size_t first = 0; first < unspelt_.size(); first += at_once) {
        const std::size_t count = std::min(at_once, unspelt_.size() - first);
        for (std::size_t at = 0; at < count; ++at) digits[at].emplace(unspelt_[first + at]);
        for (std::size_t at = 0; at < count; ++at)
            names_.push_back({digits[at]->data(), digits[at]->size()});
    }
    unspelt_.clear();
}

buffer<index_type> name_index::add_all(const name_table& ids) {
    buffer<index_type> indices(ids.size());
    for (std::size_t index = 0; index < ids.size(); ++index) indices[index] = add(ids[index]);
    return indices;
}

inline name_index::key name_index::key_of(std::string_view id) noexcept {
    if (id.size() > longest_packed_id) return {XXH3_64bits(id.data(), id.size()), long_id};
    const auto length = static_cast<std::uint32_t>(id.size());
    if (length < 4) return {packed_bytes(id.data(), length), length};
    // The last three bytes may overlap the first eight, which spares a branch on the length.
    const auto last = static_cast<std::uint32_t>(packed_bytes(id.data() + length - 4, 4));
    return {packed_bytes(id.data(), std::min(length, 8U)), (last & ~0xFFU) | length};
}

inline std::size_t name_index::home_of(key wanted) const noexcept {
    // The high bits of the products depend on every byte.
    const std::uint64_t hash = wanted.head * 0x9E3779B97F4A7C15 + wanted.tail * 0xBF58476D1CE4E5B9;
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): there are always slots
    return hash >> (std::countl_zero(slots_.size()) + 1);
}

inline std::size_t name_index::probe(std::string_view id, key wanted) const noexcept {
    for (std::size_t at = home_of(wanted);; at = (at + 1) & (slots_.size() - 1)) {
        const slot& found = slots_[at];
        if (found.index == no_index || (found.head == wanted.head && found.tail == wanted.tail &&
                                        (wanted.tail != long_id || names_[found.index] == id))) {
            return at;
        }
    }
}

index_type name_index::find_hashed(std::string_view id) const noexcept {
    return slots_[probe(id, key_of(id))].index;
}

const void* name_index::first_place(std::string_view id) const noexcept {
    const index_type number = small_number(id);
    if (number < by_number_.size()) return &by_number_[number];
    return &slots_[home_of(key_of(id))];
}

/// Counts a number that went into the hash table. Once numbers of its size are dense enough, the
/// array grows to hold them.
void name_index::count_number(index_type number) {
    constexpr std::size_t most_gap = 32;
    const std::size_t width = std::bit_width(number);
    ++hashed_numbers_[width];
    const std::size_t bound = std::size_t{1} << width;
    const std::size_t used = std::accumulate(
        hashed_numbers_.begin(), hashed_numbers_.begin() + width + 1, size() - hashed_count_);
    if (bound > least_array + most_gap * used) return;

    by_number_.resize(bound, no_index);
    number_length_ = fmt::formatted_size("{}", bound - 1);
    for (const slot& hashed : slots_) {
        if (hashed.index == no_index) continue;
        const index_type covered = small_number(names_[hashed.index]);
        if (covered < bound) by_number_[covered] = hashed.index;
    }
}

void name_index::rehash(std::size_t slot_count) {
    const auto old = std::exchange(slots_, buffer<slot>(slot_count, slot{0, 0, no_index}));
    is_large_ = slot_count * sizeof(slot) > (std::size_t{4} << 20U);
    for (const slot& moved : old) {
        if (moved.index == no_index) continue;
        std::size_t at = home_of({moved.head, moved.tail});
        while (slots_[at].index != no_index) at = (at + 1) & (slot_count - 1);
        slots_[at] = moved;
    }
}

index_type name_index::append(std::string_view id) {
    if (size() == max_id_count) {
        throw limit_error(fmt::format("there are more ids than the limit of {}", max_id_count));
    }
    if (!unspelt_.empty()) spell_numbers();
    names_.push_back(id);
    return static_cast<index_type>(size() - 1);
}

}  // namespace circlet::detail

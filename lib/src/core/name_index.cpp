#include "core/name_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <circlet/error.hpp>

#include "core/unicode.hpp"

namespace circlet::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "small_number reads words");

std::uint32_t hash_of(std::string_view id) {
    return static_cast<std::uint32_t>(XXH3_64bits(id.data(), id.size()));
}

}  // namespace

std::string_view checked_id(std::string_view id, std::string& storage) {
    if (id.empty()) throw input_error("an id is empty; fill it in, or remove the entry");
    if (!is_plain_ascii(id)) {
        if (find_invalid_text(id) != std::string_view::npos) {
            throw input_error(fmt::format("id {} is not UTF-8 text", in_quotes(id)));
        }
        // Composing takes quadratic time at worst, and shrinks no text to a quarter.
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
    // The array grows only while it stays within a constant factor of the ids seen.
    const index_type number = small_number(id);
    if (number != no_index && number >= by_number_.size() && number < 32 * size() + 65536) {
        cover_number(number);
    }
    if (number < by_number_.size()) {
        if (by_number_[number] == no_index) by_number_[number] = append(id);
        return by_number_[number];
    }

    const std::uint32_t hash = hash_of(id);
    slot& place = slots_[probe(id, hash)];
    if (place.index != no_index) return place.index;
    const index_type index = append(id);
    place = {hash, index};
    if (2 * ++hashed_count_ > slots_.size()) rehash(2 * slots_.size());
    return index;
}

buffer<index_type> name_index::add_all(const name_table& ids) {
    buffer<index_type> indices(ids.size());
    for (std::size_t index = 0; index < ids.size(); ++index) indices[index] = add(ids[index]);
    return indices;
}

index_type name_index::find_hashed(std::string_view id) const noexcept {
    return slots_[probe(id, hash_of(id))].index;
}

std::size_t name_index::probe(std::string_view id, std::uint32_t hash) const noexcept {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
        const slot found = slots_[at];
        if (found.index == no_index || (found.hash == hash && names_[found.index] == id)) return at;
    }
}

void name_index::cover_number(index_type number) {
    by_number_.resize(std::bit_ceil(std::size_t{number} + 1), no_index);
    for (const slot hashed : slots_) {
        if (hashed.index == no_index) continue;
        const index_type covered = small_number(names_[hashed.index]);
        if (covered < by_number_.size()) by_number_[covered] = hashed.index;
    }
}

void name_index::rehash(std::size_t slot_count) {
    const buffer<slot> old = std::exchange(slots_, buffer<slot>(slot_count, slot{0, no_index}));
    for (const slot moved : old) {
        if (moved.index == no_index) continue;
        std::size_t at = moved.hash & (slot_count - 1);
        while (slots_[at].index != no_index) at = (at + 1) & (slot_count - 1);
        slots_[at] = moved;
    }
}

index_type name_index::append(std::string_view id) {
    if (size() == max_id_count) {
        throw limit_error(fmt::format("there are more ids than the limit of {}", max_id_count));
    }
    names_.push_back(id);
    return static_cast<index_type>(size() - 1);
}

void id_batch::defer(std::string_view id) {
    unknown_.push_back(checked_id(id, storage_));
    unknown_places_.push_back(indices_.size() - 1);
}

std::span<const index_type> id_batch::resolve(name_index& index) {
    for (std::size_t next = 0; next < unknown_.size(); ++next) {
        indices_[unknown_places_[next]] = index.add_checked(unknown_[next]);
    }
    return indices_;
}

void id_batch::clear() noexcept {
    indices_.clear();
    unknown_.clear();
    unknown_places_.clear();
}

}  // namespace circlet::detail

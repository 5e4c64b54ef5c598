#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <circlet/detail/buffer.hpp>
#include <circlet/name_table.hpp>
#include <circlet/partition.hpp>

#include "model/small_number.hpp"
#include "support/prefetch.hpp"

namespace circlet::detail {

/// `id` in form NFC, which `storage` holds where it may differ. Throws `input_error` for an id that
/// is empty, too long or not text.
[[nodiscard]] std::string_view checked_id(std::string_view id, std::string& storage);

/// Numbers ids as they first appear. Small numbers index an array, if they are dense enough; every
/// other id goes through a hash table.
class name_index {
public:
    name_index() = default;
    /// Throws `input_error` unless `names` are distinct.
    explicit name_index(const name_table& names);

    [[nodiscard]] const name_table& names() const noexcept { return names_; }
    [[nodiscard]] name_table release() && noexcept { return std::move(names_); }
    [[nodiscard]] std::size_t size() const noexcept { return names_.size() + unspelt_.size(); }

    /// The index of exactly these bytes, or `no_index`.
    [[nodiscard]] index_type find(std::string_view id) const noexcept {
        if (id.size() <= number_length_) {
            const index_type number = small_number(id);
            if (number < by_number_.size()) return by_number_[number];
        }
        return find_hashed(id);
    }

    /// The index of a small number; `no_index` if it is new, or past the array.
    [[nodiscard]] index_type find_in_array(index_type number) const noexcept {
        return number < by_number_.size() ? by_number_[number] : no_index;
    }
    /// Whether the array holds a small number, or is likely to soon.
    [[nodiscard]] bool is_near_array(index_type number) const noexcept {
        return number < 2 * by_number_.size() + least_array;
    }

    /// Whether the hash table has outgrown a core's own caches, so that prefetching pays.
    [[nodiscard]] bool is_large() const noexcept { return is_large_; }
    void prefetch_number(index_type number) const noexcept {
        if (number < by_number_.size()) prefetch(&by_number_[number]);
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

    /// The same for the text of a small number.
    index_type add_number(index_type number) {
        const index_type index = find_in_array(number);
        return index != no_index ? index : add_as_text(number);
    }

    /// The same, but the text may wait for `spell_numbers`, which must come before `names`.
    index_type add_unspelt(index_type number) {
        if (number >= by_number_.size() || has_long_ids_ || size() == max_id_count)
            return add_number(number);
        if (by_number_[number] != no_index) return by_number_[number];
        unspelt_.push_back(number);
        return by_number_[number] = static_cast<index_type>(size() - 1);
    }

    /// Other threads may `find` ids meanwhile: that reads the text only of long ids, and no number
    /// waits in an index that has any.
    void spell_numbers();

    /// The index of each of `ids`.
    buffer<index_type> add_all(const name_table& ids);

private:
    static constexpr std::size_t least_array = 65536;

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
    index_type add_as_text(index_type number);
    void count_number(index_type number);
    void rehash(std::size_t slot_count);
    index_type append(std::string_view id);

    name_table names_;
    /// The numbers whose indices follow those of `names_`.
    buffer<index_type> unspelt_;
    /// How many hashed ids are numbers of each width in bits.
    std::array<index_type, 28> hashed_numbers_{};
    // What `find` reads follows, in other cache lines than what `spell_numbers` writes.
    buffer<index_type> by_number_;
    /// The most digits that a number below `by_number_.size()` has.
    std::size_t number_length_ = 0;
    buffer<slot> slots_ = buffer<slot>(16, slot{0, 0, no_index});
    std::size_t hashed_count_ = 0;
    bool is_large_ = false;
    bool has_long_ids_ = false;
};

}  // namespace circlet::detail

#include "io/read/rows/id_batch.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace circlet::detail {
namespace {

constexpr std::size_t loads_in_flight = 32;

}  // namespace

index_type id_batch::add_unknown(name_index& index, std::string_view id, index_access access) {
    if (access == index_access::exclusive) return index.add_checked(checked_id(id, storage_));
    if (const index_type number = small_number(id); number != no_index) {
        numbers_.push_back(indices_.size());
        return number;
    }
    unknown_.push_back(checked_id(id, storage_), indices_.size());
    return no_index;
}

void id_batch::push_unknown(name_index& index, index_type number, index_access access) {
    if (!index.is_near_array(number)) {
        const fmt::format_int text(number);
        return push_back(index, {text.data(), text.size()}, access);
    }
    // A large index keeps ids waiting even for one thread, and this one must not overtake them.
    if (access == index_access::exclusive && !index.is_large())
        return indices_.push_back(index.add_number(number));
    numbers_.push_back(indices_.size());
    indices_.push_back(number);
}

void id_batch::enqueue(const name_index& index, std::string_view id) {
    const std::string_view checked = checked_id(id, storage_);
    __builtin_prefetch(index.first_place(checked));
    queued_.push_back(checked, indices_.size());
    indices_.push_back(no_index);
    if (queued_.ids.size() == loads_in_flight) find_queued(index);
}

void id_batch::find_queued(const name_index& index) {
    for (std::size_t next = 0; next < queued_.ids.size(); ++next) {
        const std::size_t place = queued_.places[next];
        indices_[place] = index.find(queued_.ids[next]);
        if (indices_[place] == no_index) unknown_.push_back(queued_.ids[next], place);
    }
    queued_.clear();
}

std::span<const index_type> id_batch::resolve(name_index& index) {
    find_queued(index);
    auto add_numbers_before = [&, next = numbers_.begin()](std::size_t place) mutable {
        for (; next != numbers_.end() && *next < place; ++next) {
            indices_[*next] = index.add_number(indices_[*next]);
        }
    };
    const name_table& ids = unknown_.ids;
    for (std::size_t next = 0; next < ids.size(); ++next) {
        if (index.is_large() && next + loads_in_flight < ids.size()) {
            __builtin_prefetch(index.first_place(ids[next + loads_in_flight]));
        }
        add_numbers_before(unknown_.places[next]);
        indices_[unknown_.places[next]] = index.add_checked(ids[next]);
    }
    add_numbers_before(SIZE_MAX);
    return indices_;
}

void id_batch::clear() noexcept {
    indices_.clear();
    queued_.clear();
    unknown_.clear();
    numbers_.clear();
}

}  // namespace circlet::detail

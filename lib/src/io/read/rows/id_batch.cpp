#include "io/read/rows/id_batch.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <utility>

#include "support/prefetch.hpp"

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

void id_batch::push_as_text(name_index& index, index_type number, index_access access) {
    const fmt::format_int text(number);
    push_text(index, {text.data(), text.size()}, access);
}

void id_batch::enqueue(name_index& index, std::string_view id, index_access access) {
    const std::string_view checked = checked_id(id, storage_);
    prefetch(index.first_place(checked));
    queued_.push_back(checked, indices_.size());
    indices_.push_back(no_index);
    if (queued_.ids.size() == loads_in_flight) find_queued(index, access);
}

void id_batch::find_queued(name_index& index, index_access access) {
    for (std::size_t next = 0; next < queued_.ids.size(); ++next) {
        const std::string_view id = queued_.ids[next];
        const std::size_t place = queued_.places[next];
        indices_[place] =
            access == index_access::exclusive ? index.add_checked(id) : index.find(id);
        if (indices_[place] == no_index) unknown_.push_back(id, place);
    }
    queued_.clear();
}

void id_batch::find_numbers(name_index& index, index_access access) {
    const std::span numbers = std::span(indices_).last(std::exchange(queued_numbers_, 0));
    std::array<index_type, numbers_in_flight> known;
    for (std::size_t at = 0; at < numbers.size(); ++at)
        known[at] = index.find_in_array(numbers[at]);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        if (known[at] != no_index) {
            numbers[at] = known[at];
        } else if (access == index_access::exclusive) {
            numbers[at] = index.add_number(numbers[at]);
        } else {
            numbers_.push_back(indices_.size() - numbers.size() + at);
        }
    }
}

void id_batch::resolve_unspelt(name_index& index) {
    // Ids that are already waiting must not be overtaken.
    find_queued(index, index_access::shared);
    find_numbers(index, index_access::shared);
    auto add_numbers_before = [&, next = numbers_.begin()](std::size_t place) mutable {
        for (; next != numbers_.end() && *next < place; ++next) {
            if (numbers_.end() - next > std::ptrdiff_t{loads_in_flight})
                index.prefetch_number(indices_[next[loads_in_flight]]);
            indices_[*next] = index.add_unspelt(indices_[*next]);
        }
    };
    const name_table& ids = unknown_.ids;
    for (std::size_t next = 0; next < ids.size(); ++next) {
        if (index.is_large() && next + loads_in_flight < ids.size()) {
            prefetch(index.first_place(ids[next + loads_in_flight]));
        }
        add_numbers_before(unknown_.places[next]);
        indices_[unknown_.places[next]] = index.add_checked(ids[next]);
    }
    add_numbers_before(SIZE_MAX);
}

void id_batch::clear() noexcept {
    indices_.clear();
    queued_numbers_ = 0;
    queued_.clear();
    unknown_.clear();
    numbers_.clear();
}

}  // namespace circlet::detail

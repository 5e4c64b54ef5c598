#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <circlet/arrays.hpp>

#include "model/name_index.hpp"
#include "support/growth.hpp"
#include "support/prefetch.hpp"

namespace circlet {

struct id_coder::state {
    detail::name_index index;
    detail::buffer<index_type> codes;
};

id_coder::id_coder(std::size_t expected_rows) : state_(std::make_unique<state>()) {
    state_->codes.reserve(expected_rows);
}

id_coder::~id_coder() = default;

void id_coder::add(std::span<const std::string_view> ids) {
    constexpr std::size_t lookahead = 16;
    detail::name_index& index = state_->index;
    const std::span codes = detail::extend(state_->codes, ids.size());
    const bool is_large = index.is_large();
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (is_large && row + lookahead < ids.size()) {
            detail::prefetch(index.first_place(ids[row + lookahead]));
        }
        codes[row] = index.add_checked(ids[row]);
    }
}

void id_coder::add(std::span<const std::int64_t> ids) {
    constexpr std::int64_t largest_small_number = 99'999'999;
    detail::name_index& index = state_->index;
    const std::span codes = detail::extend(state_->codes, ids.size());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (ids[row] >= 0 && ids[row] <= largest_small_number) {
            codes[row] = index.add_number(static_cast<index_type>(ids[row]));
        } else if (row > 0 && ids[row] == ids[row - 1]) {
            codes[row] = codes[row - 1];
        } else {
            const fmt::format_int digits(ids[row]);
            codes[row] = index.add_checked({digits.data(), digits.size()});
        }
    }
}

coded_ids id_coder::finish() && {
    return {std::move(state_->index).release(), std::move(state_->codes)};
}

name_table checked_ids(const name_table& ids) {
    name_table checked;
    std::string storage;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        checked.push_back(detail::checked_id(ids[index], storage));
    }
    return checked;
}

}  // namespace circlet

#pragma once

// Most data sets name their members by small numbers: of at most eight digits, written in the one
// usual way. So `007` and `+7` are text like any other, and stay distinct from `7`.

#include <charconv>
#include <cstddef>
#include <string_view>

#include <circlet/partition.hpp>

namespace circlet::detail {

inline constexpr std::size_t most_small_digits = 8;

/// The small number that the text from `at` to `end` starts with, or `no_index`. Moves `at` past
/// the digits.
[[nodiscard]] inline index_type take_small_number(const char*& at, const char* end) noexcept {
    const char* const first = at;
    index_type number = no_index;
    at = std::from_chars(first, end, number).ptr;
    const auto digits = static_cast<std::size_t>(at - first);
    return digits > 1 && (digits > most_small_digits || *first == '0') ? no_index : number;
}

/// `no_index` for any other text.
[[nodiscard]] inline index_type small_number(std::string_view text) noexcept {
    if (text.size() > most_small_digits) return no_index;
    const char* at = text.data();
    const char* const end = at + text.size();
    const index_type number = take_small_number(at, end);
    return at == end ? number : no_index;
}

}  // namespace circlet::detail

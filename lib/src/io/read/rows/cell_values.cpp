#include "io/read/rows/cell_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/read/text/numbers.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

constexpr auto ticked_words = std::to_array<std::string_view>(
    {"true",   "yes",          "x",      "y",       "1.0",    "1,0",   "checked", "present",
     "ja",     "oui",          "si",     "s\u00ED", "wahr",   "vrai",  "\u00D7",  "\u2713",
     "\u2714", "\u2714\uFE0F", "\u2611", "\u2705",  "\u2022", "\u25CF"});
constexpr auto unticked_words =
    std::to_array<std::string_view>({"false", "no", "n", "0.0", "0,0", "unchecked", "absent",
                                     "nein", "non", "falsch", "faux", "-", "\u2013", "\u2610"});

/// `lower` must be in lower case.
bool equals_in_any_case(std::string_view text, std::string_view lower) {
    return std::ranges::equal(text, lower, [](char byte, char wanted) {
        return (byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) == wanted;
    });
}

}  // namespace

bool is_placeholder(std::string_view cell) {
    return std::ranges::find(placeholders, cell) != placeholders.end();
}

std::optional<bool> parse_tick(std::string_view cell) {
    if (cell == "0" || cell == "1") return cell == "1";
    // The commonest words lead both lists, so they are searched in step.
    static_assert(unticked_words.size() <= ticked_words.size());
    for (std::size_t at = 0; at < ticked_words.size(); ++at) {
        if (at < unticked_words.size() && equals_in_any_case(cell, unticked_words[at]))
            return false;
        if (equals_in_any_case(cell, ticked_words[at])) return true;
    }
    return std::nullopt;
}

bool is_total(std::string_view cell) {
    if (cell.ends_with(':')) cell.remove_suffix(1);
    return std::ranges::any_of(std::array{"total", "totals", "grand total", "sum"},
                               [&](const char* word) { return equals_in_any_case(cell, word); });
}

bool is_number_like(std::string_view cell) {
    std::string pointed(cell);
    std::ranges::replace(pointed, ',', '.');
    return std::ranges::any_of(cell, is_digit) && parse_number(pointed).has_value();
}

bool is_mark_like(std::string_view cell) {
    return cell.empty() || parse_tick(cell) || is_number_like(cell);
}

std::string plain_number(std::string_view text) {
    const std::optional<double> number = is_all_digits(text) ? std::nullopt : parse_number(text);
    if (!number) return std::string(text);
    const bool whole = *number == std::floor(*number) && std::abs(*number) < 1e21;
    return whole ? fmt::format("{:.0f}", *number) : fmt::format("{}", *number);
}

bool is_all_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace circlet::detail

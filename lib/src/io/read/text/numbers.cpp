#include "io/read/text/numbers.hpp"

#include <charconv>
#include <cmath>

#include "io/read/refusal.hpp"

namespace circlet::detail {

std::optional<double> parse_number(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const bool hex = text.size() > 1 && text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    if (hex) text.remove_prefix(2);

    double value = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value,
                                        hex ? std::chars_format::hex : std::chars_format::general);
    if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size() || text[0] == '-') {
        return std::nullopt;
    }
    return negative ? -value : value;
}

std::optional<double> parse_python_number(std::string_view text) {
    if (const std::size_t open = text.find('(');
        open != std::string_view::npos && open > 0 && text.ends_with(')')) {
        text = text.substr(open + 1, text.size() - open - 2);
    }
    if (text.size() > 2 && text.starts_with('\'') && text.ends_with('\''))
        text = text.substr(1, text.size() - 2);
    return parse_number(text);
}

std::uint64_t parse_count(std::string_view text, std::string_view what) {
    std::uint64_t value = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
    if (text.empty()) refuse("the {} is missing", what);
    if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size()) {
        refuse("{} {} is not a whole number", what, in_quotes(text));
    }
    return value;
}

double checked_weight(std::optional<double> number, std::string_view text) {
    if (!number || !std::isfinite(*number)) {
        refuse("weight {} is not a finite number; write weights as in 3, 0.25 or 1e-6",
               in_quotes(text));
    }
    if (*number < 0) refuse("weight {} is negative; weights must be zero or more", in_quotes(text));
    return *number;
}

}  // namespace circlet::detail

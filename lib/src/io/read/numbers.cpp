#include "io/read/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include "io/read/refusal.hpp"
#include "io/read/text_reader.hpp"

namespace circlet::detail {
namespace {

/// Reads a date from left to right. After any mismatch, `matched` is false.
class date_scanner {
public:
    explicit date_scanner(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool matched() const { return valid_ && rest_.empty(); }

    bool skip(std::string_view marks) {
        if (rest_.empty() || marks.find(rest_.front()) == std::string_view::npos) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::chrono::year_month_day date() {
        const int year = number(4, 4, 9999);
        // Marks between the parts allow single digits, as spreadsheets write them.
        const std::size_t fewest = skip("-/") ? 1 : 2;
        const auto month = static_cast<unsigned>(number(fewest, 2, 12));
        skip("-/");
        const auto day = static_cast<unsigned>(number(fewest, 2, 31));
        return {std::chrono::year(year), std::chrono::month(month), std::chrono::day(day)};
    }

    /// The seconds in hours, then any minutes, seconds and fraction.
    double clock() {
        double seconds = 3600.0 * number(1, 2, 24);
        if (skip(":") || at_digit()) seconds += 60.0 * number(2, 2, 59);
        if (!skip(":") && !at_digit()) return seconds;
        seconds += number(2, 2, 60);
        if (!skip(".,")) return seconds;
        double scale = 1;
        while (at_digit()) seconds += number(1, 1, 9) / (scale *= 10);
        return seconds;
    }

    double offset() {
        skip(" ");
        if (rest_ == "Z" || rest_ == "z" || rest_ == "UTC" || rest_ == "GMT") rest_ = {};
        if (skip("+")) return clock();
        return skip("-") ? -clock() : 0.0;
    }

private:
    [[nodiscard]] bool at_digit() const { return !rest_.empty() && is_digit(rest_.front()); }

    int number(std::size_t fewest_digits, std::size_t most_digits, int largest) {
        int value = 0;
        std::size_t digits = 0;
        for (; digits < most_digits && at_digit(); ++digits, rest_.remove_prefix(1)) {
            value = 10 * value + (rest_.front() - '0');
        }
        valid_ = valid_ && digits >= fewest_digits && value <= largest;
        return value;
    }

    std::string_view rest_;
    bool valid_ = true;
};

bool has_year_last(std::string_view text) {
    const std::size_t mark = text.find_first_not_of("0123456789");
    return (mark == 1 || mark == 2) && text.find_first_of("/-.") == mark &&
           text.find(text[mark], mark + 1) != std::string_view::npos;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    if (hex) text.remove_prefix(2);

    double value = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value,
                                        hex ? std::chars_format::hex : std::chars_format::general);
    if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size() || text[0] == '-') {
        return std::nullopt;
    }
    return negative ? -value : value;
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

double parse_date(std::string_view text) {
    if (has_year_last(text)) {
        refuse(
            "date {} is ambiguous, since day and month come in either order; write dates as "
            "YYYY-MM-DD",
            in_quotes(text));
    }
    date_scanner scanner(text);
    const std::chrono::year_month_day date = scanner.date();
    double seconds = 0;
    if (scanner.skip("Tt ")) {
        seconds = scanner.clock();
        seconds -= scanner.offset();
    }
    if (!scanner.matched() || !date.ok()) {
        refuse(
            "time {} is neither a number nor a date; write it as in 2024-03-31 or "
            "2024-03-31T14:05:00Z",
            in_quotes(text));
    }
    return 86400.0 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) +
           seconds;
}

}  // namespace circlet::detail

#include "io/read/cascades/dates.hpp"

#include <algorithm>
#include <chrono>
#include <span>

#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

namespace chrono = std::chrono;

constexpr auto month_names =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                     "august", "september", "october", "november", "december"});
constexpr auto weekday_names = std::to_array<std::string_view>(
    {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});

constexpr bool is_letter(char byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

/// A number in a date, with how many digits it has.
struct date_field {
    int value = 0;
    std::size_t digits = 0;
};

using calendar_day = std::optional<chrono::sys_days>;
using calendar_days = std::array<calendar_day, 3>;

calendar_days in_every_order(calendar_day day) {
    return {day, day, day};
}

/// Years of two digits run from 1969 to 2068, as in POSIX.
calendar_day day_of(date_field year, int month, int day) {
    if ((year.digits != 2 && year.digits != 4) || month > 12 || day > 31) return std::nullopt;
    if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;
    const chrono::year_month_day date = chrono::year(year.value) / month / day;
    return date.ok() ? calendar_day(date) : std::nullopt;
}

/// As in `2024-091`.
calendar_day ordinal_day(chrono::year year, int day) {
    if (day < 1 || day > (year.is_leap() ? 366 : 365)) return std::nullopt;
    return chrono::sys_days(year / 1 / 1) + chrono::days(day - 1);
}

/// As in `2024-W13-7`. A week belongs to the year of its Thursday.
calendar_day week_day(chrono::year year, int week, int day) {
    const chrono::sys_days thursday =
        chrono::sys_days(year / 1 / chrono::Thursday[1]) + chrono::weeks(week - 1);
    if (day < 1 || day > 7 || chrono::year_month_day(thursday).year() != year) return std::nullopt;
    return thursday + chrono::days(day - 4);
}

/// Reads a date from left to right.
class date_scanner {
public:
    explicit date_scanner(std::string_view text) : rest_(text) {}

    date_readings read() {
        if (take_name(weekday_names) != 0) skip_all("., ");
        const calendar_days days = date();
        skip_all(", ");
        if (!rest_.empty() && !has_clock_) {
            if (!take_phrase("at ")) skip("Tt:");
            time_of_day();
        }

        date_readings readings;
        for (std::size_t order = 0; order < days.size() && valid_ && rest_.empty(); ++order) {
            if (const calendar_day day = days[order])
                readings[order] = 86400.0 * day->time_since_epoch().count() + seconds_;
        }
        return readings;
    }

private:
    calendar_days date() {
        if (const int month = take_name(month_names)) return in_every_order(after_month(month));
        const date_field first = field(4);
        if (first.digits == 4) return in_every_order(after_year(first));

        skip_ordinal_suffix();
        const std::string_view mark = rest_.substr(0, 1);
        skip_all("-/. ");
        if (const int month = take_name(month_names)) {
            skip_all("-/., ");
            return in_every_order(day_of(field(4), month, first.value));
        }
        const int second = number(1, 2, 31);
        valid_ = valid_ && mark != " " && skip(mark);
        const date_field third = field(4);
        return {day_of(first, second, third.value), day_of(third, second, first.value),
                day_of(third, first.value, second)};
    }

    /// As in `March 31, 2024`, or `Mar 31 14:05:00 +0000 2024`.
    calendar_day after_month(int month) {
        skip_all("-/. ");
        const int day = number(1, 2, 31);
        skip_ordinal_suffix();
        skip_all("-/, ");
        if (rest_.substr(0, 3).find(':') != std::string_view::npos) {
            time_of_day();
            skip_all(" ");
        }
        return day_of(field(4), month, day);
    }

    calendar_day after_year(date_field year) {
        const std::string_view mark = at_digit() || at_letter() ? "" : rest_.substr(0, 1);
        valid_ = valid_ && (mark.empty() || skip("-/. "));
        if (skip("W")) {
            const int week = number(2, 2, 53);
            skip(mark);
            return week_day(chrono::year(year.value), week, number(1, 1, 7));
        }
        if (rest_.substr(0, 4).find_first_not_of("0123456789") == 3 ||
            (rest_.size() == 3 && std::ranges::all_of(rest_, is_digit))) {
            return ordinal_day(chrono::year(year.value), number(3, 3, 366));
        }
        // Marks between the parts allow single digits, as spreadsheets write them.
        const std::size_t fewest = mark.empty() ? 2 : 1;
        const int month = at_letter() ? take_name(month_names) : number(fewest, 2, 12);
        valid_ = valid_ && (mark.empty() || skip(mark));
        const int day = number(fewest, 2, 31);
        valid_ = valid_ && (mark.empty() || !at_digit());
        return day_of(year, month, day);
    }

    void time_of_day() {
        has_clock_ = true;
        seconds_ = clock();
        if (!take_phrase("\u202F")) skip_all(" ");  // ICU puts a narrow space before AM and PM
        if (const bool morning = take_phrase("am"); morning || take_phrase("pm")) {
            constexpr double half_day = 12 * 3600;
            valid_ = valid_ && seconds_ < half_day + 3600;
            if (seconds_ >= half_day) seconds_ -= half_day;
            if (!morning) seconds_ += half_day;
            skip_all(" ");
        }
        if (skip("Zz")) return;
        if (!take_phrase("utc")) take_phrase("gmt");
        if (skip("+")) {
            seconds_ -= clock();
        } else if (skip("-")) {
            seconds_ += clock();
        }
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

    [[nodiscard]] bool at_digit() const { return !rest_.empty() && is_digit(rest_.front()); }
    [[nodiscard]] bool at_letter() const { return !rest_.empty() && is_letter(rest_.front()); }

    bool skip(std::string_view marks) {
        if (rest_.empty() || std::ranges::find(marks, rest_.front()) == marks.end()) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void skip_all(std::string_view marks) {
        while (skip(marks)) {
        }
    }

    void skip_ordinal_suffix() {
        for (const std::string_view suffix : {"st", "nd", "rd", "th"}) {
            if (at_letter() && take_phrase(suffix)) return;
        }
    }

    /// Takes `phrase`, in either case, if it comes next.
    bool take_phrase(std::string_view phrase) {
        const auto same = [](char given, char lower) {
            return (is_letter(given) ? given | 0x20 : given) == lower;
        };
        if (!std::ranges::equal(rest_.substr(0, phrase.size()), phrase, same)) return false;
        rest_.remove_prefix(phrase.size());
        return true;
    }

    /// Takes one of `names`, or three or more of its first letters, and gives its place from 1.
    /// Gives 0 if none comes next.
    int take_name(std::span<const std::string_view> names) {
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
        for (std::size_t name = 0; name < names.size() && length >= 3; ++name) {
            if (length <= names[name].size() && take_phrase(names[name].substr(0, length)))
                return static_cast<int>(name + 1);
        }
        return 0;
    }

    date_field field(std::size_t most_digits) {
        date_field found;
        for (; found.digits < most_digits && at_digit(); ++found.digits, rest_.remove_prefix(1)) {
            found.value = 10 * found.value + (rest_.front() - '0');
        }
        return found;
    }

    int number(std::size_t fewest_digits, std::size_t most_digits, int largest) {
        const date_field found = field(most_digits);
        valid_ = valid_ && found.digits >= fewest_digits && found.value <= largest;
        return found.value;
    }

    std::string_view rest_;
    bool valid_ = true;
    bool has_clock_ = false;
    /// From midnight in UTC.
    double seconds_ = 0;
};

}  // namespace

date_readings parse_date(std::string_view text) {
    return date_scanner(text).read();
}

}  // namespace circlet::detail

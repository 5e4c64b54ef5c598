#include "io/read/cascades/time_reader.hpp"

#include <algorithm>
#include <cmath>

#include "io/read/cascades/dates.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// As in `20240331` or `20240331140500`. Seconds since 1970 have 10 digits, and milliseconds 13.
bool may_be_basic_date(std::string_view number) {
    return (number.size() == 8 || number.size() == 12 || number.size() == 14) &&
           (number.starts_with("19") || number.starts_with("20")) &&
           std::ranges::all_of(number, is_digit);
}

}  // namespace

void time_reader::add(index_type cascade, index_type member, std::string_view text,
                      std::optional<double> number, std::size_t line) {
    if (number && !std::isfinite(*number)) refuse("time {} is not finite", in_quotes(text));
    if (number && possible_ == 1U << as_number)
        return reading_.cascades.add_adoption(cascade, member, *number);

    const date_readings dates =
        !number || may_be_basic_date(text) ? parse_date(text) : date_readings();
    const std::array readings{dates[year_first], dates[day_first], dates[month_first], number};
    waiting_adoption adoption{cascade, member, {}};
    reading_set fitting;
    for (std::size_t way = 0; way < readings.size(); ++way) {
        fitting[way] = readings[way].has_value();
        adoption.times[way] = readings[way].value_or(0);
    }
    narrow_to(fitting, text);

    if (const std::optional<double> time = agreed_time(adoption))
        return reading_.cascades.add_adoption(cascade, member, *time);
    if (waiting_.empty()) {
        first_waiting_ = text;
        first_waiting_line_ = line;
    }
    waiting_.push_back(adoption);
}

void time_reader::narrow_to(reading_set fitting, std::string_view text) {
    if ((possible_ & fitting) == possible_) return;
    if (fitting.none()) {
        refuse(
            "time {} is neither a number nor a date; write it as in 2024-03-31 or "
            "2024-03-31T14:05:00Z",
            in_quotes(text));
    }
    if ((possible_ & fitting).none()) {
        if (fitting[as_number] != possible_[as_number]) {
            refuse("time {} is a {}, but {} before it is not; use only numbers or only dates",
                   in_quotes(text), fitting[as_number] ? "number" : "date", in_quotes(decisive_));
        }
        refuse("dates {} and {} have day and month in different orders; write dates as YYYY-MM-DD",
               in_quotes(decisive_), in_quotes(text));
    }
    possible_ &= fitting;
    decisive_ = text;
}

std::optional<double> time_reader::agreed_time(const waiting_adoption& adoption) const {
    std::optional<double> time;
    for (std::size_t way = 0; way < possible_.size(); ++way) {
        if (!possible_[way]) continue;
        if (time && *time != adoption.times[way]) return std::nullopt;
        time = adoption.times[way];
    }
    return time;
}

void time_reader::finish() {
    if (decisive_.empty() && waiting_.empty()) return;
    // Numbers would hardly all be valid dates by chance.
    const bool may_be_numbers = possible_[as_number];
    const bool dated = possible_ != 1U << as_number;
    possible_[as_number] = !dated;
    if (reading_.dated.value_or(dated) != dated) {
        throw located_error(file_.text.place(0),
                            compose("its times are {}, but those of an earlier file are not; use "
                                    "only numbers or only dates",
                                    dated ? "dates" : "numbers"));
    }
    reading_.dated = dated;

    for (const waiting_adoption& adoption : waiting_) {
        const std::optional<double> time = agreed_time(adoption);
        if (!time) {
            throw located_error(file_.text.place(first_waiting_line_),
                                compose("date {} is ambiguous, and no other date settles the order "
                                        "of its parts; write dates as YYYY-MM-DD",
                                        in_quotes(first_waiting_)));
        }
        reading_.cascades.add_adoption(adoption.cascade, adoption.member, *time);
    }
    if (dated && !waiting_.empty()) mention_reading(may_be_numbers);
}

void time_reader::mention_reading(bool may_be_numbers) const {
    if (may_be_numbers) {
        file_.notify(file_.text.place(first_waiting_line_),
                     compose("times such as {0} are read as dates; write {0}.0 for a number",
                             first_waiting_));
    } else if (possible_.count() == 1) {
        const std::string_view first = possible_[day_first] ? "day" : "month";
        file_.notify(file_.text.place(0),
                     compose("dates are read with the {} first, as {} must be",
                             possible_[year_first] ? "year" : first, in_quotes(decisive_)));
    }
}

}  // namespace circlet::detail

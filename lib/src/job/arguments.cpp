#include "job/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include <circlet/detail/wording.hpp>
#include <circlet/error.hpp>

#include "support/compose.hpp"

namespace circlet::detail::jobs {
namespace {

[[noreturn]] void refuse_value(std::string_view name, std::string_view value,
                               std::string_view wanted) {
    throw option_error(
        compose("{} takes {}, not \"{}\"", setting{std::string(name)}, wanted, value));
}

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
    Number number{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

double parse_number(std::string_view name, std::string_view text, const number_range& range) {
    const double number = parse_whole<double>(text).value_or(NAN);
    if (number >= range.least && number <= range.most) return number;
    refuse_value(name, text, range.wording);
}

/// The power of 1024 that a unit such as `M`, `mb` or `MiB` stands for.
std::optional<int> unit_power(std::string unit) {
    for (char& letter : unit) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    if (unit.empty() || unit == "b") return 0;
    const std::size_t index = std::string_view("kmgt").find(unit.front());
    const std::string rest = unit.substr(1);
    if (index == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "ib")) {
        return std::nullopt;
    }
    return static_cast<int>(index) + 1;
}

std::string summary_key(std::string_view name) {
    return fmt::format("options/{}", name);
}

}  // namespace

bool arguments::has(std::string_view name) const {
    return !typed(name).empty() || find_input(name) != nullptr;
}

std::string_view arguments::typed(std::string_view name) const {
    const auto found = request_.settings.find(name);
    return found == request_.settings.end() ? std::string_view() : found->second.text();
}

job_input* arguments::input(std::string_view name) const {
    asked_.emplace(name);
    if (!typed(name).empty()) refuse({name}, "is an input, not a setting");
    job_input* const given = find_input(name);
    if (const auto* const paths = std::get_if<input_paths>(given)) {
        std::size_t index = 0;
        for (const std::filesystem::path& path : *paths) {
            record(fmt::format("{}/{}", name.empty() ? "inputs" : name, index++), path.native());
        }
    }
    return given;
}

bool arguments::flag(std::string_view name) const {
    const bool on = ask(name);
    if (on && typed(name) != "true") refuse_value(name, typed(name), "true or false");
    record_.set_flag(summary_key(name), on);
    return on;
}

std::string_view arguments::text(std::string_view name, std::string_view fallback) const {
    const std::string_view value = ask(name) ? typed(name) : fallback;
    if (!value.empty()) record(name, value);
    return value;
}

double arguments::number(std::string_view name, double fallback, const number_range& range) const {
    const double value = ask(name) ? parse_number(name, typed(name), range) : fallback;
    record(name, value);
    return value;
}

std::vector<double> arguments::numbers(std::string_view name, std::vector<double> fallback,
                                       const number_range& range) const {
    std::vector<double> values = ask(name) ? std::vector<double>() : std::move(fallback);
    const std::string_view list = typed(name);
    for (std::size_t start = 0; has(name) && start <= list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        values.push_back(parse_number(name, list.substr(start, end - start), range));
        start = end + 1;
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
        record(fmt::format("{}/{}", name, index), values[index]);
    }
    return values;
}

std::uint64_t arguments::count(std::string_view name, std::uint64_t fallback, std::uint64_t least,
                               std::uint64_t most) const {
    const auto value = ask(name) ? parse_whole<std::uint64_t>(typed(name)) : fallback;
    if (!value || (has(name) && (*value < least || *value > most))) {
        refuse_value(name, typed(name),
                     most == std::numeric_limits<std::uint64_t>::max()
                         ? fmt::format("a whole number of {} or more", least)
                         : fmt::format("a whole number from {} to {}", least, most));
    }
    record(name, *value);
    return *value;
}

std::size_t arguments::bytes(std::string_view name) const {
    if (!ask(name)) return 0;
    const std::string_view size = typed(name);
    const std::size_t digits = std::min(size.find_first_not_of("0123456789."), size.size());
    const auto amount = parse_whole<double>(size.substr(0, digits));
    const auto power = unit_power(std::string(size.substr(digits)));
    const double value = amount && power ? std::ldexp(*amount, 10 * *power) : 0.0;
    const bool unit_forgotten = digits == size.size() && value < 0x1p20;
    if (value < 1 || value > 0x1p62 || unit_forgotten) {
        refuse_value(name, size, "a size such as 256M or 2G");
    }
    record(name, static_cast<std::size_t>(value));
    return static_cast<std::size_t>(value);
}

double arguments::duration(std::string_view name) const {
    if (!ask(name)) return 0.0;
    constexpr std::array unit_seconds{1, 60, 3600, 86400, 7 * 86400};
    const std::string_view time = typed(name);
    const std::size_t unit = std::string_view("smhdw").find(time.back());
    const double value = unit == std::string_view::npos
                             ? parse_whole<double>(time).value_or(0)
                             : parse_whole<double>(time.substr(0, time.size() - 1)).value_or(0) *
                                   unit_seconds.at(unit);
    if (!std::isfinite(value) || value <= 0) {
        refuse_value(name, time, "a time above 0, such as 2.5, 90s, 30m, 12h, 180d or 4w");
    }
    record(name, value);
    return value;
}

std::size_t arguments::choose(std::string_view name,
                              std::span<const std::string_view> words) const {
    const std::string_view word = text(name, words.front());
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) refuse_value(name, word, listed(words, "or"));
    return static_cast<std::size_t>(found - words.begin());
}

void arguments::refuse(std::initializer_list<std::string_view> names, const message& reason) const {
    for (const std::string_view name : names) {
        if (has(name)) throw option_error(compose("{} {}", setting{std::string(name)}, reason));
    }
}

void arguments::refuse_without(std::initializer_list<std::string_view> names,
                               setting needed) const {
    refuse(names, message("has no effect without ") + std::move(needed));
}

void arguments::refuse_the_rest() const {
    const auto check = [&](std::string_view name) {
        if (asked_.contains(name)) return;
        const std::vector<std::string_view> known(asked_.begin(), asked_.end());
        const std::optional<std::string_view> meant = closest(name, known);
        refuse({name}, meant ? compose("does not apply here; did you mean {}?",
                                       setting{std::string(*meant)})
                             : "does not apply here");
    };
    for (const auto& entry : request_.settings) check(entry.first);
    for (const auto& entry : request_.other_inputs) check(entry.first);
}

bool arguments::ask(std::string_view name) const {
    asked_.emplace(name);
    if (find_input(name) != nullptr) refuse({name}, "is a setting, not an input");
    return has(name);
}

job_input* arguments::find_input(std::string_view name) const {
    job_input* given = &request_.input;
    if (!name.empty()) {
        const auto found = request_.other_inputs.find(name);
        if (found == request_.other_inputs.end()) return nullptr;
        given = &found->second;
    }
    const auto* const paths = std::get_if<input_paths>(given);
    const bool is_empty = paths != nullptr ? paths->begin() == paths->end()
                                           : std::holds_alternative<std::monostate>(*given);
    return is_empty ? nullptr : given;
}

void arguments::record(std::string_view name, const cell& value) const {
    record_.set(summary_key(name), value);
}

}  // namespace circlet::detail::jobs

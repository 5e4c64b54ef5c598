#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frame/command_line.hpp"
#include "frame/summary.hpp"

namespace circlet::app {

/// The numbers that an option takes.
struct number_range {
    double least;
    double most;
    std::string_view wording;
};

inline constexpr number_range zero_or_more{0, std::numeric_limits<double>::max(),
                                           "a number of 0 or more"};
inline constexpr number_range above_zero{std::numeric_limits<double>::min(), zero_or_more.most,
                                         "a number above 0"};
inline constexpr number_range zero_to_one{0, 1, "a number from 0 to 1"};

/// A command line's values, by type. Each value that is asked for goes into the summary's
/// `options`, whether given or by default; a wrong one is an `option_error`.
class arguments {
public:
    arguments(const command_line& line, summary& record) : line_(line), record_(record) {}

    [[nodiscard]] bool has(std::string_view name) const { return line_.values.contains(name); }
    /// The value as typed, which is not recorded; empty if the option was not given.
    [[nodiscard]] std::string_view typed(std::string_view name) const;

    [[nodiscard]] const std::vector<std::string>& operands() const;
    /// The values of an input; none if it was not given.
    [[nodiscard]] std::vector<std::string> paths(std::string_view name) const;

    [[nodiscard]] bool flag(std::string_view name) const;
    [[nodiscard]] std::string_view text(std::string_view name,
                                        std::string_view fallback = {}) const;
    [[nodiscard]] double number(std::string_view name, double fallback,
                                const number_range& range = zero_or_more) const;
    /// Separated by commas.
    [[nodiscard]] std::vector<double> numbers(std::string_view name, std::vector<double> fallback,
                                              const number_range& range = zero_or_more) const;
    [[nodiscard]] std::uint64_t count(
        std::string_view name, std::uint64_t fallback, std::uint64_t least = 0,
        std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
    /// A size such as `256M` or `1.5G`; 0 if it was not given.
    [[nodiscard]] std::size_t bytes(std::string_view name) const;
    /// A number, or seconds if it has a unit, as `12h` or `180d`; 0 if it was not given.
    [[nodiscard]] double duration(std::string_view name) const;

    /// The index of the word given. The first is the default.
    [[nodiscard]] std::size_t choose(std::string_view name,
                                     std::span<const std::string_view> words) const;
    /// The value that goes with the word given.
    template <class Value>
    [[nodiscard]] Value choice(
        std::string_view name,
        std::initializer_list<std::pair<std::string_view, Value>> choices) const {
        std::vector<std::string_view> words;
        for (const auto& each : choices) words.push_back(each.first);
        return std::data(choices)[choose(name, words)].second;
    }

    /// If any of `names` was given, fails with "--NAME `reason`".
    void refuse(std::initializer_list<std::string_view> names, std::string_view reason) const;

private:
    void record(std::string_view name, const cell& value) const;

    const command_line& line_;
    summary& record_;
};

}  // namespace circlet::app

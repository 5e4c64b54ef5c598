#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <circlet/job_log.hpp>
#include <circlet/job_request.hpp>

namespace circlet::detail::jobs {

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

/// A request's settings, by type. Each value that is asked for goes into the summary's `options`,
/// whether given or by default; a wrong one is an `option_error`.
class arguments {
public:
    arguments(job_request& request, summary& record) : request_(request), record_(record) {}

    /// Whether a setting or an input of this name was given. The main input has the empty name.
    [[nodiscard]] bool has(std::string_view name) const;
    /// The value as given, which does not count as asking for it; empty if there is none.
    [[nodiscard]] std::string_view typed(std::string_view name) const;

    [[nodiscard]] bool was_asked(std::string_view name) const { return asked_.contains(name); }

    /// Null if it was not given.
    [[nodiscard]] job_input* input(std::string_view name) const;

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

    /// If any of `names` was given, fails with that name followed by `reason`.
    void refuse(std::initializer_list<std::string_view> names, const message& reason) const;
    /// The same, for settings that have no effect without the one that is `needed`.
    void refuse_without(std::initializer_list<std::string_view> names, setting needed) const;
    /// Fails if anything was given that has not been asked for, so that nothing is ignored.
    void refuse_the_rest() const;

private:
    /// `has` for a setting, noting that it was asked for.
    [[nodiscard]] bool ask(std::string_view name) const;
    [[nodiscard]] job_input* find_input(std::string_view name) const;
    void record(std::string_view name, const cell& value) const;

    job_request& request_;
    summary& record_;
    mutable std::set<std::string, std::less<>> asked_;
};

}  // namespace circlet::detail::jobs

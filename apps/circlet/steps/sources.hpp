#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/read.hpp>

#include "frame/job.hpp"
#include "frame/wording.hpp"

namespace circlet::app {

/// Paths, and how to read them.
struct source {
    std::vector<std::string> paths{};
    read_options reading{};
    /// What the names of its `format` and `columns` options start with, such as `graph-`.
    std::string prefix{};

    /// Returns `reader(paths, reading)`. What it passes over is noted, and advice in an error names
    /// this source's own options.
    template <class Reader>
    auto read(job& work, const Reader& reader) const {
        const job::phase reading_time = work.begin("read");
        try {
            return reader(paths, reporting_to(work));
        } catch (const input_error& failure) {
            throw input_error(with_own_options(with_flags(failure.cause())));
        } catch (const option_error& failure) {
            throw option_error(with_own_options(with_flags(failure.cause())));
        }
    }

    [[nodiscard]] read_options reporting_to(job& work) const;
    [[nodiscard]] std::string with_own_options(std::string message) const;
};

inline constexpr option format_option{
    "format", "NAME",
    "circles, groups, table or hif; for cascades, table or netinf (default: by the file's name or "
    "header)"};
inline constexpr option columns_option{
    "columns", "LIST",
    "what a table's columns hold: in order, as circle,-,member, or by heading, as "
    "member=Pupil,circle=Choir"};
inline constexpr option repeats_option{
    "repeats", "RULE",
    "once or sum: what a pair weighs that a graph with no weights lists again (default: once)"};

/// The command's main input, which `--format` and `--columns` describe, after `prefix`.
[[nodiscard]] source ask_source(const job& work, std::vector<std::string> paths,
                                const std::string& prefix = {});

/// The input that `--NAME` gives, which `--NAME-format` and `--NAME-columns` describe. It has no
/// paths if the option was not given.
[[nodiscard]] source ask_side_source(const job& work, std::string_view name);

[[nodiscard]] repeats ask_repeats(const job& work);

/// `--graph`, with `help` as its description, and the options that say how to read it.
[[nodiscard]] option_group graph_options(std::string_view help);
[[nodiscard]] source ask_graph(const job& work);

/// Reads any graph; or, to drop the egos, the `.edges` files of ego networks.
[[nodiscard]] named_graph read_graph_source(job& work, const source& graph, bool drop_egos = false);

/// Throws `input_error` if the ids of two inputs are 0 to n - 1 and 1 to n, which would pair nearly
/// every member with the next one's label.
void refuse_off_by_one(const name_table& first, std::string_view first_is, const name_table& second,
                       std::string_view second_is);

}  // namespace circlet::app

#pragma once

#include <string_view>

#include "frame/command.hpp"

/// \file
/// The options that several commands share. The library gives each its meaning, by its name.

namespace circlet::app {

inline constexpr option format_option{"format", "NAME",
                                      "circles, groups, table, matrix, columns, hif, gmt, vcard, "
                                      "mtx, pajek or konect; for cascades, table or netinf "
                                      "(default: by the file's name or "
                                      "header)"};
inline constexpr option columns_option{
    "columns", "LIST",
    "what a table's columns hold: in order, as circle,-,member, or by heading, as "
    "member=Pupil,circle=Choir,weight=Hours; circle may come more than once"};
inline constexpr option sheet_option{
    "sheet", "NAME", "a workbook's sheet, by name or number (default: the one that suits)"};
inline constexpr option missing_option{"missing", "LIST",
                                       "ids and names that stand for none, such as N/A,None"};
inline constexpr option spellings_option{
    "merge-spellings", "", "take ids or names that differ only in case or spaces for one"};
inline constexpr option repeats_option{
    "repeats", "RULE",
    "once or sum: what a pair weighs that a graph with no weights lists again (default: once)"};
inline constexpr option directed_option{
    "directed", "", "keep the direction of the ties, and use Leicht and Newman's modularity"};

[[nodiscard]] option_group circle_options();
[[nodiscard]] option_group cascade_input_options();
/// `--graph`, with `help` as its description, and the options that say how to read it.
[[nodiscard]] option_group graph_options(std::string_view help);
/// `graph_options`, and `--directed`.
[[nodiscard]] option_group directed_graph_options(std::string_view help);
/// `graph_options`, and `--mix`.
[[nodiscard]] option_group mixing_options();
[[nodiscard]] option_group search_options();
/// `search_options`, with `--resolution auto`, a start, fixed members, sizes and `--confidence`.
[[nodiscard]] option_group clustering_options();
[[nodiscard]] option_group member_column_options();

}  // namespace circlet::app

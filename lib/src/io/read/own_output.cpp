#include "io/read/own_output.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "io/read/shape/table_sample.hpp"
#include "io/read/text/numbers.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

// Tables are listed with tabs, and also stand for their forms with commas.
constexpr std::array<std::string_view, 1> partition_header{"member\tcommunity"};
constexpr std::array<std::string_view, 1> edge_header{"source\ttarget\tweight\n"};
constexpr auto json_starts = std::to_array<std::string_view>(
    {"{\"members\":[", "{\"edges\":[\n{\"source\"", "{\"edges\":[\n]}"});
constexpr auto figure_starts = std::to_array<std::string_view>(
    {"community\tsize", "theta\tresolution\t", "from\tto\tedges\n", "figure\tinduced\t",
     "{\"communities\":[\n", "{\"rows\":[\n", "{\"bins\":[\n", "{\"figures\":[\n",
     "{\n  \"version\"", "<!DOCTYPE html>", "<!doctype html>", "<svg "});

bool starts_with_any(std::string_view lines, std::span<const std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) {
        const auto same = [](char wanted, char byte) {
            return byte == wanted || (wanted == '\t' && byte == ',');
        };
        return std::ranges::equal(start, lines.substr(0, start.size()), same);
    });
}

/// Whether rows that are sorted by source list each member's most similar members, the best first.
bool are_nearest_neighbours(std::span<const sampled_row> rows) {
    const auto source = [](const sampled_row& edge) { return edge[0]; };
    const auto rises = [](const sampled_row& edge, const sampled_row& next) {
        return edge[0] == next[0] && parse_number(edge[2]) < parse_number(next[2]);
    };
    const auto has_own_rows = [&](const sampled_row& edge) {
        return edge[1] != edge[0] &&
               (edge[1] > rows.back()[0] || std::ranges::binary_search(rows, edge[1], {}, source));
    };
    return std::ranges::adjacent_find(rows, rises) == rows.end() &&
           std::ranges::all_of(rows, has_own_rows);
}

/// The whole rows under either header, whose first heading has six letters.
std::vector<sampled_row> rows_under_header(std::string_view lines) {
    const char separator = lines[edge_header[0].find('\t')];
    const std::size_t start = lines.find('\n') + 1;
    return first_rows(lines.substr(start, lines.rfind('\n') + 1 - start),
                      {separator, comments::none, separator == ','}, 200);
}

bool holds_whole_numbers(std::span<const sampled_row> rows, std::size_t column) {
    return std::ranges::all_of(rows, [&](const sampled_row& each) {
        return std::ranges::all_of(each[column], [](char byte) { return is_digit(byte); });
    });
}

/// Other programs head edges `source,target,weight` too. But circlet lists sources in the order of
/// their bytes, each with its larger neighbours or with its nearest ones.
own_output own_edges_of(std::span<const sampled_row> rows) {
    const auto ascends = [](const sampled_row& edge) { return edge[0] < edge[1]; };
    if (!std::ranges::is_sorted(rows, {}, [](const sampled_row& edge) { return edge[0]; }) ||
        !(std::ranges::all_of(rows, ascends) || are_nearest_neighbours(rows)))
        return own_output::none;
    return holds_whole_numbers(rows, 2) ? own_output::whole_edges : own_output::table;
}

bool is_own_graphml(std::string_view lines) {
    return lines.starts_with(
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml "
               "xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n<key id=\"") &&
           lines.find(
               "\n<key id=\"w\" for=\"edge\" attr.name=\"weight\" "
               "attr.type=\"double\"/>\n<graph ") != std::string_view::npos;
}

}  // namespace

bool has_own_edge_header(std::string_view lines) {
    return starts_with_any(lines, edge_header);
}

own_output own_output_of(std::string_view lines) {
    if (starts_with_any(lines, figure_starts)) return own_output::figures;
    if (starts_with_any(lines, json_starts) || is_own_graphml(lines)) return own_output::document;
    if (has_own_edge_header(lines)) return own_edges_of(rows_under_header(lines));
    const bool is_partition = starts_with_any(lines, partition_header) &&
                              holds_whole_numbers(rows_under_header(lines), 1);
    return is_partition ? own_output::table : own_output::none;
}

}  // namespace circlet::detail

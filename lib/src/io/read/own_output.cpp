#include "io/read/own_output.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "io/read/shape/table_sample.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

// Tables are listed with tabs, and also stand for their forms with commas.
constexpr auto data_starts = std::to_array<std::string_view>(
    {"member\tcommunity", "{\"members\":[", "{\"edges\":[\n{\"source\"", "{\"edges\":[\n]}"});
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

/// Other programs head edges `source,target,weight` too. But circlet lists sources in the order of
/// their bytes, each with its larger neighbours or with its nearest ones.
bool are_own_edges(std::string_view lines) {
    constexpr std::array<std::string_view, 1> header{"source\ttarget\tweight\n"};
    if (!starts_with_any(lines, header)) return false;
    const char separator = lines[header[0].find('\t')];
    const std::vector<sampled_row> rows = first_rows(
        lines.substr(header[0].size()), {separator, comments::none, separator == ','}, 200);
    const auto ascends = [](const sampled_row& edge) { return edge[0] < edge[1]; };
    return std::ranges::is_sorted(rows, {}, [](const sampled_row& edge) { return edge[0]; }) &&
           (std::ranges::all_of(rows, ascends) || are_nearest_neighbours(rows));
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

own_output own_output_of(std::string_view lines) {
    if (starts_with_any(lines, figure_starts)) return own_output::figures;
    const bool data =
        starts_with_any(lines, data_starts) || are_own_edges(lines) || is_own_graphml(lines);
    return data ? own_output::data : own_output::none;
}

}  // namespace circlet::detail

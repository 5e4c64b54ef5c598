#include "io/read/own_output.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "io/read/shape/table_sample.hpp"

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

/// Other programs head edges `source,target,weight` too. But circlet lists each pair with the
/// smaller id first, in the order of those ids' bytes.
bool are_own_edges(std::string_view lines) {
    constexpr std::array<std::string_view, 1> header{"source\ttarget\tweight\n"};
    if (!starts_with_any(lines, header)) return false;
    const char separator = lines[header[0].find('\t')];
    const std::vector<sampled_row> rows = first_rows(
        lines.substr(header[0].size()), {separator, comments::none, separator == ','}, 200);
    return std::ranges::all_of(rows, [](const sampled_row& edge) { return edge[0] < edge[1]; }) &&
           std::ranges::is_sorted(rows, {}, [](const sampled_row& edge) { return edge[0]; });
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

#include "io/read/shape/table_top.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>

#include "io/read/file_format.hpp"
#include "io/read/limits.hpp"
#include "io/read/rows/cell_values.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t rows_searched = 60;

/// How many of `rows` share the commonest number of cells, other than 1.
std::size_t count_regular(std::span<const sampled_row> rows) {
    std::map<std::size_t, std::size_t> by_width;
    std::size_t most = 0;
    for (const sampled_row& each : rows) {
        if (each.cells.size() > 1) most = std::max(most, ++by_width[each.cells.size()]);
    }
    return most;
}

/// The separator that gives the most regular rows. Blanks count only if no other divides half.
char likeliest_separator(std::string_view lines) {
    char best = '\t';
    std::size_t most = 0;
    for (const char separator : {'\t', ';', ',', ' '}) {
        if (lines.substr(0, max_quoted_row).find(separator) == std::string_view::npos) continue;
        const std::size_t regular =
            count_regular(first_rows(lines, {separator, comments::spaced}, rows_searched));
        if (regular > (separator == ' ' ? 2 * most + 1 : most)) {
            best = separator;
            most = regular;
        }
    }
    return best;
}

bool has_heading_words(const sampled_row& first) {
    const std::size_t width = first.filled_width();
    return is_index_heading(first[0]) || is_known_heading(first[0]) ||
           are_default_headings(std::span(first.cells).first(width));
}

/// The first row that is as full as nearly all below it; titles are shorter. But a row of headings
/// just after it is preferred, since a title may be as wide as a narrow table.
std::size_t find_first_full_row(std::span<const sampled_row> rows) {
    std::vector<std::size_t> widths(rows.size());
    std::ranges::transform(rows, widths.begin(), &sampled_row::filled_width);
    std::vector<std::size_t> sorted = widths;
    std::ranges::sort(sorted);
    const std::size_t full = sorted[sorted.size() * 9 / 10];
    const auto first = static_cast<std::size_t>(
        std::ranges::find_if(widths, [&](std::size_t width) { return width >= full; }) -
        widths.begin());
    for (std::size_t next = first; next < std::min(first + 3, rows.size()); ++next) {
        // Below a first row, `0,1` is data.
        const bool is_data = next > first && (rows[next][0].empty() || rows[next][0] == "0");
        if (widths[next] >= full && !is_data && has_heading_words(rows[next])) return next;
    }
    return first;
}

/// Whether the row before the first full one is a header that has no heading for row names.
bool is_short_header(const sampled_row& above, std::span<const sampled_row> rows) {
    if (above.cells.size() + 1 != rows[0].cells.size() || has_heading_words(rows[0])) return false;
    if (above.cells.size() == 1 && above[0] != "x" && !has_heading_words(above)) return false;
    const bool above_marks = above.filled_width() == above.cells.size() && above.cells.size() > 2 &&
                             std::ranges::none_of(above.cells, is_mark_like) &&
                             std::ranges::all_of(std::span(rows[0].cells).subspan(1), is_mark_like);
    return above_marks || lacks_index_heading(above, rows);
}

/// Headings such as `u,v` could be ids, so they count only above numbers. A third heading of
/// `weight` settles it for any two.
bool is_short_edge_header(const table_top& top) {
    constexpr auto usual =
        std::to_array<std::string_view>({"u v", "i j", "head tail", "start end"});
    const std::span<const std::string> names = top.named_headings();
    if (names.size() == 3)
        return edge_table.roles[2].rank_of(names[2]) && !is_number_like(names[0]);
    return names.size() == 2 && !top.body.rows().empty() && is_all_digits(top.body.rows()[0][0]) &&
           is_all_digits(top.body.rows()[0][1]) &&
           std::ranges::count(usual, lower_case(fmt::format("{} {}", names[0], names[1]))) > 0;
}

/// `0,1` and `v1,v2` may well be data, so they are headings only if no row has them as ids.
bool has_default_headings(const table_top& top) {
    const std::span<const std::string> names = top.named_headings();
    if (!are_default_headings(names) || top.body.rows().empty()) return false;
    if (top.has_index()) return true;
    if (names[0] != "0") return !top.body.holds_any(names);
    return std::ranges::none_of(top.body.rows(),
                                [](const sampled_row& each) { return is_all_digits(each[0]); });
}

}  // namespace

dialect dialect_under(const header_row& header, const input_file& file) {
    return {header.separator, header.separator == ' ' ? comments::spaced : comments::one_cell,
            has_suffix(file.name, ".csv"), header.quoted};
}

bool lacks_index_heading(const sampled_row& header, std::span<const sampled_row> rows) {
    std::unordered_set<std::string_view> names;
    bool ascending = true;
    bool last_is_empty = true;
    std::pair<std::size_t, std::string_view> previous;
    for (const sampled_row& each : rows) {
        if (each.cells.size() != header.cells.size() + 1 || !names.insert(each[0]).second)
            return false;
        const std::pair number(each[0].size(), each[0]);
        ascending = ascending && is_all_digits(each[0]) && std::exchange(previous, number) < number;
        last_is_empty = last_is_empty && each.cells.back().empty();
    }
    if (rows.empty()) return false;
    // Rows that end in a separator are one cell longer too.
    if (last_is_empty)
        return header.quoted && ascending && rows[0].quoted && header.cells.size() > 2;
    return header.quoted ? rows[0].quoted : ascending && rows.size() > 2;
}

bool table_top::has_index() const {
    return is_index_heading(header.headings[0]) &&
           std::ranges::none_of(body.rows(),
                                [](const sampled_row& each) { return each[0].empty(); });
}

std::span<const std::string> table_top::named_headings() const {
    std::span<const std::string> names = std::span(header.headings).subspan(has_index() ? 1 : 0);
    while (!names.empty() && names.back().empty()) names = names.first(names.size() - 1);
    return names;
}

bool table_top::may_be_header() const {
    const std::span<const std::string> names = named_headings();
    if (names.empty() || body.rows().empty()) return false;
    if (has_default_headings(*this) || has_index()) return true;
    const bool marked = !names[0].empty() && is_comment_mark(names[0][0]);
    return !marked && std::ranges::none_of(names, is_number_like) && !body.holds_any(names);
}

bool table_top::is_evident_header() const {
    if (!may_be_header()) return false;
    if (has_default_headings(*this) || has_index()) return true;
    if (header.separator == ' ') return false;
    const std::span<const std::string> names = named_headings();
    for (std::size_t column = 0; column < names.size(); ++column) {
        const column_content content = body.content(column);
        const bool numeric =
            content == column_content::numbers || content == column_content::counts;
        if (is_known_heading(names[column]) || (numeric && !names[column].empty())) return true;
    }
    return false;
}

std::optional<column_positions> table_top::columns_in_order(const table_kind& kind) const {
    const std::size_t count = named_headings().size();
    const bool made_up = has_default_headings(*this);
    const bool indexed = has_index() && !body.rows().empty();
    // With one column of labels, the row names are the members.
    if (&kind == &partition_table && indexed && count == 1)
        return column_positions{{0, 1, no_column, no_column}};

    const bool of_edges = &kind == &edge_table;
    if (!made_up && !(of_edges && (indexed || is_short_edge_header(*this))) &&
        !(&kind == &partition_table && indexed))
        return std::nullopt;
    if (count < kind.required || count > (of_edges ? 3 : kind.required)) return std::nullopt;
    const std::size_t start = has_index() ? 1 : 0;
    column_positions columns;
    for (std::size_t role = 0; role < kind.required; ++role) columns[role] = start + role;
    if (of_edges && count == 3 && (made_up || edge_table.roles[2].rank_of(named_headings()[2])))
        columns[2] = start + 2;
    return columns;
}

std::optional<table_top> top_of(input_file& file) {
    // The header of a matrix may fill the usual sample alone.
    const std::string_view lines = file.text.peek(max_quoted_row + 4 * file.text.peek(1).size());
    const char separator = file.separator.value_or(likeliest_separator(lines));
    const std::vector<sampled_row> rows =
        first_rows(lines, {separator, comments::spaced}, rows_searched);
    if (rows.empty()) return std::nullopt;

    std::size_t at = find_first_full_row(rows);
    const bool is_short = at > 0 && is_short_header(rows[at - 1], std::span(rows).subspan(at));
    if (is_short) --at;
    header_row header{separator, rows[at].cells, rows[at].quoted, rows[at].bytes, rows[at].lines};
    if (is_short) header.headings.insert(header.headings.begin(), "");
    header.rows_above = static_cast<std::size_t>(std::ranges::count_if(
        std::span(rows).first(at),
        [&](const sampled_row& above) { return above.filled_width() >= rows[at].filled_width(); }));
    table_sample body(lines.substr(header.bytes), dialect_under(header, file), header.headings);
    return table_top{std::move(header), std::move(body)};
}

std::optional<table_top> top_unless_numbers(input_file& file) {
    std::string_view lines = file.text.peek(1024);
    while (!lines.empty() && is_comment_mark(lines[0])) take_line(lines);
    const bool numbers = !lines.empty() && is_digit(lines[0]) && is_numeric(lines);
    return numbers ? std::nullopt : top_of(file);
}

}  // namespace circlet::detail

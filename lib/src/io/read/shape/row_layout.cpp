#include "io/read/shape/row_layout.hpp"

#include <algorithm>

#include "io/read/file_format.hpp"
#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/shape/column_advice.hpp"
#include "io/read/shape/header_search.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

/// Whether the text is digits, `mark` and digits, with any sign.
bool has_fraction(std::string_view text, char mark) {
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::size_t at = text.find(mark);
    return at != std::string_view::npos && is_all_digits(text.substr(0, at)) &&
           is_all_digits(text.substr(at + 1));
}

/// A word above a column of numbers, or a usual heading beside an unusual one, may be a header.
void mention_odd_first_row(input_file& file, const dialect& style) {
    constexpr std::size_t rows_compared = 5;
    const std::string_view lines = file.text.peek(256);
    if (is_numeric(lines)) return;
    const std::vector<sampled_row> rows = first_rows(lines, style, 4 * rows_compared);
    if (rows.size() < 2 || is_numeric(rows[0][0])) return;
    const auto below = std::span(rows).subspan(1);
    const auto is_lone_heading = [&](const std::string& word) {
        return is_known_heading(word) && std::ranges::none_of(below, [&](const sampled_row& each) {
                   return std::ranges::count(each.cells, word) > 0;
               });
    };
    const bool above_numbers =
        rows.size() >= rows_compared &&
        std::ranges::all_of(below, [](const sampled_row& each) { return is_all_digits(each[0]); });
    const bool heads_labels =
        rows[0].filled_width() == 1 && partition_table.roles[1].rank_of(rows[0][0]);
    if (heads_labels || !(above_numbers || std::ranges::any_of(rows[0].cells, is_lone_heading)))
        return;
    file.notify(file.text.place(0),
                compose("the first row, which starts with {}, is read as data; if it is a header, "
                        "remove it, or name its headings with {}",
                        in_quotes(rows[0][0]), setting{"columns"}));
}

row_layout with_decimal_mark(row_layout layout, input_file& file) {
    if (layout.style.separator != ';') return layout;
    try {
        for (row_splitter rows(file.text.peek(max_quoted_row), layout.style);
             !layout.decimal_commas && rows.next();) {
            layout.decimal_commas = std::ranges::any_of(
                rows.cells(), [](auto cell) { return has_fraction(cell, ','); });
        }
    } catch (const input_error&) {
        return layout;  // reading the table will meet the same fault, and can name its line
    }
    return layout;
}

/// A header that has none of the usual words, if the table has one and its columns are clear.
std::optional<found_header> find_wordless_header(const input_file& file, const table_kind& kind,
                                                 const column_choice& choice,
                                                 const table_top& top) {
    std::optional<column_positions> columns;
    if (choice.needs_header()) {
        // The search by words passes over a header that is very long.
        if (top.header.headings.size() > 1) columns = choice.under(top.header.headings);
    } else if (choice.listed()) {
        const bool made_up = are_default_headings(top.named_headings()) ||
                             (top.has_index() && !choice.listed()->holds(0)) ||
                             top.columns_in_order(kind) ||
                             (top.has_index() && is_known_heading(top.header.headings.back()));
        if (made_up && (top.may_be_header() || top.columns_in_order(kind)))
            columns = choice.listed();
    } else if (&kind == &edge_table || &kind == &partition_table ||
               file.options.format == file_format::table) {
        columns = top.columns_in_order(kind);
    }
    if (!columns) return std::nullopt;
    return found_header{top.header, std::move(*columns)};
}

/// Under `Name,Clubs,,` the clubs run on into the columns that have no heading.
void extend_plural_column(row_layout& layout, input_file& file) {
    const std::vector<std::string>& headings = layout.headings;
    std::size_t end = headings.size();
    while (end > 1 && headings[end - 1].empty()) --end;
    if (end == headings.size() || !is_plural(headings[end - 1])) return;
    const table_sample body(file.text.peek(max_quoted_row), layout.style, headings);
    if (body.content(end) == column_content::empty) return;
    for (std::size_t role = 0; role < max_roles; ++role) {
        if (layout.columns[role] != end - 1 || !layout.kind->may_repeat(role)) continue;
        for (std::size_t column = end; column < headings.size(); ++column)
            layout.columns.add(role, column);
        layout.is_wide = true;
        file.notify(file.text.place(0),
                    fmt::format("the columns after {} have no heading, and are read as more of it",
                                in_quotes(headings[end - 1])));
    }
}

}  // namespace

std::optional<double> row_layout::number(std::string_view text) const {
    if (style.separator != ';') return parse_number(text);
    if (decimal_commas && has_fraction(text, '.') && text.size() - text.find('.') == 4 &&
        !text.starts_with('0')) {
        refuse(
            "{} could be a fraction or thousands, since this table has decimal commas; remove "
            "the point, or make it a comma",
            in_quotes(text));
    }
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    return parse_number(pointed);
}

std::size_t row_layout::number_width() const {
    if (!columns.further[0].empty() || !columns.further[1].empty()) return 0;
    std::size_t needed = 0;
    for (const std::size_t column : columns.first) {
        if (column != no_column) needed = std::max(needed, column + 1);
    }
    if (width == no_column) return needed;
    return needed <= width ? width : 0;
}

void row_layout::check_width(row cells) const {
    if (filled_width(cells) > width) {
        refuse(
            "this row has {} cells, where the {} has {}; {} is one too many: put quotes round a "
            "cell that holds the separator",
            filled_width(cells), headings.empty() ? "first" : "header", width,
            in_quotes(cells[filled_width(cells) - 1]));
    }
    for (std::size_t role = 0; role < kind->required; ++role) {
        if (columns[role] >= cells.size() && !is_wide) refuse_empty(cells, role);
    }
}

bool row_layout::is_header(row cells) const {
    // Under the headings `0,1` that pandas makes up, `0,1` is data.
    return !is_all_digits(headings[0]) && std::ranges::equal(cells, headings);
}

void row_layout::refuse_empty(row cells, std::size_t role) const {
    refuse("the row of {} has no {}; fill it in, or remove the row",
           in_quotes(*std::ranges::find_if_not(cells, &std::string_view::empty)),
           kind->roles[role].name);
}

row_layout layout_under(input_file& file, const table_kind& kind, header_row header,
                        column_positions columns) {
    if (header.rows_above > 0) {
        file.notify(file.text.place(file.text.line() + header.lines),
                    "this is the header, and what stands above it is taken for a title");
    }
    file.text.consume(header.bytes, header.lines);
    // Under SNAP's `# From<tab>To`, rows of numbers may mix tabs and spaces.
    const bool marked = is_comment_mark(header.headings[0].c_str()[0]);
    if (marked && header.separator == '\t' && default_dialect(file, false).separator == ' ')
        header.separator = ' ';
    const dialect style = dialect_under(header, file);
    const std::size_t width = header.headings.size();
    row_layout layout{&kind, style, std::move(columns), width, std::move(header.headings)};
    layout.given_columns = file.options.columns;
    layout.is_wide = !layout.columns.further[0].empty() || !layout.columns.further[1].empty();
    return with_decimal_mark(std::move(layout), file);
}

std::optional<row_layout> find_layout(input_file& file, const table_kind& kind,
                                      const std::optional<table_top>& top) {
    const column_choice choice(kind, file.options.columns);
    file.has_columns = true;
    std::optional<found_header> header = find_header(file.text, choice);
    if (!header && top) header = find_wordless_header(file, kind, choice, *top);
    if (header) {
        row_layout layout =
            layout_under(file, kind, std::move(header->row), std::move(header->columns));
        if (choice.listed()) {
            layout.width = no_column;
        } else {
            extend_plural_column(layout, file);
            mention_unread_columns(file, layout);
        }
        return layout;
    }
    if (choice.needs_header()) refuse_named_columns(file, kind);
    if (!choice.listed()) return std::nullopt;
    row_layout layout = default_layout(file, kind);
    layout.columns = *choice.listed();
    layout.width = no_column;
    return layout;
}

row_layout default_layout(input_file& file, const table_kind& kind) {
    row_layout layout{&kind, default_dialect(file, false), {{0, 1, no_column, no_column}}, 0};
    for (const sampled_row& first : first_rows(file.text.peek(max_quoted_row), layout.style, 1))
        layout.width = first.filled_width();
    if (layout.width > 2) layout.columns[2] = 2;
    return with_decimal_mark(layout, file);
}

dialect default_dialect(input_file& file, bool all_rows) {
    // Spreadsheets take this line for a hint, and some write it.
    if (const std::string_view first = file.text.peek(1);
        first.starts_with("sep=") && first.size() <= 7) {
        file.text.consume(first.size(), 1);
    }
    dialect style = dialect_of(file.text.peek(max_quoted_row), all_rows);
    style.separator = file.separator.value_or(style.separator);
    style.guarded = has_suffix(file.name, ".csv");
    mention_odd_first_row(file, style);
    return style;
}

}  // namespace circlet::detail

#include "io/read/row_layout.hpp"

#include <algorithm>

#include "io/read/file_format.hpp"
#include "io/read/header_search.hpp"
#include "io/read/limits.hpp"
#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

bool all_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether the text is digits, `mark` and digits, with any sign.
bool has_fraction(std::string_view text, char mark) {
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::size_t at = text.find(mark);
    return at != std::string_view::npos && all_digits(text.substr(0, at)) &&
           all_digits(text.substr(at + 1));
}

/// Calls `visit` with the first rows, until it returns true or a row is malformed.
template <class Visit>
bool any_first_row(std::string_view lines, const dialect& style, const Visit& visit) {
    try {
        for (row_splitter rows(lines, style); rows.next();) {
            if (visit(rows.cells())) return true;
        }
    } catch (const input_error&) {
        // Reading the table will meet the same fault, and can name its line.
    }
    return false;
}

/// A word above a column of numbers may be a heading that is not one of the usual.
void mention_odd_first_row(input_file& file, const dialect& style) {
    constexpr std::size_t rows_compared = 5;
    std::string word;
    std::size_t rows = 0;
    const bool mixed = any_first_row(file.text.peek(256), style, [&](row cells) {
        if (rows++ > 0) return !all_digits(cells[0]);
        word = cells[0];
        return is_numeric(word);
    });
    if (mixed || rows < rows_compared || partition_table.roles[1].rank_of(word)) return;
    file.notify(file.text.place(0),
                fmt::format("the first row, which starts with {}, is read as data; if it is a "
                            "header, give --columns ROLE=HEADING,...",
                            in_quotes(word)));
}

row_layout with_decimal_mark(row_layout layout, input_file& file) {
    layout.decimal_commas =
        layout.style.separator == ';' &&
        any_first_row(file.text.peek(max_quoted_row), layout.style, [](row cells) {
            return std::ranges::any_of(cells, [](auto cell) { return has_fraction(cell, ','); });
        });
    return layout;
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
    std::size_t needed = 0;
    for (const std::size_t column : columns) {
        if (column != no_column) needed = std::max(needed, column + 1);
    }
    if (width == no_column) return needed;
    return needed <= width ? width : 0;
}

void row_layout::check_width(row cells) const {
    if (filled_width(cells) > width) {
        refuse(
            "this row has {} cells, where the {} has {}; {} is one too many: put quotes round a "
            "cell that holds the separator, or give --columns",
            filled_width(cells), headings.empty() ? "first" : "header", width,
            in_quotes(cells[filled_width(cells) - 1]));
    }
    for (std::size_t role = 0; role < kind->required; ++role) {
        if (columns[role] >= cells.size()) refuse_empty(cells, role);
    }
}

bool row_layout::is_header(row cells) const {
    return std::ranges::equal(cells, headings);
}

void row_layout::refuse_empty(row cells, std::size_t role) const {
    refuse("the row of {} has no {}; fill it in, or remove the row",
           in_quotes(*std::ranges::find_if_not(cells, &std::string_view::empty)),
           kind->roles[role].name);
}

std::optional<row_layout> find_layout(input_file& file, const table_kind& kind) {
    const column_choice choice(kind, file.options.columns);
    file.has_columns = true;
    if (std::optional<header_row> header = find_header(file.text, choice)) {
        if (header->rows_above > 0) {
            file.notify(file.text.place(file.text.line() + header->lines),
                        "this is the header, and what stands above it is taken for a title");
        }
        file.text.consume(header->bytes, header->lines);
        // Under SNAP's `# From<tab>To`, rows of numbers may mix tabs and spaces.
        const bool marked = is_comment_mark(header->headings[0].c_str()[0]);
        if (marked && header->separator == '\t' && default_dialect(file, false).separator == ' ')
            header->separator = ' ';
        const dialect style{header->separator,
                            header->separator == ' ' ? comments::spaced : comments::one_cell,
                            has_suffix(file.name, ".csv")};
        const std::size_t width = choice.listed() ? no_column : header->headings.size();
        return with_decimal_mark(
            {&kind, style, header->columns, width, std::move(header->headings)}, file);
    }
    if (choice.needs_header()) {
        refuse("no row near the top has the headings for --columns {}", file.options.columns);
    }
    if (!choice.listed()) return std::nullopt;
    row_layout layout = default_layout(file, kind);
    layout.columns = *choice.listed();
    layout.width = no_column;
    return layout;
}

row_layout default_layout(input_file& file, const table_kind& kind) {
    row_layout layout{&kind, default_dialect(file, false), {0, 1, no_column}, 0};
    any_first_row(file.text.peek(max_quoted_row), layout.style, [&](row cells) {
        layout.width = filled_width(cells);
        return true;
    });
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
    style.guarded = has_suffix(file.name, ".csv");
    mention_odd_first_row(file, style);
    return style;
}

}  // namespace circlet::detail

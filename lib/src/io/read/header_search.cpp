#include "io/read/header_search.hpp"

#include <algorithm>

#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t lines_searched = 40;
constexpr std::size_t bytes_searched = 16384;
constexpr std::size_t most_title_rows = 2;

/// The cells of one line; none if its quotes do not fit this separator.
std::vector<std::string> cells_of(std::string_view line, char separator) {
    row_splitter rows(line, {separator, comments::none});
    try {
        if (rows.next()) return {rows.cells().begin(), rows.cells().end()};
    } catch (const input_error&) {
        // Then the line is no header, under this separator.
    }
    return {};
}

bool is_marked(std::string_view line) {
    return is_comment_mark(trimmed(line).front());
}

/// The first lines of a file, with their line breaks, as one separator divides them.
class first_lines {
public:
    first_lines(std::span<const std::string_view> lines, char separator)
        : lines_(lines), separator_(separator) {}

    [[nodiscard]] std::optional<header_row> header_at(std::size_t line,
                                                      const column_choice& choice) const {
        std::vector<std::string> headings = cells(line);
        if (separator_ == ' ' && !headings.empty() && headings[0].size() == 1 &&
            is_marked(lines_[line])) {
            headings.erase(headings.begin());
        }
        // Split at blanks, any sentence with "from" and "to" in it would be a header.
        if (headings.size() < 2 ||
            (separator_ == ' ' && !choice.needs_header() &&
             !(is_known_heading(headings[0]) && is_known_heading(headings[1])))) {
            return std::nullopt;
        }
        if (is_marked(lines_[line]) && next_row_width(line) != headings.size()) return std::nullopt;

        const std::vector<std::string_view> views(headings.begin(), headings.end());
        const std::optional<column_positions> columns = choice.under(views);
        if (!columns || is_id_below(line, headings[(*columns)[0]], headings[(*columns)[1]])) {
            return std::nullopt;
        }
        const std::size_t above = rows_above(line, filled_width(views));
        if (above > most_title_rows || has_data_above(line, filled_width(views), choice))
            return std::nullopt;
        const auto bytes = static_cast<std::size_t>(lines_[line].end() - lines_[0].begin());
        return header_row{separator_, *columns, std::move(headings), bytes, line + 1, above};
    }

private:
    [[nodiscard]] std::vector<std::string> cells(std::size_t line) const {
        return cells_of(lines_[line], separator_);
    }

    [[nodiscard]] std::size_t next_row_width(std::size_t line) const {
        while (++line < lines_.size()) {
            if (!is_marked(lines_[line]) && !cells(line).empty()) {
                // A comment above a true header is not the header.
                return is_known_heading(cells(line)[0]) ? 0 : cells(line).size();
            }
        }
        return 0;
    }

    /// `node1 node2` is a header, unless the file goes on to use one of them as an id.
    [[nodiscard]] bool is_id_below(std::size_t line, std::string_view first,
                                   std::string_view second) const {
        return (first.ends_with('1') || second.ends_with('2')) &&
               (recurs(first, line, line) || recurs(second, line, line));
    }

    /// Whether the text is a cell of any line from `start` on, other than `line` and its copies.
    [[nodiscard]] bool recurs(std::string_view text, std::size_t line, std::size_t start) const {
        for (std::size_t other = start; other < lines_.size(); ++other) {
            const std::vector<std::string> ids = cells(other);
            if (std::ranges::count(ids, text) > 0 && ids != cells(line)) return true;
        }
        return false;
    }

    /// A full row whose ids all occur in other rows is no title, so headings after it are ids too.
    /// One such id is enough where `--columns` lists the columns, as it does for bare tables.
    [[nodiscard]] bool has_data_above(std::size_t line, std::size_t width,
                                      const column_choice& choice) const {
        for (std::size_t above = 0; above < line; ++above) {
            if (!is_full_row(above, width)) continue;
            const auto recurring = std::ranges::count_if(cells(above), [&](const std::string& id) {
                return !id.empty() && !is_known_heading(id) && recurs(id, above, 0);
            });
            if (static_cast<std::size_t>(recurring) >= (choice.listed() ? 1 : width)) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_full_row(std::size_t line, std::size_t width) const {
        const std::vector<std::string> texts = cells(line);
        const std::vector<std::string_view> views(texts.begin(), texts.end());
        return filled_width(views) == width && !is_marked(lines_[line]);
    }

    [[nodiscard]] std::size_t rows_above(std::size_t line, std::size_t width) const {
        std::size_t count = 0;
        for (std::size_t above = 0; above < line; ++above) {
            if (is_full_row(above, width)) ++count;
        }
        return count;
    }

    std::span<const std::string_view> lines_;
    char separator_;
};

}  // namespace

std::optional<header_row> find_header(text_reader& text, const column_choice& choice) {
    std::vector<std::string_view> lines;
    for (std::string_view rest = text.peek(bytes_searched);
         !rest.empty() && lines.size() < lines_searched; rest.remove_prefix(lines.back().size())) {
        lines.push_back(whole_lines(rest, 1));
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (lines[line].size() > bytes_searched || is_numeric(lines[line])) continue;
        for (const char separator : {'\t', ';', ',', ' '}) {
            try {
                if (auto header = first_lines(lines, separator).header_at(line, choice))
                    return header;
            } catch (const input_error& fault) {
                throw located_error(text.place(text.line() + line + 1), fault.cause());
            }
        }
    }
    return std::nullopt;
}

bool has_header(text_reader& text, const table_kind& kind) {
    static_cast<void>(text.peek(bytes_searched));  // a fault in the text itself is passed on
    try {
        return find_header(text, column_choice(kind, "")).has_value();
    } catch (const input_error&) {
        return true;
    }
}

}  // namespace circlet::detail

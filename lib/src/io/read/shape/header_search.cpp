#include "io/read/shape/header_search.hpp"

#include <algorithm>
#include <array>

#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t lines_searched = 40;
constexpr std::size_t bytes_searched = 16384;
constexpr std::size_t most_title_rows = 2;

bool is_marked(const sampled_row& each) {
    return !each[0].empty() && !each.quoted && is_comment_mark(each[0][0]);
}

/// The first lines of a file, each read on its own under one separator.
class first_lines {
public:
    first_lines(std::span<const std::string_view> lines, char separator)
        : lines_(lines), separator_(separator), rows_(lines.size()) {}

    [[nodiscard]] std::optional<found_header> header_at(std::size_t line,
                                                        const column_choice& choice) {
        const sampled_row& top = row_at(line);
        std::vector<std::string> headings = top.cells;
        if (separator_ == ' ' && is_marked(top) && headings[0].size() == 1)
            headings.erase(headings.begin());
        // Split at blanks, any sentence with "from" and "to" in it would be a header.
        if (headings.size() < 2 ||
            (separator_ == ' ' && !choice.needs_header() &&
             !(is_known_heading(headings[0]) && is_known_heading(headings[1])))) {
            return std::nullopt;
        }
        if (is_marked(top) && next_row_width(line) != headings.size()) return std::nullopt;

        std::optional<column_positions> columns = choice.under(headings);
        if (!columns || is_id_below(line, headings[(*columns)[0]], headings[(*columns)[1]])) {
            return std::nullopt;
        }
        const std::size_t width = top.filled_width() - (top.cells.size() - headings.size());
        const std::size_t above = rows_above(line, width);
        if (above > most_title_rows || has_data_above(line, width, choice)) return std::nullopt;
        if (!choice.listed() && !is_marked(top) && lacks_index_heading(top, rows_below(line))) {
            headings.insert(headings.begin(), "");
            columns = choice.under(headings);
            if (!columns) return std::nullopt;
        }
        const auto start = static_cast<std::size_t>(lines_[line].begin() - lines_[0].begin());
        return found_header{{separator_, std::move(headings), top.quoted, start + top.bytes,
                             line + top.lines, above},
                            std::move(*columns)};
    }

private:
    /// The row that starts on a line. It has no cells if its quotes do not fit the separator.
    const sampled_row& row_at(std::size_t line) {
        std::optional<sampled_row>& parsed = rows_[line];
        if (!parsed) {
            // A heading in quotes may hold line breaks.
            const bool open = std::ranges::count(lines_[line], '"') % 2 == 1;
            const std::string_view text(lines_[line].begin(),
                                        (open ? lines_.back() : lines_[line]).end());
            std::vector<sampled_row> rows = first_rows(text, {separator_, comments::none}, 1);
            parsed = rows.empty() ? sampled_row() : std::move(rows[0]);
        }
        return *parsed;
    }

    [[nodiscard]] std::vector<sampled_row> rows_below(std::size_t line) {
        const sampled_row& top = row_at(line);
        const std::string_view text(lines_[line].begin() + top.bytes, lines_.back().end());
        const dialect style{separator_, comments::spaced};
        const std::vector<sampled_row> next = first_rows(text, style, 1);
        if (next.empty() || next[0].cells.size() <= top.cells.size()) return {};
        return first_rows(text, style, lines_searched);
    }

    [[nodiscard]] std::size_t next_row_width(std::size_t line) {
        while (++line < lines_.size()) {
            const sampled_row& next = row_at(line);
            // A comment above a true header is not the header.
            if (!is_marked(next) && !next.cells.empty())
                return is_known_heading(next[0]) ? 0 : next.cells.size();
        }
        return 0;
    }

    /// `node1 node2` is a header, unless the file goes on to use one of them as an id.
    [[nodiscard]] bool is_id_below(std::size_t line, std::string_view first,
                                   std::string_view second) {
        return (first.ends_with('1') || second.ends_with('1') || second.ends_with('2')) &&
               (recurs(first, line, line) || recurs(second, line, line));
    }

    /// Whether the text is a cell of any line from `start` on, other than `line` and its copies.
    [[nodiscard]] bool recurs(std::string_view text, std::size_t line, std::size_t start) {
        for (std::size_t other = start; other < lines_.size(); ++other) {
            const std::vector<std::string>& ids = row_at(other).cells;
            if (std::ranges::count(ids, text) > 0 && ids != row_at(line).cells) return true;
        }
        return false;
    }

    /// A full row whose ids all occur in other rows is no title, so headings after it are ids too.
    /// One such id is enough where the columns are listed in order, as they are for bare tables.
    [[nodiscard]] bool has_data_above(std::size_t line, std::size_t width,
                                      const column_choice& choice) {
        for (std::size_t above = 0; above < line; ++above) {
            if (!is_full_row(above, width)) continue;
            const auto recurring =
                std::ranges::count_if(row_at(above).cells, [&](const std::string& id) {
                    return !id.empty() && !is_known_heading(id) && recurs(id, above, 0);
                });
            if (static_cast<std::size_t>(recurring) >= (choice.listed() ? 1 : width)) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_full_row(std::size_t line, std::size_t width) {
        return row_at(line).filled_width() == width && !is_marked(row_at(line));
    }

    [[nodiscard]] std::size_t rows_above(std::size_t line, std::size_t width) {
        std::size_t count = 0;
        for (std::size_t above = 0; above < line; ++above) {
            if (is_full_row(above, width)) ++count;
        }
        return count;
    }

    std::span<const std::string_view> lines_;
    char separator_;
    std::vector<std::optional<sampled_row>> rows_;
};

}  // namespace

std::optional<found_header> find_header(text_reader& text, const column_choice& choice) {
    std::vector<std::string_view> lines;
    for (std::string_view rest = text.peek(bytes_searched);
         !rest.empty() && lines.size() < lines_searched; rest.remove_prefix(lines.back().size())) {
        lines.push_back(whole_lines(rest, 1));
    }
    std::array readings{first_lines(lines, '\t'), first_lines(lines, ';'), first_lines(lines, ','),
                        first_lines(lines, ' ')};
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (lines[line].size() > bytes_searched ||
            (is_numeric(lines[line]) && !choice.needs_header()))
            continue;
        for (first_lines& reading : readings) {
            try {
                if (auto header = reading.header_at(line, choice)) return header;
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

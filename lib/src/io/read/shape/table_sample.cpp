#include "io/read/shape/table_sample.hpp"

#include <algorithm>
#include <unordered_set>

#include <circlet/error.hpp>

#include "io/read/rows/cell_values.hpp"
#include "io/read/rows/row_splitter.hpp"

namespace circlet::detail {

std::size_t sampled_row::filled_width() const {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
}

std::vector<sampled_row> first_rows(std::string_view lines, const dialect& style,
                                    std::size_t count) {
    std::vector<sampled_row> rows;
    try {
        for (row_splitter splitter(lines, style); rows.size() < count && splitter.next();) {
            rows.push_back({{splitter.cells().begin(), splitter.cells().end()},
                            splitter.starts_with_quote(),
                            splitter.bytes_read(),
                            splitter.lines_read()});
        }
    } catch (const input_error&) {
        return rows;
    }
    return rows;
}

table_sample::table_sample(std::string_view lines, const dialect& style,
                           std::span<const std::string> headings) {
    constexpr std::size_t rows_sampled = 200;
    rows_ = first_rows(lines, style, rows_sampled);
    std::erase_if(rows_, [&](const sampled_row& each) {
        const auto first = std::ranges::find_if_not(each.cells, &std::string::empty);
        return is_total(*first) || std::ranges::equal(each.cells, headings);
    });
    for (std::size_t column = 0; column < headings.size(); ++column)
        contents_.push_back(judge(column, headings[column]));
}

double table_sample::distinct_share(std::size_t column) const {
    std::unordered_set<std::string_view> seen;
    double filled = 0;
    for (const sampled_row& each : rows_) {
        if (each[column].empty()) continue;
        seen.insert(each[column]);
        ++filled;
    }
    return filled == 0 ? 0 : static_cast<double>(seen.size()) / filled;
}

bool table_sample::holds_any(std::span<const std::string> texts) const {
    std::unordered_set<std::string_view> wanted(texts.begin(), texts.end());
    wanted.erase("");
    return std::ranges::any_of(rows_, [&](const sampled_row& each) {
        return std::ranges::any_of(each.cells,
                                   [&](const std::string& cell) { return wanted.contains(cell); });
    });
}

column_content table_sample::judge(std::size_t column, std::string_view heading) const {
    std::size_t unticked = 0;
    std::size_t ticks = 0;
    std::size_t numbers = 0;
    std::size_t texts = 0;
    std::size_t letters = 0;
    for (const sampled_row& each : rows_) {
        const std::string_view cell = each[column];
        const std::optional<bool> tick = cell.empty() ? std::nullopt : parse_tick(cell);
        if (tick) {
            ++ticks;
            unticked += *tick ? 0 : 1;
        } else if (cell.empty() || is_placeholder(cell)) {
            ++unticked;
        } else if (is_number_like(cell)) {
            ++numbers;
        } else {
            // Some forms tick a box by repeating its heading.
            ++(cell == heading ? ticks : texts);
            if (cell == "T" || cell == "F") ++letters;
        }
    }
    if (ticks + numbers + texts == 0) return column_content::empty;
    // Among other words, `F` is rather a sex or a grade.
    if (letters == texts && ticks + numbers == 0) return column_content::ticks;
    if (texts >= ticks + numbers) return column_content::text;
    if (numbers == 0) return column_content::ticks;
    return 5 * unticked >= rows_.size() ? column_content::counts : column_content::numbers;
}

}  // namespace circlet::detail

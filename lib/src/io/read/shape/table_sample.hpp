#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/rows/dialect.hpp"

namespace circlet::detail {

struct sampled_row {
    std::vector<std::string> cells;
    /// Whether the row starts with a quote.
    bool quoted;
    /// Up to the end of the row.
    std::size_t bytes;
    std::size_t lines;

    /// How many cells there are, not counting empty ones at the end.
    [[nodiscard]] std::size_t filled_width() const;
    /// Empty past the end.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
};

/// At most `count` rows from the start of `lines`, up to the first that is malformed. Reading the
/// table will meet the same fault, and can name its line.
[[nodiscard]] std::vector<sampled_row> first_rows(std::string_view lines, const dialect& style,
                                                  std::size_t count);

/// What most of a column's cells are.
enum class column_content {
    empty,
    ticks,    ///< such as 1 and 0, or x and nothing
    counts,   ///< numbers, of which many are 0 or missing
    numbers,  ///< other numbers, such as ids or ages
    text,
};

/// The first rows under a header, from which the table's shape is judged. The header's copies and
/// rows of sums are left out.
class table_sample {
public:
    table_sample(std::string_view lines, const dialect& style,
                 std::span<const std::string> headings);

    [[nodiscard]] std::span<const sampled_row> rows() const noexcept { return rows_; }
    [[nodiscard]] column_content content(std::size_t column) const {
        return column < contents_.size() ? contents_[column] : column_content::empty;
    }
    /// The share of the column's filled cells that differ from all above them.
    [[nodiscard]] double distinct_share(std::size_t column) const;
    /// Whether any of `texts`, other than an empty one, is also a cell.
    [[nodiscard]] bool holds_any(std::span<const std::string> texts) const;

private:
    [[nodiscard]] column_content judge(std::size_t column, std::string_view heading) const;

    std::vector<sampled_row> rows_;
    std::vector<column_content> contents_;
};

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <circlet/name_table.hpp>

#include "io/read/dialect.hpp"

struct csv_parser;

namespace circlet::detail {

/// The cells of a row, without their quotes and the spaces round them.
using row = std::span<const std::string_view>;

/// How many cells there are, not counting empty ones at the end.
[[nodiscard]] inline std::size_t filled_width(row cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
}

/// Divides lines from a `text_reader` into rows, passing over comments and rows with nothing in
/// them. A row with a quoted cell goes to libcsv; any other is only cut at its separators.
class row_splitter {
public:
    row_splitter(std::string_view lines, const dialect& style)
        : start_(lines.data()), next_(start_), end_(start_ + lines.size()), style_(style) {}

    /// Moves to the next row. False at the end, and before a row whose quote is still open there.
    /// Throws `input_error` for a misplaced quote.
    [[nodiscard]] bool next();

    [[nodiscard]] row cells() const noexcept { return {cells_.data(), width_}; }
    /// How many lines come before the current row.
    [[nodiscard]] std::size_t lines_before() const noexcept { return lines_before_; }
    /// The lines and the bytes up to the end of the current row.
    [[nodiscard]] std::size_t lines_read() const noexcept { return lines_read_; }
    [[nodiscard]] std::size_t bytes_read() const noexcept {
        return static_cast<std::size_t>(next_ - start_);
    }

private:
    struct parser_deleter {
        void operator()(csv_parser* parser) const noexcept;
    };

    [[nodiscard]] bool at_comment() const;
    [[nodiscard]] bool split_at_blanks();
    [[nodiscard]] bool split_at_separators();
    [[nodiscard]] bool split_quoted();
    void add_cell(std::string_view cell);
    void end_line(const char* line_break);

    const char* start_;
    const char* next_;
    const char* end_;
    dialect style_;
    std::size_t lines_before_ = 0;
    std::size_t lines_read_ = 0;
    std::vector<std::string_view> cells_;
    std::size_t width_ = 0;
    std::unique_ptr<csv_parser, parser_deleter> parser_;
    name_table unquoted_;
};

}  // namespace circlet::detail

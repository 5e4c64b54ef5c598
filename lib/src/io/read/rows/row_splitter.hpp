#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <circlet/name_table.hpp>

#include "io/read/rows/dialect.hpp"
#include "io/read/text/text_reader.hpp"
#include "model/small_number.hpp"

struct csv_parser;

namespace circlet::detail {

/// The cells of a row, without their quotes and the spaces round them.
using row = std::span<const std::string_view>;

/// The cells of a row that holds nothing but small numbers.
using number_row = std::span<const index_type>;

/// How many cells there are, not counting empty ones at the end.
[[nodiscard]] inline std::size_t filled_width(row cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
}

/// Removes spaces from both ends, and the no-break spaces that text copied from a web page has.
[[nodiscard]] std::string_view without_spaces(std::string_view cell);

/// Divides lines from a `text_reader` into rows, passing over comments and rows with nothing in
/// them. A row with a quote or a line break inside a cell goes to libcsv; any other is cut in
/// place.
class row_splitter {
public:
    row_splitter(std::string_view lines, const dialect& style)
        : start_(lines.data()), next_(start_), end_(start_ + lines.size()), style_(style) {}

    /// Moves to the next row. False at the end, and before a row whose quote is still open there.
    /// Throws `input_error` for a misplaced quote.
    [[nodiscard]] bool next();

    /// Calls `visit(cells)` for each row left. As a short cut, the cells are a `number_row` where
    /// they are `number_width` small numbers with one separator between them; otherwise they are a
    /// `row`.
    template <class Visit>
    void for_each(std::size_t number_width, const Visit& visit);
    static constexpr std::size_t any_width = SIZE_MAX;

    [[nodiscard]] row cells() const noexcept { return {cells_.data(), width_}; }
    [[nodiscard]] bool starts_with_quote() const noexcept { return *row_start_ == '"'; }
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

    template <class Visit>
    void take_number_rows(std::size_t width, const Visit& visit);
    [[nodiscard]] bool at_comment() const;
    [[nodiscard]] bool split_at_blanks();
    [[nodiscard]] bool split_at_separators();
    [[nodiscard]] bool split_quoted();
    /// False if the cell turns out to be in quotes.
    [[nodiscard]] bool add_bare_cell(std::string_view cell);
    void add_cell(std::string_view cell);
    [[nodiscard]] std::string_view unless_missing(std::string_view bare) const noexcept {
        return style_.quotes_text && bare == "NA" ? std::string_view() : bare;
    }
    void end_line(const char* line_break) noexcept {
        next_ = line_break + 1;
        if (*line_break == '\r' && next_ != end_ && *next_ == '\n') ++next_;
        ++lines_read_;
    }

    const char* start_;
    const char* next_;
    const char* end_;
    const char* row_start_ = nullptr;
    dialect style_;
    std::size_t lines_before_ = 0;
    std::size_t lines_read_ = 0;
    std::vector<std::string_view> cells_;
    std::size_t width_ = 0;
    std::unique_ptr<csv_parser, parser_deleter> parser_;
    name_table unquoted_;
    std::vector<index_type> numbers_;
};

template <class Visit>
void row_splitter::for_each(std::size_t number_width, const Visit& visit) {
    // Where hardly any row is of numbers, trying each would be a waste.
    for (std::size_t tries_left = 16;;) {
        if (tries_left > 0) {
            const std::size_t before = lines_read_;
            take_number_rows(number_width, visit);
            tries_left += lines_read_ - before - 1;
        }
        if (!next()) return;
        visit(cells());
    }
}

template <class Visit>
void row_splitter::take_number_rows(std::size_t width, const Visit& visit) {
    const char separator = style_.separator;
    const char other_separator = separator == ' ' ? '\t' : separator;
    while (next_ != end_) {
        const char* at = next_;
        std::size_t count = 0;
        for (;; ++at) {
            const index_type number = take_small_number(at, end_);
            if (number == no_index) return;
            if (count == numbers_.size()) numbers_.resize(2 * count + 8);
            numbers_[count++] = number;
            if (*at != separator && *at != other_separator) break;
        }
        if (!is_line_break(*at) || (count != width && width != any_width)) return;
        lines_before_ = lines_read_;
        end_line(at);
        visit(number_row(numbers_.data(), count));
    }
}

}  // namespace circlet::detail

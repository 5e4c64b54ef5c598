#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <circlet/detail/buffer.hpp>

#include "io/read/text/byte_source.hpp"

namespace circlet::detail {

[[nodiscard]] constexpr bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

[[nodiscard]] constexpr bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

[[nodiscard]] constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// Removes the first line of `lines` with its LF, CRLF or CR, and gives it without that.
std::string_view take_line(std::string_view& lines);

/// Removes the first word of `text` with the blanks before it, and gives it. Empty at the end.
std::string_view take_word(std::string_view& text);

/// Removes `text` up to the first of `marks` and that mark, and gives what stood before it.
std::string_view take_until(std::string_view& text, std::string_view marks);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// With ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Throws `limit_error` if brackets or elements are nested deeper than is allowed.
void check_nesting(std::size_t depth, std::string_view place);

/// Whole lines of valid UTF-8, without a byte-order mark. What it gives is valid until it is next
/// asked for text.
class text_reader {
public:
    /// How many bytes may be read past the end of any lines given.
    static constexpr std::size_t padding = 8;

    explicit text_reader(byte_source& bytes) : bytes_(bytes) {}

    /// The next lines, each with a line break: the first `wanted` bytes and the rest of their last
    /// line, or all that is left.
    [[nodiscard]] std::string_view peek(std::size_t wanted);

    /// Reads what `peek(wanted)` would need, while other threads still use what was last given.
    void read_ahead(std::size_t wanted);

    /// Moves past `bytes` that `peek` gave, which make `lines` lines.
    void consume(std::size_t bytes, std::size_t lines) noexcept {
        begin_ += bytes;
        line_ += lines;
    }

    /// The next line without its line break, which follows it in memory.
    [[nodiscard]] std::optional<std::string_view> next_line();

    /// The number of the last line consumed, from 1.
    [[nodiscard]] std::size_t line() const noexcept { return line_; }

    /// `file:line`, or only the file for line 0.
    [[nodiscard]] std::string place(std::size_t line) const;
    [[nodiscard]] std::string place() const { return place(line_); }

    void check_nesting(std::size_t depth) const;

private:
    void fill(std::size_t wanted);
    void append(std::string_view chunk);
    void check_text(std::size_t from, std::size_t to) const;

    byte_source& bytes_;
    /// Consumed up to `begin_`, checked whole lines up to `lines_end_`, and read up to `end_`.
    buffer<char> text_;
    /// Takes turns with `text_` in `read_ahead`.
    buffer<char> spare_;
    std::size_t begin_ = 0;
    std::size_t lines_end_ = 0;
    std::size_t end_ = 0;
    std::size_t line_ = 0;
    bool started_ = false;
    bool ended_ = false;
};

/// The start of `lines`, up to the end of the line that holds byte number `size`.
[[nodiscard]] std::string_view whole_lines(std::string_view lines, std::size_t size);

}  // namespace circlet::detail

#include "io/read/text/text_reader.hpp"

#include <algorithm>
#include <cstring>

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/text/unread_formats.hpp"

namespace circlet::detail {

std::string_view take_line(std::string_view& lines) {
    const std::string_view line(lines.begin(), std::ranges::find_if(lines, is_line_break));
    lines.remove_prefix(line.size());
    lines.remove_prefix(lines.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, lines.size()));
    return line;
}

std::string_view take_word(std::string_view& text) {
    const auto* const begin = std::ranges::find_if_not(text, is_blank);
    const auto* const end = std::find_if(begin, text.end(), is_blank);
    text = {end, text.end()};
    return {begin, end};
}

std::string_view take_until(std::string_view& text, std::string_view marks) {
    const std::string_view part = text.substr(0, text.find_first_of(marks));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    return part;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view whole_lines(std::string_view lines, std::size_t size) {
    if (size >= lines.size()) return lines;
    std::string_view rest = lines.substr(size - 1);
    take_line(rest);
    return lines.substr(0, lines.size() - rest.size());
}

std::string_view text_reader::peek(std::size_t wanted) {
    if (lines_end_ - begin_ < wanted && !ended_) fill(wanted);
    return whole_lines({text_.data() + begin_, lines_end_ - begin_}, wanted);
}

void text_reader::read_ahead(std::size_t wanted) {
    if (lines_end_ - begin_ >= wanted || ended_) return;
    const std::size_t size =
        std::max(wanted, end_ - begin_) + 2 * byte_source::chunk_size + padding;
    if (spare_.size() < size) spare_ = buffer<char>(size + size / 2);
    std::copy(text_.data() + begin_, text_.data() + end_, spare_.data());
    std::swap(text_, spare_);
    lines_end_ -= begin_;
    end_ -= std::exchange(begin_, 0);
    fill(wanted);
}

std::optional<std::string_view> text_reader::next_line() {
    if (begin_ == lines_end_ && !ended_) fill(1);
    if (begin_ == lines_end_) return std::nullopt;
    std::string_view rest(text_.data() + begin_, lines_end_ - begin_);
    const std::string_view line = take_line(rest);
    consume(lines_end_ - begin_ - rest.size(), 1);
    return line;
}

std::string text_reader::place(std::size_t line) const {
    return line == 0 ? bytes_.path() : fmt::format("{}:{}", bytes_.path(), line);
}

void check_nesting(std::size_t depth, std::string_view place) {
    if (depth <= max_nesting) return;
    throw limit_error(
        located_error(place,
                      fmt::format("the nesting is deeper than the limit of {} levels", max_nesting))
            .cause());
}

void text_reader::check_nesting(std::size_t depth) const {
    if (depth > max_nesting) detail::check_nesting(depth, place());
}

void text_reader::fill(std::size_t wanted) {
    if (begin_ > 0) std::memmove(text_.data(), text_.data() + begin_, end_ - begin_);
    lines_end_ -= begin_;
    end_ -= std::exchange(begin_, 0);

    const std::size_t checked = lines_end_;
    while (lines_end_ < wanted && !ended_) {
        const std::string_view chunk = bytes_.next();
        ended_ = chunk.empty();
        append(chunk);
        // Binary data may never have a line break.
        if (chunk.find('\0') != std::string_view::npos) check_text(checked, end_);
        if (end_ - lines_end_ > max_line_length) {
            throw limit_error(fmt::format("{}: a line is longer than the limit of {} bytes",
                                          bytes_.path(), max_line_length));
        }
    }
    if (lines_end_ < end_ && ended_) {
        append("\n");
        lines_end_ = end_;
    }
    check_text(checked, lines_end_);

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (!std::exchange(started_, true) &&
        std::string_view(text_.data(), lines_end_).starts_with(byte_order_mark)) {
        begin_ = byte_order_mark.size();
    }
}

void text_reader::append(std::string_view chunk) {
    const std::size_t start = end_;
    end_ += chunk.size();
    if (end_ + padding > text_.size()) {
        buffer<char> larger(2 * end_ + padding);
        std::copy_n(text_.data(), start, larger.data());
        text_ = std::move(larger);
    }
    chunk.copy(text_.data() + start, chunk.size());
    std::fill_n(text_.data() + end_, padding, '\0');

    // A CR at the very end may be half of a CRLF, so it waits for the next chunk.
    for (std::size_t end = end_; end > lines_end_ && end >= start; --end) {
        if (text_[end - 1] == '\n' || (text_[end - 1] == '\r' && end < end_)) lines_end_ = end;
    }
}

void text_reader::check_text(std::size_t from, std::size_t to) const {
    const std::size_t invalid = find_invalid_text({text_.data() + from, to - from});
    if (invalid == std::string_view::npos) return;

    if (const auto binary = started_ ? std::nullopt : describe_binary({text_.data(), end_}))
        throw located_error(place(0), *binary);

    std::size_t line = line_;
    for (std::string_view before(text_.data(), from + invalid + 1); !before.empty(); ++line) {
        take_line(before);
    }
    const std::string_view start(text_.data(), std::min<std::size_t>(2, end_));
    const bool is_utf16 = !started_ && (start == "\xFF\xFE" || start == "\xFE\xFF" ||
                                        start.find('\0') != std::string_view::npos);
    throw located_error(
        place(line),
        fmt::format("byte 0x{:02X} is not UTF-8 text; save the file as UTF-8, or convert it with "
                    "iconv -f {} -t UTF-8",
                    static_cast<unsigned char>(text_[from + invalid]),
                    is_utf16 ? "UTF-16" : "WINDOWS-1252"));
}

}  // namespace circlet::detail

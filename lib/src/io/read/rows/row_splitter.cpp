#include "io/read/rows/row_splitter.hpp"

#include <csv.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// The first byte that is `separator` or is below `bound`, eight bytes at a time. A line break must
/// follow, and `text_reader::padding` after that.
const char* find_stop(const char* from, char separator, char bound) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const auto below = [](std::uint64_t word, std::uint64_t limit) {
        return (word - ones * limit) & ~word & (ones * 0x80);
    };
    for (std::uint64_t word = 0;; from += sizeof word) {
        std::memcpy(&word, from, sizeof word);
        const std::uint64_t stops = below(word, bound) | below(word ^ (ones * separator), 1);
        if (stops != 0) return from + std::countr_zero(stops) / 8;
    }
}

/// Whether the byte is ASCII above the quote, so that a cell which starts and ends with such bytes
/// needs no trimming.
bool is_ordinary(char byte) {
    return static_cast<signed char>(byte) > '"';
}

/// Undoes the apostrophe that goes before a cell which starts as a formula does.
std::string_view unguarded(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of('\'');
    return first < cell.size() && cell.find_first_of("=+-@\t\r") == first ? cell.substr(1) : cell;
}

/// What libcsv's callbacks gather. They must not throw through C.
struct quoted_row {
    name_table& cells;
    bool complete = false;
    bool out_of_memory = false;

    static void add_cell(void* text, std::size_t size, void* context) noexcept {
        auto& self = *static_cast<quoted_row*>(context);
        try {
            self.cells.push_back({static_cast<const char*>(text), size});
        } catch (const std::bad_alloc&) {
            self.out_of_memory = true;
        }
    }

    static void finish(int /*line_break*/, void* context) noexcept {
        static_cast<quoted_row*>(context)->complete = true;
    }
};

}  // namespace

std::string_view without_spaces(std::string_view cell) {
    constexpr std::string_view no_break = "\u00A0";
    if (cell.empty() || (is_ordinary(cell.front()) && is_ordinary(cell.back()))) return cell;
    for (std::size_t size = 0; std::exchange(size, cell.size()) != cell.size();) {
        if (cell.starts_with(' ')) cell.remove_prefix(1);
        if (cell.ends_with(' ')) cell.remove_suffix(1);
        if (cell.starts_with(no_break)) cell.remove_prefix(no_break.size());
        if (cell.ends_with(no_break)) cell.remove_suffix(no_break.size());
    }
    return cell;
}

void row_splitter::parser_deleter::operator()(csv_parser* parser) const noexcept {
    csv_free(parser);
    delete parser;
}

bool row_splitter::next() {
    while (next_ != end_) {
        lines_before_ = lines_read_;
        row_start_ = next_;
        width_ = 0;
        if (at_comment()) {
            end_line(std::find_if(next_, end_, is_line_break));
            continue;
        }
        const bool plain = style_.separator == ' ' ? split_at_blanks() : split_at_separators();
        if (!plain && !split_quoted()) return false;
        if (filled_width(cells()) > 0) return true;
    }
    return false;
}

bool row_splitter::at_comment() const {
    const char* const mark = is_blank(*next_) ? std::find_if_not(next_, end_, is_blank) : next_;
    if (!is_comment_mark(*mark)) return false;
    if (style_.comments == comments::spaced) {
        return mark[1] == ' ' || mark[1] == *mark || is_line_break(mark[1]);
    }
    if (style_.comments == comments::one_cell) {
        const char* const line_end = std::find_if(mark, end_, is_line_break);
        return std::find(next_, line_end, style_.separator) == line_end;
    }
    return style_.comments == comments::all;
}

bool row_splitter::split_at_blanks() {
    for (const char* at = next_;;) {
        while (is_blank(*at)) ++at;
        if (is_line_break(*at)) {
            end_line(at);
            return true;
        }
        if (*at == '"') return false;
        const char* end = find_stop(at, ' ', ' ');
        while (!is_blank(*end) && !is_line_break(*end)) end = find_stop(end + 1, ' ', ' ');
        add_cell(unless_missing({at, end}));
        at = end;
    }
}

bool row_splitter::split_at_separators() {
    const char separator = style_.separator;
    constexpr char above_line_breaks = '\r' + 1;
    for (const char* at = next_;;) {
        const char* end = nullptr;
        if (*at == '"') {
            end = find_stop(at + 1, '"', above_line_breaks);
            if (*end != '"' || (end[1] != separator && !is_line_break(end[1]))) return false;
            add_cell(without_spaces({at + 1, end++}));
        } else {
            end = find_stop(at, separator, above_line_breaks);
            while (*end != separator && !is_line_break(*end)) {
                end = find_stop(end + 1, separator, above_line_breaks);
            }
            if (!add_bare_cell({at, end})) return false;
        }
        if (*end != separator) {
            end_line(end);
            return true;
        }
        at = end + 1;
    }
}

bool row_splitter::split_quoted() {
    if (!parser_) {
        parser_.reset(new csv_parser{});
        csv_init(parser_.get(), CSV_STRICT);
        csv_set_delim(parser_.get(), static_cast<unsigned char>(style_.separator));
    }
    unquoted_.clear();
    quoted_row gathered{unquoted_};
    std::string_view rest(next_, end_);
    std::size_t lines = 0;
    for (; !gathered.complete; ++lines) {
        if (rest.empty()) return false;
        const std::string_view line = whole_lines(rest, 1);
        rest.remove_prefix(line.size());
        csv_parse(parser_.get(), line.data(), line.size(), &quoted_row::add_cell,
                  &quoted_row::finish, &gathered);
        if (csv_error(parser_.get()) == CSV_EPARSE) {
            refuse(
                "a quote is out of place; put quotes round the whole cell, and write \"\" for "
                "a quote inside it");
        }
        if (gathered.out_of_memory || csv_error(parser_.get()) != 0) throw std::bad_alloc();
    }

    // libcsv does not tell which cells had quotes.
    const bool quotes_na =
        std::string_view(next_, rest.data()).find("\"NA\"") != std::string_view::npos;
    width_ = 0;
    for (std::size_t index = 0; index < unquoted_.size(); ++index) {
        const std::string_view cell = without_spaces(unquoted_[index]);
        if (!cell.empty() || style_.separator != ' ')
            add_cell(quotes_na ? cell : unless_missing(cell));
    }
    next_ = rest.data();
    lines_read_ += lines;
    return true;
}

inline bool row_splitter::add_bare_cell(std::string_view cell) {
    if (!cell.empty() && !(is_ordinary(cell.front()) && is_ordinary(cell.back()))) {
        cell = trimmed(cell);
        if (cell.starts_with('"')) return false;
        cell = without_spaces(cell);
    }
    add_cell(unless_missing(cell));
    return true;
}

inline void row_splitter::add_cell(std::string_view cell) {
    if (width_ == cells_.size()) cells_.resize(2 * width_ + 8);
    cells_[width_++] = style_.guarded && cell.starts_with('\'') ? unguarded(cell) : cell;
}

}  // namespace circlet::detail

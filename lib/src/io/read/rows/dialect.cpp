#include "io/read/rows/dialect.hpp"

#include <algorithm>

#include "io/read/refusal.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

/// The separators that stand outside quotes.
struct separators_seen {
    bool tab = false;
    bool semicolon = false;
    bool comma = false;
    bool blank_between_digits = false;

    void add(std::string_view line) {
        bool quoted = false;
        char last = ',';  // that is not a blank
        char before = ',';
        for (const char byte : line) {
            const bool cell_start = last == ',' || last == ';' || is_blank(before) || last == '"';
            if (byte == '"') quoted = !quoted && cell_start;
            if (!quoted) {
                tab |= byte == '\t';
                semicolon |= byte == ';';
                comma |= byte == ',';
                blank_between_digits |= is_blank(before) && is_digit(last) && is_digit(byte);
            }
            before = byte;
            if (!is_blank(byte)) last = byte;
        }
    }

    [[nodiscard]] char strongest(bool numeric) const noexcept {
        if (tab && !(numeric && (comma || semicolon))) return '\t';
        if (semicolon) return ';';
        return comma ? ',' : ' ';
    }
};

}  // namespace

bool is_numeric(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) {
        return is_digit(byte) ||
               std::string_view(" \t\r\n,;.+-eE").find(byte) != std::string_view::npos;
    });
}

dialect dialect_of(std::string_view lines, bool all_rows) {
    separators_seen seen;
    bool numeric = true;
    std::size_t rows = 0;
    std::string_view last_marked;
    while (!lines.empty() && rows < (all_rows ? 1000 : 16)) {
        const std::string_view line = trimmed(take_line(lines));
        if (line.empty()) continue;
        if (is_comment_mark(line[0])) {
            last_marked = line;
            continue;
        }
        numeric = numeric && is_numeric(line);
        if (all_rows || rows == 0) seen.add(line);
        ++rows;
    }
    if (rows == 0) {
        seen.add(last_marked);
        numeric = false;
    }

    dialect found{.comments = numeric ? comments::all : comments::spaced};
    // Numbers hold no spaces, so between them tabs and spaces may be mixed.
    if (numeric && seen.blank_between_digits) {
        if (all_rows && (seen.comma || seen.semicolon)) {
            refuse("some numbers are separated by blanks and others by {}; use one or the other",
                   seen.comma ? "commas" : "semicolons");
        }
        return found;
    }
    found.separator = seen.strongest(numeric);
    return found;
}

}  // namespace circlet::detail

#include <algorithm>
#include <string>
#include <vector>

#include "io/read/circles/circle_formats.hpp"
#include "io/read/file_format.hpp"
#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/row_batches.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool has_inner_tab(std::string_view text) {
    return trimmed(text).find('\t') != nowhere;
}

bool is_passed_over(std::string_view line) {
    line = trimmed(line);
    return line.empty() || ((line == "#" || line.starts_with("# ")) && !has_inner_tab(line));
}

/// Whether a colon ends the name, though a tab may come later. In `Work: old<tab>1` it does not.
bool starts_with_name_and_colon(std::string_view line) {
    const std::string_view first = trimmed(line.substr(0, line.find('\t')));
    if (first.ends_with(':') || !has_inner_tab(line)) return first.find(':') != nowhere;
    const std::size_t colon = first.find(": ");
    return colon != nowhere &&
           is_numeric(first.substr(colon + 1)) == is_numeric(line.substr(line.find('\t')));
}

struct named_line {
    std::string_view name;
    std::string_view members;
    /// Whether only tabs separate the members, who are then taken as they stand.
    bool tabs_only = false;
};

/// SNAP separates by tabs, so that names and ids may hold spaces. People type `name: id id` or
/// `name: id, id`, and a spreadsheet saves `name,id,id`. The first lines show which a file does.
class spelling {
public:
    explicit spelling(std::string_view first_lines) {
        std::vector<std::string_view> lines;
        while (!first_lines.empty() && (colons_ || !tabs_)) {
            const std::string_view line = take_line(first_lines);
            if (is_passed_over(line)) continue;
            lines.push_back(line);
            tabs_ = tabs_ || has_inner_tab(line);
            colons_ = colons_ && starts_with_name_and_colon(line);
        }

        std::string words;
        for (const std::string_view text : lines) {
            const named_line line = split(text);
            if (!line.tabs_only && !is_numeric(line.members)) words.append(line.members) += '\n';
        }
        word_separator_ = dialect_of(words, true).separator;
    }

    [[nodiscard]] named_line split(std::string_view line) const {
        const std::size_t tab = line.find('\t');
        const std::string_view first = line.substr(0, tab);
        const std::size_t colon = first.find(first.find(": ") != nowhere ? ": " : ":");
        const bool tabbed = tab < line.find_last_not_of(" \t");
        if (colon != nowhere && (colons_ || !tabbed))
            return {line.substr(0, colon), line.substr(colon + 1)};
        if (tabbed) {
            const std::string_view members = line.substr(tab + 1);
            const bool typed_numbers =
                (!has_inner_tab(members) || members.find(' ') != nowhere) && is_numeric(members);
            const std::string_view name = trimmed(first);
            return {name.substr(0, name.size() - (name.ends_with(':') ? 1 : 0)), members,
                    !typed_numbers};
        }
        std::string_view members = line;
        const std::string_view name = take_word(members);
        if (is_numeric(members) && name.find_first_of(",;") == nowhere) return {name, members};
        // Among lines with tabs, `old friends` is a circle with no members.
        if (tabs_) return {line, {}, true};
        const std::size_t cell_end = line.find_first_of(",;");
        if (cell_end == nowhere) return {name, members};
        return {line.substr(0, cell_end), line.substr(cell_end)};
    }

    /// Visits the cells of a line from `text_reader::next_line`; some may be empty.
    template <class Visit>
    void for_each_member(named_line line, const Visit& visit) const {
        if (line.tabs_only) {
            while (!line.members.empty()) visit(trimmed(take_until(line.members, "\t")));
            return;
        }
        const bool own_way = word_separator_ == ' ' || is_numeric(line.members);
        const char separator = own_way ? dialect_of(line.members, true).separator : word_separator_;
        const std::string_view with_line_break(line.members.data(), line.members.size() + 1);
        row_splitter cells(with_line_break, {separator, comments::none});
        if (cells.next()) std::ranges::for_each(cells.cells(), visit);
        if (cells.bytes_read() == 0) refuse("a quote is never closed; close it on the same line");
    }

private:
    bool tabs_ = false;
    bool colons_ = true;
    char word_separator_ = ' ';
};

bool is_filled(std::string_view cell) {
    return !cell.empty();
}

bool is_filled(index_type /*number*/) {
    return true;
}

struct group_batch {
    id_batch members;
    buffer<std::size_t> ends;
    buffer<std::size_t> lines_before;
};

}  // namespace

void read_named_lines(input_file& file, circle_collector& circles) {
    const std::string_view stem = stem_before(file.name, ".circles");
    const index_type owner = stem.empty() ? no_index : circles.owners().add(stem);
    const spelling style(file.text.peek(max_quoted_row));
    while (const std::optional<std::string_view> text = file.text.next_line()) {
        if (is_passed_over(*text)) continue;
        const named_line line = style.split(*text);
        const std::string_view name = trimmed(line.name);
        const index_type circle =
            circles.add_circle(owner, name.empty() ? no_index : circles.names().add(name));
        if (name.empty()) circles.set_origin(circle, {file.name, file.text.line()});
        style.for_each_member(line, [&](std::string_view member) {
            if (!member.empty()) circles.add_membership(circle, circles.members().add(member));
        });
    }
}

void read_group_lines(input_file& file, circle_collector& circles) {
    const auto parse = [&](auto cells, group_batch& batch, index_access access) {
        for (const auto member : cells) {
            if (is_filled(member)) batch.members.push_back(circles.members(), member, access);
        }
        batch.ends.push_back(batch.members.size());
    };
    std::size_t lines_done = file.text.line();
    const auto commit = [&](group_batch& batch) {
        const std::span<const index_type> members = batch.members.resolve(circles.members());
        std::size_t begin = 0;
        for (std::size_t nth = 0; nth < batch.ends.size(); ++nth) {
            const index_type circle = circles.add_circle(no_index, no_index);
            circles.set_origin(circle, {file.name, lines_done + batch.lines_before[nth] + 1});
            circles.add_memberships(circle, members.subspan(begin, batch.ends[nth] - begin));
            begin = batch.ends[nth];
        }
        lines_done = file.text.line();
        batch.lines_before.clear();
        batch.members.clear();
        batch.ends.clear();
    };
    read_batches<group_batch>(file, default_dialect(file, true), row_splitter::any_width, parse,
                              commit);
}

}  // namespace circlet::detail

#include <algorithm>
#include <utility>

#include "io/read/circle_formats.hpp"
#include "io/read/file_format.hpp"
#include "io/read/limits.hpp"
#include "io/read/row_batches.hpp"

namespace circlet::detail {
namespace {

struct named_line {
    std::string_view name;
    std::string_view members;
    /// A space stands for any run of blanks.
    char separator;
};

bool has_inner_tab(std::string_view lines) {
    while (!lines.empty()) {
        if (trimmed(take_line(lines)).find('\t') != std::string_view::npos) return true;
    }
    return false;
}

/// SNAP separates by tabs, so that names and ids may hold spaces. People type `name: id id`.
named_line split_name(std::string_view line, bool tabbed_file) {
    if (const std::size_t tab = line.find('\t'); tab < line.find_last_not_of(" \t")) {
        std::string_view name = trimmed(line.substr(0, tab));
        if (name.ends_with(':')) name.remove_suffix(1);
        return {name, line.substr(tab + 1), '\t'};
    }
    std::size_t colon = line.find(": ");
    if (colon == std::string_view::npos) colon = line.find(':');
    if (colon != std::string_view::npos) {
        const std::string_view members = line.substr(colon + 1);
        return {trimmed(line.substr(0, colon)), members,
                members.find(',') == std::string_view::npos ? ' ' : ','};
    }
    // Among lines with tabs, `old friends` is a circle with no members.
    std::string_view members = line;
    const std::string_view name = take_word(members);
    if (tabbed_file && !is_numeric(members)) return {trimmed(line), {}, '\t'};
    return {name, members, ' '};
}

/// Removes the first member of `line`, and gives it; it may be empty.
std::string_view take_member(named_line& line) {
    if (line.separator == ' ') return take_word(line.members);
    const std::string_view cell = line.members.substr(0, line.members.find(line.separator));
    line.members.remove_prefix(std::min(line.members.size(), cell.size() + 1));
    return trimmed(cell);
}

struct group_batch {
    id_batch members;
    buffer<std::size_t> ends;
};

}  // namespace

void read_named_lines(input_file& file, circle_collector& circles) {
    const std::string_view stem = stem_before(file.name, ".circles");
    const index_type owner = stem.empty() ? no_index : circles.owners().add(stem);
    const bool tabbed_file = has_inner_tab(file.text.peek(max_quoted_row));
    while (const std::optional<std::string_view> text = file.text.next_line()) {
        const std::string_view content = trimmed(*text);
        const bool comment = (content == "#" || content.starts_with("# ")) &&
                             content.find('\t') == std::string_view::npos;
        if (content.empty() || comment) continue;

        named_line line = split_name(*text, tabbed_file);
        const index_type circle = circles.add_circle(
            owner, line.name.empty() ? no_index : circles.names().add(line.name));
        while (!line.members.empty()) {
            const std::string_view member = take_member(line);
            if (!member.empty()) circles.add_membership(circle, circles.members().add(member));
        }
    }
}

void read_group_lines(input_file& file, circle_collector& circles) {
    const auto parse = [&](row cells, group_batch& batch, index_access access) {
        for (const std::string_view member : cells) {
            if (!member.empty()) batch.members.push_back(circles.members(), member, access);
        }
        batch.ends.push_back(batch.members.size());
    };
    const auto commit = [&](group_batch& batch) {
        const std::span<const index_type> members = batch.members.resolve(circles.members());
        std::size_t begin = 0;
        for (const std::size_t end : batch.ends) {
            circles.add_memberships(circles.add_circle(no_index, no_index),
                                    members.subspan(begin, end - begin));
            begin = end;
        }
        batch.members.clear();
        batch.ends.clear();
    };
    read_batches<group_batch>(file, default_dialect(file, true), parse, commit);
}

}  // namespace circlet::detail

#include "io/read/rows/cell_lists.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "io/read/rows/row_splitter.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t absent = std::string_view::npos;

/// Between the labels of a contact, in Google's export. No name holds it.
constexpr std::string_view label_separator = ":::";
constexpr auto usual_separators =
    std::to_array<std::string_view>({label_separator, "\n", "|", ";", ","});

std::string_view trimmed_item(std::string_view item) {
    item.remove_prefix(std::min(item.find_first_not_of(" \t\r\n"), item.size()));
    return without_spaces(item.substr(0, item.find_last_not_of(" \t\r\n") + 1));
}

/// The first `separator` that is not in brackets, as that of "Sport (rugby, golf)" is.
std::size_t find_outside_brackets(std::string_view text, std::string_view separator) {
    std::size_t found = text.find(separator);
    for (std::size_t open = text.substr(0, found).find('('); open != absent && found != absent;) {
        const std::size_t close = text.find(')', open);
        if (close == absent) break;
        if (close > found) found = text.find(separator, close);
        open = text.substr(0, found).find('(', close);
    }
    return found;
}

/// Adds the parts of `text` that are not empty.
void add_parts(std::string_view text, std::string_view separator, bool exact,
               std::vector<std::string_view>& parts) {
    while (!text.empty()) {
        const std::size_t end =
            exact ? text.find(separator) : find_outside_brackets(text, separator);
        if (const std::string_view part = trimmed_item(text.substr(0, end)); !part.empty())
            parts.push_back(part);
        text.remove_prefix(end == absent ? text.size() : end + separator.size());
    }
}

/// What is inside `[...]` or `{...}`, as Python, JSON and SQL write lists, or R's `c(...)`.
std::optional<std::string_view> inside_brackets(std::string_view cell) {
    if (cell.starts_with("c(") && cell.ends_with(')')) return cell.substr(2, cell.size() - 3);
    if ((cell.starts_with('[') && cell.ends_with(']')) ||
        (cell.starts_with('{') && cell.ends_with('}')))
        return cell.substr(1, cell.size() - 2);
    return std::nullopt;
}

/// Adds the items of a list in brackets, which must be in quotes unless they may be `bare`. False
/// if the cell is no such list.
bool add_bracketed(std::string_view cell, bool bare, std::vector<std::string_view>& items) {
    const std::optional<std::string_view> inside = inside_brackets(cell);
    if (!inside) return false;
    const std::size_t before = items.size();
    for (std::string_view rest = *inside; !rest.empty();) {
        const bool quoted = rest[0] == '\'' || rest[0] == '"';
        if (quoted ? rest.find(rest[0], 1) == absent : !bare) {
            items.resize(before);
            return false;
        }
        const std::string_view end = quoted ? rest.substr(0, 1) : ",";
        rest.remove_prefix(quoted ? 1 : 0);
        if (const std::string_view item = take_until(rest, end); !item.empty())
            items.push_back(item);
        rest.remove_prefix(std::min(rest.find_first_not_of(", "), rest.size()));
    }
    return true;
}

/// `[deleted]` is a name and `[0, 5]` a range, unless the column is plainly one of lists.
bool has_bare_lists(const name_table& cells, const list_context& context) {
    bool any_comma = false;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (cells[cell].find(',') == absent) continue;
        if (!inside_brackets(cells[cell])) return false;
        any_comma = true;
    }
    return any_comma && context.one_row_each;
}

/// Where a part has been seen among the cells.
struct part_record {
    std::size_t place;
    std::size_t list_size;
    std::size_t count;
    /// Whether it has also been seen alone, or at another place or in a list of another size.
    bool moves;
};

/// Which parts stand before and after a part.
struct neighbour_record {
    index_type next;
    /// Whether it is ever a whole cell, the last part of one, or followed by another part than
    /// `next`.
    bool ends_freely;
    bool starts_a_cell;
};

}  // namespace

std::optional<unusual_list> find_unusual_list(const name_index& names) {
    std::vector<std::string_view> parts;
    for (const std::string_view separator : {"/", "+", " & ", " and ", " "}) {
        for (std::size_t name = 0; name < names.size(); ++name) {
            parts.clear();
            add_parts(names.names()[name], separator, true, parts);
            const auto is_name = [&](std::string_view part) {
                return names.find(part) != no_index;
            };
            if (parts.size() > 1 && std::ranges::all_of(parts, is_name))
                return unusual_list{names.names()[name], separator};
        }
    }
    return std::nullopt;
}

bool may_be_list(std::string_view cell) {
    const auto is_separator = [](char byte) {
        return byte == ',' || byte == ';' || byte == '|' || byte == '\n';
    };
    return std::ranges::any_of(cell, is_separator) || cell.starts_with('[') ||
           cell.starts_with('{') || cell.starts_with("* ") || cell.find(label_separator) != absent;
}

bool may_hold_lists(std::string_view lines, char separator) {
    // A cell that holds the separator or a line break is in quotes.
    return std::ranges::any_of(
               std::string_view(",;|\"[{*"),
               [&](char mark) { return mark != separator && lines.find(mark) != absent; }) ||
           lines.find(label_separator) != absent;
}

list_syntax::list_syntax(const name_table& cells, const list_context& context)
    : bracketed_(true), bare_items_(has_bare_lists(cells, context)) {
    std::vector<std::string_view> items;
    for (const std::string_view separator : usual_separators) {
        std::size_t first = 0;
        while (first < cells.size() && cells[first].find(separator) == absent) ++first;
        if (first == cells.size()) continue;
        // Each separator is judged on the items that those before it leave.
        name_index texts;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            items.clear();
            if (add_bracketed(cells[cell], bare_items_, items)) continue;
            split(cells[cell], items);
            for (const std::string_view item : items) texts.add_checked(item);
        }
        if (separator == ",") find_joined_parts(texts, context);
        judge(separator, texts, context);
        // Then anything else in a label is part of it.
        if (separator == label_separator) break;
    }
}

void list_syntax::split(std::string_view cell, std::vector<std::string_view>& items) const {
    items.clear();
    if (cell.empty() || (bracketed_ && add_bracketed(cell, bare_items_, items))) return;
    items.push_back(cell);
    for (const std::string& separator : separators_) {
        const std::size_t count = items.size();
        for (std::size_t at = 0; at < count; ++at) split_at(items[at], separator, items);
        items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count));
    }
}

void list_syntax::split_at(std::string_view text, std::string_view separator,
                           std::vector<std::string_view>& items) const {
    const std::size_t first = items.size();
    add_parts(text, separator, exact_, items);
    if (separator != "," || joined_.size() == 0) return;
    std::size_t kept = first;
    bool continues = false;
    for (std::size_t at = first; at < items.size(); ++at) {
        const std::string_view part = items[at];
        if (continues) --kept;
        items[kept] = {continues ? items[kept].begin() : part.begin(), part.end()};
        ++kept;
        continues = joined_.find(part) != no_index;
    }
    items.resize(kept);
}

/// A name with commas ends in a part with "and", and its parts are never seen apart.
void list_syntax::find_joined_parts(const name_index& texts, const list_context& context) {
    name_index parts;
    std::vector<neighbour_record> records;
    std::vector<std::string_view> items;
    for (std::size_t text = 0; text < texts.size(); ++text) {
        items.clear();
        add_parts(texts.names()[text], ",", false, items);
        index_type next = no_index;
        for (std::size_t at = items.size(); at-- > 0;) {
            const index_type part = parts.add_checked(items[at]);
            const bool alone = context.whole_cells.find(items[at]) != no_index;
            if (part == records.size()) records.push_back({next, alone, alone});
            records[part].ends_freely |= next == no_index || next != records[part].next;
            records[part].starts_a_cell |= at == 0;
            next = part;
        }
    }
    // A part is numbered after the one that follows it, so one pass reaches back along a name.
    for (index_type part = 0; part < records.size(); ++part) {
        if (records[part].ends_freely || records[records[part].next].starts_a_cell) continue;
        const std::string_view next = parts.names()[records[part].next];
        if (next.find(" and ") != absent || next.find(" & ") != absent ||
            next.starts_with("and ") || joined_.find(next) != no_index)
            joined_.add_checked(parts.names()[part]);
    }
}

void list_syntax::judge(std::string_view separator, const name_index& texts,
                        const list_context& context) {
    name_index parts;
    std::vector<part_record> records;
    std::vector<std::string_view> items;
    std::size_t longest = 0;
    for (std::size_t text = 0; text < texts.size(); ++text) {
        items.clear();
        split_at(texts.names()[text], separator, items);
        longest = std::max(longest, items.size());
        for (std::size_t place = 0; items.size() > 1 && place < items.size(); ++place) {
            const index_type part = parts.add_checked(items[place]);
            if (part == records.size()) {
                const bool alone = context.whole_cells.find(items[place]) != no_index ||
                                   texts.find(items[place]) != no_index;
                records.push_back({place, items.size(), 0, alone});
            }
            ++records[part].count;
            records[part].moves |=
                records[part].place != place || records[part].list_size != items.size();
        }
    }
    std::size_t all = 0;
    std::size_t moving = 0;
    for (const part_record& record : records) {
        all += record.count;
        moving += record.moves ? record.count : 0;
    }
    if (all == 0 && separator != label_separator) return;

    // Once semicolons make the lists, a comma is most likely inside a name, as in "Li, Bo; Ash,
    // Cy".
    const bool suits_shape = separators_.empty() && (4 * moving >= all || context.plural_heading ||
                                                     (context.of_members && longest > 2));
    if (separator == label_separator || 2 * moving > all || (context.one_row_each && suits_shape)) {
        separators_.emplace_back(separator);
    } else if (context.one_row_each || 4 * moving >= all) {
        doubted_ = separator;
    }
}

}  // namespace circlet::detail

#include "io/read/circles/listed_rows.hpp"

#include <algorithm>
#include <vector>

#include "io/read/circles/contacts.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// About one, since a form may be sent in twice.
bool has_one_row_each(std::size_t row_count, std::size_t values) {
    return 5 * row_count <= 6 * values;
}

/// The items of each distinct cell of a column, as indices.
class divided_cells {
public:
    divided_cells(const name_table& cells, const list_syntax& syntax, name_index& ids,
                  bool has_labels) {
        std::vector<std::string_view> items;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            syntax.split(cells[cell], items);
            for (const std::string_view item : items) {
                if (has_labels && is_system_label(item)) {
                    system_label = item;
                } else {
                    items_.push_back(ids.add(item));
                }
            }
            offsets_.push_back(items_.size());
        }
    }

    [[nodiscard]] std::span<const index_type> operator[](index_type cell) const {
        if (cell == no_index) return {};
        return std::span(items_).subspan(offsets_[cell], offsets_[cell + 1] - offsets_[cell]);
    }

    /// One that was left out, if any was.
    std::string_view system_label;

private:
    buffer<index_type> items_;
    buffer<std::size_t> offsets_{0};
};

}  // namespace

std::optional<std::string> given_separator(const read_options& options) {
    if (options.split.empty()) return std::nullopt;
    if (options.split == "none") return "";
    if (options.split == "newline" || options.split == "\\n") return "\n";
    return options.split == "tab" || options.split == "\\t" ? "\t" : options.split;
}

void listed_rows::add(std::string_view member, std::string_view circle, std::string_view owner,
                      double strength) {
    const auto held = [](name_index& cells, std::string_view cell) {
        return cell.empty() ? no_index : cells.add_checked(cell);
    };
    rows_.push_back({{held(cells_[member_column], member), held(cells_[circle_column], circle)},
                     owner.empty() ? no_index : circles_.owners().add(owner),
                     strength});
}

std::size_t listed_rows::finish(std::size_t row_count) {
    const std::size_t half_empty = rows_.empty() ? 0 : add_memberships(row_count);
    if (layout_.kind != &membership_table || !file_.options.split.empty() ||
        !has_one_row_each(row_count, circles_.members().size()))
        return half_empty;
    if (const std::optional<unusual_list> list = find_unusual_list(circles_.names()))
        mention_whole(list->name, circle_column, list->separator);
    return half_empty;
}

std::size_t listed_rows::add_memberships(std::size_t row_count) {
    const std::array<list_syntax, 2> syntax = choose_syntax(row_count);
    const divided_cells members(cells_[member_column].names(), syntax[member_column],
                                circles_.members(), false);
    const divided_cells names(cells_[circle_column].names(), syntax[circle_column],
                              circles_.names(), layout_.kind == &membership_table);
    if (!given_separator(file_.options)) {
        mention(circle_column, syntax[circle_column]);
        mention(member_column, syntax[member_column]);
    }
    if (!names.system_label.empty())
        file_.notify(file_.text.place(0),
                     fmt::format("{} is the contact book's own label, and no circle",
                                 in_quotes(names.system_label)));

    std::size_t half_empty = 0;
    for (const held_row& each : rows_) {
        if (members[each.cells[member_column]].empty() || names[each.cells[circle_column]].empty())
            ++half_empty;
        for (const index_type name : names[each.cells[circle_column]]) {
            const index_type circle = circles_.add_circle(each.owner, name);
            for (const index_type member : members[each.cells[member_column]]) {
                layout_.has(strength_column)
                    ? circles_.add_membership(circle, member, each.strength)
                    : circles_.add_membership(circle, member);
            }
        }
    }
    return half_empty;
}

name_index& listed_rows::index_of(std::size_t role) const {
    return role == member_column ? circles_.members() : circles_.names();
}

bool listed_rows::has_plural_heading(std::size_t role) const {
    if (layout_.columns[role] >= layout_.headings.size()) return false;
    const std::string heading = lower_case(layout_.headings[layout_.columns[role]]);
    // In a question, as in "Which groups are you in?", the word may stand anywhere.
    std::string_view rest = heading;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
        if (word.ends_with('?')) word.remove_suffix(1);
        if (is_plural(word) &&
            (word.size() + 1 >= heading.size() || layout_.kind->roles[role].rank_of(word)))
            return true;
    }
    return false;
}

list_syntax listed_rows::infer_syntax(std::size_t role, std::size_t row_count) const {
    // A partition has one member and one label in each row, unless its heading says otherwise.
    if (layout_.kind != &membership_table && !has_plural_heading(role)) return {};
    const std::size_t other = role == member_column ? circle_column : member_column;
    std::size_t others = index_of(other).size();
    for (std::size_t cell = 0; cell < cells_[other].size(); ++cell)
        others += index_of(other).find(cells_[other].names()[cell]) == no_index ? 1 : 0;
    const bool one_row_each =
        has_one_row_each(row_count, others) && layout_.columns.further[role].empty();
    return {cells_[role].names(),
            {index_of(role), has_plural_heading(role), one_row_each, role == member_column}};
}

/// Only one of the columns holds lists, so that "Lee, Ann" stays whole beside "Choir, Drama".
std::array<list_syntax, 2> listed_rows::choose_syntax(std::size_t row_count) const {
    std::array<list_syntax, 2> syntax;
    const bool members_first =
        has_plural_heading(member_column) && !has_plural_heading(circle_column);
    const std::size_t first = members_first ? member_column : circle_column;
    const std::size_t second = members_first ? circle_column : member_column;
    if (const std::optional<std::string> separator = given_separator(file_.options)) {
        if (separator->empty()) return syntax;
        bool in_first = false;
        for (std::size_t cell = 0; cell < cells_[first].size() && !in_first; ++cell)
            in_first = cells_[first].names()[cell].find(*separator) != std::string_view::npos;
        // A separator that was given for the evidence must not cut a partition's "Lee, Ann".
        if (in_first || layout_.kind == &membership_table)
            syntax[in_first ? first : second] = list_syntax(*separator);
        return syntax;
    }
    syntax[first] = infer_syntax(first, row_count);
    if (syntax[first].separators().empty() &&
        !(layout_.columns.full_names && second == member_column))
        syntax[second] = infer_syntax(second, row_count);
    return syntax;
}

void listed_rows::mention(std::size_t role, const list_syntax& syntax) const {
    std::string_view list;
    std::size_t list_size = 0;
    std::string_view whole;
    std::string_view suspect = syntax.doubted();
    if (suspect.empty() && !syntax.separators().empty()) suspect = syntax.separators().back();
    std::vector<std::string_view> items;
    for (std::size_t cell = 0; cell < cells_[role].size(); ++cell) {
        syntax.split(cells_[role].names()[cell], items);
        std::erase_if(items, is_system_label);
        if (items.size() > 1 && list.empty()) {
            list = cells_[role].names()[cell];
            list_size = items.size();
        }
        const auto undivided = std::ranges::find_if(items, [&](std::string_view item) {
            return !suspect.empty() && item.find(suspect) != std::string_view::npos;
        });
        if (undivided != items.end() && whole.empty()) whole = *undivided;
    }
    if (!list.empty()) {
        file_.notify(file_.text.place(0),
                     compose("cells are read as lists, so {} is {} {}s{}", in_quotes(list),
                             list_size, role == member_column ? "member" : "circle",
                             !whole.empty() ? compose(", but {} is one", in_quotes(whole))
                                            : compose("; if each cell is one name, give {}",
                                                      setting{"split", "none"})));
    } else if (!whole.empty()) {
        mention_whole(whole, role, suspect);
    }
}

void listed_rows::mention_whole(std::string_view cell, std::size_t role,
                                std::string_view separator) const {
    file_.notify(file_.text.place(0),
                 compose("{} is read as one {}; if such cells are lists, give {}", in_quotes(cell),
                         layout_.kind->roles[role].name,
                         setting{"split", separator == "\n" ? "newline" : std::string(separator)}));
}

}  // namespace circlet::detail

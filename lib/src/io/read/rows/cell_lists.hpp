#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/name_index.hpp"

// "Choir, Drama" is two circles, but "Arts, Media and Sport" and "Lee, Ann" are one name each. No
// cell shows which it is, so the whole column is asked: the parts of a list also occur alone, or at
// other places in other lists, and the parts of a name do not.

namespace circlet::detail {

/// Whether the cell has any of the usual marks of a list.
[[nodiscard]] bool may_be_list(std::string_view cell);

/// Whether any cell of these rows may, which is far quicker to ask of them all at once.
[[nodiscard]] bool may_hold_lists(std::string_view lines, char separator);

struct unusual_list {
    std::string_view name;
    std::string_view separator;
};

/// One of `names` that is made of others, as "Choir / Drama" is. Such separators are too common in
/// names to be taken without being asked for.
[[nodiscard]] std::optional<unusual_list> find_unusual_list(const name_index& names);

/// What is known of a column, besides its cells that may be lists.
struct list_context {
    /// The cells that cannot be.
    const name_index& whole_cells;
    bool plural_heading;
    /// Whether each value of the other column has about one row, as it would beside lists.
    bool one_row_each;
    /// Whether the column holds members, of whom a circle is likely to have several.
    bool of_members;
};

/// How the cells of one column divide into items.
class list_syntax {
public:
    /// No cell divides.
    list_syntax() = default;
    /// Each cell divides at every `separator`.
    explicit list_syntax(std::string separator) : separators_{std::move(separator)}, exact_(true) {}
    /// What the distinct `cells` show.
    list_syntax(const name_table& cells, const list_context& context);

    /// Replaces `items` with those of `cell`.
    void split(std::string_view cell, std::vector<std::string_view>& items) const;

    [[nodiscard]] const std::vector<std::string>& separators() const { return separators_; }
    /// A separator that cells hold, and that might have made lists of them; or nothing.
    [[nodiscard]] const std::string& doubted() const { return doubted_; }

private:
    void split_at(std::string_view text, std::string_view separator,
                  std::vector<std::string_view>& items) const;
    void find_joined_parts(const name_index& texts, const list_context& context);
    void judge(std::string_view separator, const name_index& texts, const list_context& context);

    std::vector<std::string> separators_;
    bool exact_ = false;
    /// Whether cells such as `['a', 'b']` are lists, as pandas writes them.
    bool bracketed_ = false;
    /// Whether `[1, 2]` is one too.
    bool bare_items_ = false;
    /// Parts after which a comma is inside a name, as it is after the "Arts" above.
    name_index joined_;
    std::string doubted_;
};

}  // namespace circlet::detail

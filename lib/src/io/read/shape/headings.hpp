#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace circlet::detail {

inline constexpr std::size_t no_column = std::string_view::npos;

/// What a column may hold, and the headings that say so. Lists of headings are separated by spaces.
struct column_role {
    /// As the `columns` option spells it.
    std::string_view name{};
    std::string_view synonyms{};
    /// Headings that count only where there is no better one.
    std::string_view vague{};
    /// The last resort: things that people choose, as in `user,movie`.
    std::string_view items{};

    /// The ranks at which the vague headings and the items start.
    static constexpr int vague_rank = 8;
    static constexpr int item_rank = 16;

    /// How well `heading` names this role, 0 being best; nothing if it does not.
    [[nodiscard]] std::optional<int> rank_of(std::string_view heading) const;
};

inline constexpr std::size_t max_roles = 4;

/// The columns that a reader wants. The first two are required, and in some tables the third.
struct table_kind {
    /// For messages: what such a table holds.
    std::string_view contents;
    /// Any that are left over have no name.
    std::array<column_role, max_roles> roles;
    std::size_t required = 2;
    /// Whether its first two roles are a member and a group.
    bool of_groups = false;

    /// Whether a role may fill several columns, as members, groups and an edge's targets may.
    [[nodiscard]] bool may_repeat(std::size_t role) const {
        return of_groups ? role < 2 : role == 1 && required == 2;
    }
};

extern const table_kind membership_table;  ///< member, circle, owner, weight
extern const table_kind partition_table;   ///< member, community, owner
extern const table_kind edge_table;        ///< source, target, weight
extern const table_kind cascade_table;     ///< cascade, member, time

/// The roles of `membership_table`, and but for the last of `partition_table`.
enum membership_role : std::size_t { member_column, circle_column, owner_column, strength_column };

inline constexpr std::array table_kinds{&cascade_table, &membership_table, &edge_table,
                                        &partition_table};

/// The heading in lower case, without punctuation or a remark in brackets: `User ID`, `user_id` and
/// `#userId` have one key.
[[nodiscard]] std::string heading_key(std::string_view heading);

/// The key without a number or an ordinal: `Club`, `Club 2` and `Third club` have one stem.
[[nodiscard]] std::string heading_stem(std::string_view heading);

[[nodiscard]] bool is_plural(std::string_view word);

/// Whether `heading` names a role in a table of any kind.
[[nodiscard]] bool is_known_heading(std::string_view heading);

/// Whether R or pandas would put this heading above row names.
[[nodiscard]] bool is_index_heading(std::string_view heading);

/// Whether these are the headings that R, pandas or Polars make up: `V1,V2` or `0,1`.
[[nodiscard]] bool are_default_headings(std::span<const std::string> headings);

/// Where a table has the parts of a person's name, and what tells namesakes apart.
struct person_columns {
    explicit person_columns(std::span<const std::string> headings);

    [[nodiscard]] bool has_full_name() const { return given != no_column && family != no_column; }

    std::size_t given;
    std::size_t middle;
    std::size_t family;
    std::size_t email;
    std::size_t phone;
};

}  // namespace circlet::detail

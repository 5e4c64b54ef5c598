#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace circlet::detail {

/// What a column may hold, and the headings that say so. Lists of headings are separated by spaces.
struct column_role {
    /// As `--columns` spells it.
    std::string_view name;
    std::string_view synonyms;
    /// Headings that count only where there is no better one.
    std::string_view vague{};

    /// How well `heading` names this role, 0 being best; nothing if it does not.
    [[nodiscard]] std::optional<int> rank_of(std::string_view heading) const;
};

/// The columns that a reader wants. The first two are required, and in some tables the third.
struct table_kind {
    /// For messages: what such a table holds, and what to do with one.
    std::string_view contents;
    std::string_view use;
    std::array<column_role, 3> roles;
    std::size_t required = 2;
};

extern const table_kind membership_table;  ///< member, circle, owner
extern const table_kind partition_table;   ///< member, community, owner
extern const table_kind edge_table;        ///< source, target, weight
extern const table_kind cascade_table;     ///< cascade, member, time

inline constexpr std::array table_kinds{&cascade_table, &membership_table, &edge_table,
                                        &partition_table};

/// Whether `heading` names a role in a table of any kind.
[[nodiscard]] bool is_known_heading(std::string_view heading);

}  // namespace circlet::detail

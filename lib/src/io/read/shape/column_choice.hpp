#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/shape/headings.hpp"

namespace circlet::detail {

/// Which columns of a table have each role of a `table_kind`.
struct column_positions {
    /// The first or only column of each role, or `no_column`.
    std::array<std::size_t, max_roles> first{no_column, no_column, no_column, no_column};
    /// Any more columns of members and of circles, as `Club 2` is.
    std::array<std::vector<std::size_t>, 2> further{};
    /// Whether members are named by the table's `person_columns` together.
    bool full_names = false;

    [[nodiscard]] std::size_t operator[](std::size_t role) const { return first[role]; }
    [[nodiscard]] std::size_t& operator[](std::size_t role) { return first[role]; }

    void add(std::size_t role, std::size_t column);
    /// All the columns of a role.
    [[nodiscard]] std::vector<std::size_t> of(std::size_t role) const;
    /// Whether any role has this column.
    [[nodiscard]] bool holds(std::size_t column) const;
};

/// Which columns to read: by their usual headings, or as the `columns` option says.
class column_choice {
public:
    using header = std::span<const std::string>;

    /// Throws `option_error` unless `columns` is empty, names headings, or lists every role that is
    /// required.
    column_choice(const table_kind& kind, std::string_view columns);

    /// The columns, where the option lists them in order and so needs no header.
    [[nodiscard]] const std::optional<column_positions>& listed() const { return listed_; }
    /// Whether the option names headings, and so needs a header.
    [[nodiscard]] bool needs_header() const { return !named_.empty(); }

    /// The columns under `headings`, if that row is a header. Throws `input_error` where two
    /// columns have an equal claim to a role.
    [[nodiscard]] std::optional<column_positions> under(header headings) const;

    /// The columns that the option gives a role by heading or by place.
    [[nodiscard]] std::vector<std::size_t> given_for(std::size_t role, header headings) const;
    /// Whether the option says to pass over the column with this heading.
    [[nodiscard]] bool skips(std::string_view heading) const;
    /// A heading that the option names and `headings` lack.
    [[nodiscard]] std::optional<std::string> missing_from(header headings) const;

private:
    struct named_column {
        /// `no_column` for a column to skip.
        std::size_t role;
        std::string heading;
        std::string key;
    };

    [[nodiscard]] std::size_t role_of(std::string_view word) const;
    [[nodiscard]] bool is_named(std::string_view heading) const;
    /// The columns whose headings name `role` best.
    [[nodiscard]] std::vector<std::size_t> claims_to(std::size_t role, header headings) const;
    [[nodiscard]] std::vector<std::size_t> numbered_columns(std::size_t role,
                                                            header headings) const;
    void settle_members(header headings, std::vector<std::size_t>& members, bool& full_names) const;
    [[noreturn]] void refuse_rivals(std::size_t role, std::string_view first,
                                    std::string_view second) const;

    const table_kind& kind_;
    std::string text_;
    std::optional<column_positions> listed_;
    std::vector<named_column> named_;
};

/// The option `columns`, which may be empty, with one more item such as `weight=plays`.
[[nodiscard]] std::string with_column(std::string_view columns, std::string_view role,
                                      std::string_view heading);

}  // namespace circlet::detail

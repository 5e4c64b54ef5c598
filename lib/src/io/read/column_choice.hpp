#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/headings.hpp"
#include "io/read/row_splitter.hpp"

namespace circlet::detail {

inline constexpr std::size_t no_column = std::string_view::npos;

/// The column of each role of a `table_kind`, or `no_column`.
using column_positions = std::array<std::size_t, 3>;

/// Which columns to read: by their usual headings, or as `--columns` says.
class column_choice {
public:
    /// Throws `option_error` unless `columns` is empty or gives every role that is required.
    column_choice(const table_kind& kind, std::string_view columns);

    /// The columns, where `--columns` lists them in order and so needs no header.
    [[nodiscard]] const std::optional<column_positions>& listed() const { return listed_; }
    /// Whether `--columns` names headings, and so needs a header.
    [[nodiscard]] bool needs_header() const;

    /// The columns under `headings`, if that row is a header. Throws `input_error` where two
    /// columns have an equal claim to a role.
    [[nodiscard]] std::optional<column_positions> under(row headings) const;

private:
    [[nodiscard]] std::size_t role_of(std::string_view word) const;
    [[nodiscard]] std::optional<int> rank_of(std::size_t role, std::string_view heading) const;

    const table_kind& kind_;
    std::optional<column_positions> listed_;
    std::array<std::string, 3> named_;
};

}  // namespace circlet::detail

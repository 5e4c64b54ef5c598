#pragma once

#include <span>
#include <string>

#include "io/read/input_files.hpp"
#include "io/read/shape/row_layout.hpp"
#include "io/read/shape/table_top.hpp"

// The options that notes and refusals offer for a table. Each is complete, and is chosen by what
// the table's first rows hold, so that it gives a sensible result on that table.

namespace circlet::detail {

/// The ways in which the `unread` columns could be read, each after a semicolon.
[[nodiscard]] message offer_uses(const input_file& file, const row_layout& layout,
                                 const table_sample& body, std::span<const std::size_t> unread);

/// The ways to read a table of members and groups. They extend `given`, the `columns` option.
[[nodiscard]] message offer_groupings(const table_top& top, const table_kind& kind,
                                      const std::string& given);

/// The roles of `kind` under the headings in their order.
[[nodiscard]] message offer_in_order(const table_top& top, const table_kind& kind);

/// Whether each column lists distinct values, some of which stand in another column too.
[[nodiscard]] bool has_circle_columns(const table_top& top);

}  // namespace circlet::detail

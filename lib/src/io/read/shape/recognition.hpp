#pragma once

#include <optional>

#include "io/read/input_files.hpp"
#include "io/read/shape/headings.hpp"
#include "io/read/shape/row_layout.hpp"

namespace circlet::detail {

/// What to do with a file that was given for something else.
inline constexpr std::string_view circles_use = "cluster circles with circlet detect";
inline constexpr std::string_view graph_use = "cluster a graph with circlet cluster";

struct recognition {
    /// `table` where there is a layout; `automatic` where nothing tells.
    file_format format;
    /// From a header or the `columns` option.
    std::optional<row_layout> layout{};
};

/// The shape step, which text files and a workbook's sheets share: what `file` is to a reader whose
/// tables are of `kind`. A table of another kind gives nothing if it was found in a folder or an
/// archive, and an `input_error` if the caller named it.
[[nodiscard]] std::optional<recognition> recognise(input_file& file, const table_kind& kind);

/// Whether the header or the shape of `file` says that it is a table of `kind`.
[[nodiscard]] bool is_table_of(input_file& file, const table_kind& kind);

/// Throws the error for a file in a format that does not hold what tables of `kind` do.
[[noreturn]] void refuse_format(const input_file& file, file_format format, const table_kind& kind);

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <cstdint>

// What the readers refuse, besides `max_id_length` and `max_id_count`. docs/formats.md lists these.

namespace circlet::detail {

inline constexpr std::size_t max_line_length = std::size_t{1} << 30U;

/// Of a row that has a line break inside quotes. It is also the size of a thread's piece of a
/// table.
inline constexpr std::size_t max_quoted_row = std::size_t{128} << 10U;

/// Of brackets in JSON and GML, and of elements in XML.
inline constexpr std::size_t max_nesting = 256;

/// Vertices that a Matrix Market header may state beyond those that its entries could name.
inline constexpr std::uint64_t max_unnamed_vertices = 10'000'000;

/// Of a workbook's sheet: the most that LibreOffice allows, which is no less than Excel does.
inline constexpr std::uint64_t max_sheet_rows = std::uint64_t{1} << 24U;
inline constexpr std::uint64_t max_sheet_columns = 16384;

/// A compressed file may yield `free_expansion` bytes, and this many more for each of its own.
inline constexpr std::uint64_t max_expansion_ratio = 200;
inline constexpr std::uint64_t free_expansion = std::uint64_t{64} << 20U;

}  // namespace circlet::detail

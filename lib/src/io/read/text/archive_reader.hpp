#pragma once

#include <string_view>

#include <circlet/detail/function_ref.hpp>

#include "io/read/text/byte_source.hpp"

namespace circlet::detail {

/// Whether these first bytes are those of a tar or zip archive.
[[nodiscard]] bool starts_as_archive(std::string_view bytes);

/// Calls `visit(name, bytes)` for each entry that is not a folder, in one pass and in memory. An
/// entry whose bytes are not asked for costs next to nothing.
void for_each_entry(byte_source& packed, file_source& origin,
                    function_ref<void(std::string_view, byte_source&)> visit);

}  // namespace circlet::detail

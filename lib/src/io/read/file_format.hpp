#pragma once

#include <string_view>

#include <circlet/read.hpp>

namespace circlet::detail {

/// The format that a file's name stands for, whether or not it ends in `.gz`; or `automatic`.
[[nodiscard]] file_format format_by_name(std::string_view name);

/// The format that announces itself in the first lines of a file; or `automatic`.
[[nodiscard]] file_format format_by_content(std::string_view lines);

/// `sym`, `asym` or `bip`, if the first line is KONECT's header; otherwise empty.
[[nodiscard]] std::string_view konect_kind(std::string_view lines);

/// Whether a name ends in `suffix`, or in that and `.gz`, in any case.
[[nodiscard]] bool has_suffix(std::string_view name, std::string_view suffix);

/// The name before such a `suffix`; empty if it has another.
[[nodiscard]] std::string_view stem_before(std::string_view name, std::string_view suffix);

/// Whether a path within a folder or an archive is hidden, a document, or one of the files
/// that describe the data of SNAP or KONECT.
[[nodiscard]] bool is_companion(std::string_view path);

}  // namespace circlet::detail

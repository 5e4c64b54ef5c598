#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace circlet::detail {

/// For the first bytes of a file that is not UTF-8: what binary format it has, and what to do about
/// that. Nothing if it may be text in another encoding.
[[nodiscard]] std::optional<std::string> describe_binary(std::string_view bytes);

/// The same for the first lines of a text, which would otherwise be taken for a table.
[[nodiscard]] std::optional<std::string> describe_unread_text(std::string_view lines);

}  // namespace circlet::detail

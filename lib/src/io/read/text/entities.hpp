#pragma once

#include <string>
#include <string_view>

namespace circlet::detail {

/// `text` with each of XML's entities, such as `&amp;` or `&#235;`, replaced by its character.
[[nodiscard]] std::string without_entities(std::string_view text);

}  // namespace circlet::detail

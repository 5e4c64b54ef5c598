#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <circlet/message.hpp>
#include <circlet/wording.hpp>

namespace circlet::app {

/// `text` with each character that could drive a terminal spelt out, as `\x1b`, but for `kept`.
[[nodiscard]] std::string printable(std::string_view text, std::string_view kept = {});

/// "a, b or c".
[[nodiscard]] std::string listed(std::span<const std::string_view> words,
                                 std::string_view conjunction);

/// `line` with each setting spelt as an option, such as `--max-size 3`.
[[nodiscard]] std::string with_flags(const message& line);

/// The one of `names` that `typed` is a slip for, or the start of.
[[nodiscard]] std::optional<std::string_view> closest(std::string_view typed,
                                                      std::span<const std::string_view> names);

}  // namespace circlet::app

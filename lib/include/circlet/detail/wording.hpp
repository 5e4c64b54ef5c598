#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace circlet::detail {

/// "1,234".
[[nodiscard]] std::string grouped(std::uint64_t count);

/// "1 member", "1,234 members", "2 communities".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// "3 communities", or "3 communities, and 7 members alone". `all` includes those of one member.
[[nodiscard]] std::string counted_communities(std::uint64_t all, std::uint64_t alone);

/// `text` with each character that could drive a terminal spelt out, as `\x1b`, but for `kept`.
[[nodiscard]] std::string printable(std::string_view text, std::string_view kept = {});

/// "a, b or c".
[[nodiscard]] std::string listed(std::span<const std::string_view> words,
                                 std::string_view conjunction);

/// The one of `names` that `typed` is a misspelling of, or the start or end of.
[[nodiscard]] std::optional<std::string_view> closest(std::string_view typed,
                                                      std::span<const std::string_view> names);

}  // namespace circlet::detail

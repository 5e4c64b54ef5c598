#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace circlet::detail {

/// Whether every byte is ASCII other than NUL. Such text is valid, and in every normal form.
[[nodiscard]] bool is_plain_ascii(std::string_view text) noexcept;

/// Where `text` first holds a NUL or stops being UTF-8, or `npos`.
[[nodiscard]] std::size_t find_invalid_text(std::string_view text) noexcept;

/// Valid `text` in Unicode form NFC.
[[nodiscard]] std::string composed(std::string_view text);

/// Valid `text` with every letter in one case, and with no spaces of any kind.
[[nodiscard]] std::string without_case_or_spaces(std::string_view text);

/// A code point in UTF-8; empty for NUL, and for a number that is no code point.
[[nodiscard]] std::string encoded(std::int32_t code);

/// `text` in quotes for a one-line message: cut short, and with control characters escaped.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace circlet::detail

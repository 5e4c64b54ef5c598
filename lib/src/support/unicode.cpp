#include "support/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace circlet::detail {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// The length of the run of ASCII, other than NUL, at the start of `text`.
std::size_t plain_prefix(std::string_view text) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::size_t length = 0;
    for (std::uint64_t word = 0; length + sizeof word <= text.size(); length += sizeof word) {
        std::memcpy(&word, text.data() + length, sizeof word);
        if (((word | (word - ones)) & (ones * 0x80)) != 0) break;
    }
    while (length < text.size() && static_cast<signed char>(text[length]) > 0) ++length;
    return length;
}

}  // namespace

bool is_plain_ascii(std::string_view text) noexcept {
    return plain_prefix(text) == text.size();
}

std::size_t find_invalid_text(std::string_view text) noexcept {
    for (std::size_t at = plain_prefix(text); at < text.size();
         at += plain_prefix(text.substr(at))) {
        utf8proc_int32_t code = 0;
        const auto length = utf8proc_iterate(
            bytes_of(text) + at, static_cast<utf8proc_ssize_t>(text.size() - at), &code);
        if (length <= 0 || code == 0) return at;
        at += static_cast<std::size_t>(length);
    }
    return std::string_view::npos;
}

std::string composed(std::string_view text) {
    // Text below U+0300, the first combining mark, is in form NFC. That mark starts with 0xCC.
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0xCC; })) {
        return std::string(text);
    }
    utf8proc_uint8_t* result = nullptr;
    const auto length =
        utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                     static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(result, &std::free);
    if (length < 0) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

std::string without_case_or_spaces(std::string_view text) {
    std::string folded;
    for (utf8proc_int32_t code = 0; !text.empty();) {
        const auto length =
            utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
        text.remove_prefix(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(length, 1)));
        // Some capitals have two small forms, as sigma has.
        if (utf8proc_category(code) != UTF8PROC_CATEGORY_ZS)
            folded += encoded(utf8proc_tolower(utf8proc_toupper(code)));
    }
    return folded;
}

std::string encoded(std::int32_t code) {
    if (code <= 0 || !utf8proc_codepoint_valid(code)) return {};
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data())};
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string_view shown = text.substr(0, longest);
    shown = shown.substr(0, find_invalid_text(shown));
    return fmt::format("{:?}{}", shown, shown.size() < text.size() ? "..." : "");
}

}  // namespace circlet::detail

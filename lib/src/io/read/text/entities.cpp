#include "io/read/text/entities.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

/// The character that `&name;` stands for; empty if the name is unknown.
std::string entity_text(std::string_view name) {
    constexpr auto named = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"amp", "&"}, {"quot", "\""}, {"apos", "'"}, {"lt", "<"}, {"gt", ">"}});
    for (const auto& [known, text] : named) {
        if (name == known) return std::string(text);
    }
    if (!name.starts_with('#')) return {};
    const bool hex = name.starts_with("#x");
    std::int32_t code = 0;
    const char* const end = name.data() + name.size();
    return std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10).ptr == end
               ? encoded(code)
               : "";
}

}  // namespace

std::string without_entities(std::string_view text) {
    constexpr std::size_t longest_entity = 12;
    std::string plain;
    while (!text.empty()) {
        const std::size_t end = text[0] == '&' ? text.substr(0, longest_entity).find(';') : 0;
        const std::string character =
            end == 0 || end == std::string_view::npos ? "" : entity_text(text.substr(1, end - 1));
        plain += character.empty() ? text.substr(0, 1) : character;
        text.remove_prefix(character.empty() ? 1 : end + 1);
    }
    return plain;
}

}  // namespace circlet::detail

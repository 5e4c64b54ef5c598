#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace circlet::detail {

/// A piece of HTML or SVG. Any string that becomes one is escaped, so a user's text cannot turn
/// into a tag by an oversight.
class markup {
public:
    markup() = default;
    markup(std::string_view text);
    markup(const std::string& text) : markup(std::string_view(text)) {}
    markup(const char* text) : markup(std::string_view(text)) {}

    /// For the program's own style sheets and scripts.
    [[nodiscard]] static markup verbatim(std::string source);

    markup& operator+=(const markup& next);
    friend markup operator+(markup first, const markup& second) { return first += second; }

    [[nodiscard]] const std::string& source() const noexcept { return source_; }

private:
    std::string source_;
};

struct attribute {
    attribute(std::string_view key, std::string_view text) : name(key), value(text) {}
    /// A number, to two decimals: finer than a pixel.
    attribute(std::string_view key, double number);

    std::string_view name;
    markup value;
};

using attributes = std::initializer_list<attribute>;

/// An element with no content and no end tag.
[[nodiscard]] markup empty_element(std::string_view tag, attributes properties);
[[nodiscard]] markup element(std::string_view tag, attributes properties, const markup& content);
[[nodiscard]] markup element(std::string_view tag, const markup& content);

/// A paragraph of small print.
[[nodiscard]] markup note(const markup& content);

/// A picture with its caption. `id` is also the name under which the page saves it.
[[nodiscard]] markup figure(std::string_view id, const markup& drawn, std::string_view subject,
                            std::string_view caption);

/// A share as "37%". Only none is "0%", and only all is "100%".
[[nodiscard]] std::string percent(double share);

}  // namespace circlet::detail

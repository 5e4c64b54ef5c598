#include "report/markup.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace circlet::detail {
namespace {

std::string open_tag(std::string_view tag, attributes properties) {
    std::string source = "<";
    source += tag;
    for (const attribute& property : properties) {
        source += fmt::format(" {}=\"{}\"", property.name, property.value.source());
    }
    return source;
}

}  // namespace

markup::markup(std::string_view text) {
    source_.reserve(text.size());
    for (const char byte : text) {
        if (byte == '&') {
            source_ += "&amp;";
        } else if (byte == '<') {
            source_ += "&lt;";
        } else if (byte == '>') {
            source_ += "&gt;";
        } else if (byte == '"') {
            source_ += "&quot;";
        } else if (static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t') {
            // XML has no way to hold a control character, so it is shown as its Unicode picture.
            source_ += {'\xE2', '\x90', static_cast<char>(0x80 + byte)};
        } else {
            source_ += byte;
        }
    }
}

markup markup::verbatim(std::string source) {
    markup result;
    result.source_ = std::move(source);
    return result;
}

markup& markup::operator+=(const markup& next) {
    source_ += next.source_;
    return *this;
}

attribute::attribute(std::string_view key, double number)
    : name(key), value(fmt::format("{}", std::round(number * 100) / 100)) {}

markup empty_element(std::string_view tag, attributes properties) {
    return markup::verbatim(open_tag(tag, properties) + "/>");
}

markup element(std::string_view tag, attributes properties, const markup& content) {
    return markup::verbatim(
        fmt::format("{}>{}</{}>", open_tag(tag, properties), content.source(), tag));
}

markup element(std::string_view tag, const markup& content) {
    return element(tag, {}, content);
}

markup note(const markup& content) {
    return element("p", {{"class", "note"}}, content);
}

markup figure(std::string_view id, const markup& drawn, std::string_view subject,
              std::string_view caption) {
    return element(
        "figure", {{"id", id}},
        drawn + element("figcaption", element("p", element("b", subject) + " " + caption)));
}

std::string percent(double share) {
    if (share > 0 && share < 0.001) return "under 0.1%";
    if (share > 0 && share < 0.0095) return fmt::format("{:.1f}%", 100 * share);
    if (share < 1 && share > 0.99) return "over 99%";
    return fmt::format("{:.0f}%", 100 * share);
}

}  // namespace circlet::detail

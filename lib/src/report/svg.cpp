#include "report/svg.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace circlet::detail {

markup picture(std::string_view title, point size, const markup& content, std::string_view role) {
    return element(
        "svg",
        {{"xmlns", "http://www.w3.org/2000/svg"},
         {"viewBox", fmt::format("0 0 {:.0f} {:.0f}", size.x, size.y)},
         {"width", size.x},
         {"height", size.y},
         {"role", role},
         {"aria-label", title},
         {"font-family", "Helvetica, Arial, sans-serif"},
         {"font-size", 13},
         {"fill", ink}},
        empty_element("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}}) + content);
}

markup line(point from, point to, std::string_view colour, double width) {
    return empty_element("line", {{"x1", from.x},
                                  {"y1", from.y},
                                  {"x2", to.x},
                                  {"y2", to.y},
                                  {"stroke", colour},
                                  {"stroke-width", width}});
}

markup label(point at, std::string_view anchor, const markup& text) {
    return element("text", {{"x", at.x}, {"y", at.y}, {"dy", "0.35em"}, {"text-anchor", anchor}},
                   text);
}

double text_width(std::string_view text, double font_size) {
    const auto is_in = [](std::string_view letters, char letter) {
        return letters.find(letter) != std::string_view::npos;
    };
    double ems = 0.0;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        // Characters of three bytes or more are mostly East Asian, and square.
        if (byte >= 0xE0 || is_in("mwMW@%", letter)) {
            ems += 1.0;
        } else if (byte >= 0xC0 || (letter >= 'A' && letter <= 'Z')) {
            ems += 0.74;
        } else if (byte < 0x80) {
            ems += is_in(" ijlft.,:;'!|/", letter) ? 0.33 : 0.6;
        }
    }
    return ems * font_size;
}

std::vector<std::string> wrap(std::string_view text, double font_size, double width) {
    std::vector<std::string> lines{std::string(text)};
    double narrowest = text_width(text, font_size);
    if (narrowest <= width) return lines;
    for (std::size_t at = text.find(' '); at < text.size(); at = text.find(' ', at + 1)) {
        const std::string_view first = text.substr(0, at);
        const std::string_view second = text.substr(at + 1);
        const double wider = std::max(text_width(first, font_size), text_width(second, font_size));
        if (wider >= narrowest) continue;
        narrowest = wider;
        lines = {std::string(first), std::string(second)};
    }
    return lines;
}

}  // namespace circlet::detail

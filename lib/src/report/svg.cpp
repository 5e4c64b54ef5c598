#include "report/svg.hpp"

#include <fmt/format.h>

namespace circlet::detail {

markup picture(std::string_view title, point size, const markup& content) {
    return element(
        "svg",
        {{"xmlns", "http://www.w3.org/2000/svg"},
         {"viewBox", fmt::format("0 0 {:.0f} {:.0f}", size.x, size.y)},
         {"width", size.x},
         {"height", size.y},
         {"role", "img"},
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

}  // namespace circlet::detail

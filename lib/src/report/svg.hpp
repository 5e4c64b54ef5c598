#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "report/markup.hpp"

namespace circlet::detail {

struct point {
    double x = 0.0;
    double y = 0.0;

    friend point operator+(point a, point b) { return {a.x + b.x, a.y + b.y}; }
    friend point operator-(point a, point b) { return {a.x - b.x, a.y - b.y}; }
    friend point operator*(point a, double factor) { return {a.x * factor, a.y * factor}; }
    friend double length(point a) { return std::sqrt(a.x * a.x + a.y * a.y); }
};

/// The first six are of Okabe and Ito (2008), and stay apart under colour blindness. No picture
/// relies on colour alone.
inline constexpr std::array<std::string_view, 9> palette = {"#0072b2", "#d55e00", "#009e73",
                                                            "#cc79a7", "#e69f00", "#56b4e9",
                                                            "#7b61b8", "#7f9a2e", "#b5404f"};
inline constexpr std::string_view ink = "#1c2430";
inline constexpr std::string_view faint_ink = "#5d6877";

[[nodiscard]] inline std::string_view colour_of(std::size_t rank) {
    return palette[rank % palette.size()];
}

/// A whole picture, fit for a file of its own or for a page. `title` is for screen readers, which
/// look inside it only if its `role` is "group".
[[nodiscard]] markup picture(std::string_view title, point size, const markup& content,
                             std::string_view role = "img");

[[nodiscard]] markup line(point from, point to, std::string_view colour, double width = 1.0);

/// `anchor` is "start", "middle" or "end". The text is centred on the height of `at`.
[[nodiscard]] markup label(point at, std::string_view anchor, const markup& text);

/// At least about the width of a line of text. No font is at hand to measure it by.
[[nodiscard]] double text_width(std::string_view text, double font_size);

/// `text` as it is if it is narrow enough; otherwise in two lines, if it has a space to break at.
[[nodiscard]] std::vector<std::string> wrap(std::string_view text, double font_size, double width);

}  // namespace circlet::detail

#pragma once

#include <array>
#include <string_view>

#include "report/markup.hpp"

namespace circlet::detail {

struct point {
    double x = 0.0;
    double y = 0.0;
};

/// The colours of Okabe and Ito (2008), which stay apart under colour blindness; grey stands in
/// for their yellow, which is lost on white.
inline constexpr std::array<std::string_view, 7> palette = {
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"};
inline constexpr std::string_view ink = "#1f2328";
inline constexpr std::string_view faint_ink = "#6a737d";

/// A whole picture, fit for a file of its own or for a page. `title` is for screen readers.
[[nodiscard]] markup picture(std::string_view title, point size, const markup& content);

[[nodiscard]] markup line(point from, point to, std::string_view colour, double width = 1.0);

/// `anchor` is "start", "middle" or "end". The text is centred on the height of `at`.
[[nodiscard]] markup label(point at, std::string_view anchor, const markup& text);

}  // namespace circlet::detail

#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/markup.hpp"
#include "report/svg.hpp"

namespace circlet::detail {

struct axis {
    std::string label{};
    /// Values of 0 or less are left out of a logarithmic axis.
    bool logarithmic = false;
    /// Values that the axis reaches whatever the data, such as 0 and 1.
    std::vector<double> include{};
    /// For things in a row, which stand at 0, 1, 2 and so on: what to call each.
    std::vector<std::string> names{};
};

struct chart {
    /// For screen readers; a caption is the caller's to add.
    std::string title{};
    axis x{};
    axis y{};
};

struct bar {
    double from = 0.0;
    double to = 0.0;
    double count = 0.0;
};

struct series {
    /// For the legend, which is drawn when there are several.
    std::string name{};
    /// A point that is not finite is left out.
    std::vector<point> points{};
    /// A level to compare with: drawn with no markers.
    bool reference = false;
    /// Single points to notice: drawn as rings, with no line.
    bool marks = false;
};

/// Each returns one `<svg>` element, whose `source()` is also a whole SVG file.
[[nodiscard]] markup histogram(const chart& frame, std::span<const bar> bars);
/// Series differ in dashes as well as in colour, so that they can be told apart in grey.
[[nodiscard]] markup line_chart(const chart& frame, std::span<const series> lines);

}  // namespace circlet::detail

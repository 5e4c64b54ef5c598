#include "report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/scale.hpp"

namespace circlet::detail {
namespace {

constexpr double width = 360;
constexpr double height = 250;
constexpr double left = 56;
constexpr double right = width - 16;
constexpr double top = 12;
constexpr double bottom = height - 46;
constexpr double legend_row = 19;
constexpr std::array<std::string_view, 4> dashes = {"none", "7 3", "2 3", "9 3 2 3"};

bool can_show(const axis& along, double value) {
    return std::isfinite(value) && (!along.logarithmic || value > 0);
}

scale fit(const axis& along, std::vector<double> values) {
    if (!along.names.empty()) return scale(along.names);
    values.insert(values.end(), along.include.begin(), along.include.end());
    std::erase_if(values, [&](double value) { return !can_show(along, value); });
    if (values.empty()) values.push_back(along.logarithmic ? 1 : 0);
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    const bool whole = *most > 1 && std::all_of(values.begin(), values.end(), [](double value) {
        return value == std::floor(value);
    });
    return {*least, *most, along.logarithmic, whole};
}

/// Two scales, and where they put a value in the picture.
struct plot {
    scale x;
    scale y;

    [[nodiscard]] double across(double value) const {
        return left + x.fraction(value) * (right - left);
    }
    [[nodiscard]] double up(double value) const {
        return bottom - y.fraction(value) * (bottom - top);
    }
};

markup draw_axes(const chart& frame, const plot& area) {
    markup axes;
    for (const tick& each : area.y.ticks()) {
        const double y = area.up(each.value);
        axes += line({left, y}, {right, y}, "#e4e7eb") + label({left - 7, y}, "end", each.label);
    }
    for (const tick& each : area.x.ticks()) {
        const double x = area.across(each.value);
        axes += line({x, bottom}, {x, bottom + 4}, faint_ink);
        axes += label({x, bottom + 14}, "middle", each.label);
    }
    axes += line({left, bottom}, {right, bottom}, faint_ink);
    axes += label({(left + right) / 2, height - 11}, "middle", frame.x.label);
    return axes + element("g", {{"transform", "rotate(-90)"}},
                          label({-(top + bottom) / 2, 10}, "middle", frame.y.label));
}

markup draw_points(std::span<const point> places, double radius, std::string_view fill,
                   std::string_view stroke) {
    markup dots;
    for (const point& place : places) {
        dots += empty_element("circle", {{"cx", place.x}, {"cy", place.y}, {"r", radius}});
    }
    return element("g", {{"fill", fill}, {"stroke", stroke}, {"stroke-width", 1.8}}, dots);
}

markup draw_series(const series& values, std::span<const point> places, std::size_t index) {
    if (values.marks) return draw_points(places, 6, "none", ink);
    std::string path;
    for (const point& place : places) path += fmt::format("{:.1f},{:.1f} ", place.x, place.y);
    return (values.reference ? markup() : draw_points(places, 2.4, colour_of(index), "none")) +
           empty_element("polyline", {{"points", path},
                                      {"fill", "none"},
                                      {"stroke", colour_of(index)},
                                      {"stroke-width", 1.8},
                                      {"stroke-dasharray", dashes[index % dashes.size()]}});
}

}  // namespace

markup histogram(const chart& frame, std::span<const bar> bars) {
    std::vector<double> edges;
    // A bar of one needs some height on a logarithmic axis.
    std::vector<double> counts = {frame.y.logarithmic ? 0.5 : 0.0};
    for (const bar& each : bars) {
        edges.insert(edges.end(), {each.from, each.to});
        counts.push_back(each.count);
    }
    const plot area{fit(frame.x, edges), fit(frame.y, counts)};

    markup content = draw_axes(frame, area);
    for (const bar& each : bars) {
        if (each.count <= 0) continue;
        const double span = area.across(each.to) - area.across(each.from);
        const double gap = std::min(1.0, span / 5);
        content += element("rect",
                           {{"x", area.across(each.from) + gap / 2},
                            {"y", area.up(each.count)},
                            {"width", span - gap},
                            {"height", bottom - area.up(each.count)},
                            {"fill", palette[0]}},
                           element("title", fmt::format("{:.12g}", each.count)));
    }
    return picture(frame.title, {width, height}, content);
}

markup line_chart(const chart& frame, std::span<const series> lines) {
    std::vector<double> xs;
    std::vector<double> ys;
    for (const series& each : lines) {
        for (const point& value : each.points) {
            xs.push_back(value.x);
            ys.push_back(value.y);
        }
    }
    const plot area{fit(frame.x, xs), fit(frame.y, ys)};

    markup content = draw_axes(frame, area);
    double extent = height;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        std::vector<point> places;
        for (const point& value : lines[index].points) {
            if (!can_show(frame.x, value.x) || !can_show(frame.y, value.y)) continue;
            places.push_back({area.across(value.x), area.up(value.y)});
        }
        content += draw_series(lines[index], places, index);
        if (lines.size() == 1) break;
        const double y = extent + legend_row / 2;
        const std::vector<point> sample =
            lines[index].marks ? std::vector<point>{{30, y}} : std::vector<point>{{16, y}, {44, y}};
        content += draw_series(lines[index], sample, index);
        content += label({left, y}, "start", lines[index].name);
        extent += legend_row;
    }
    return picture(frame.title, {width, extent}, content);
}

}  // namespace circlet::detail

#include "report/figures.hpp"

#include <algorithm>
#include <vector>

#include "report/charts.hpp"

namespace circlet::detail {

markup draw_weights(std::span<const weight_bin> bins) {
    std::vector<bar> bars;
    for (const weight_bin& bin : bins) {
        bars.push_back({bin.from, bin.to, static_cast<double>(bin.edges)});
    }
    return histogram({.title = "The distribution of edge weights",
                      .x = {.label = "Edge weight"},
                      .y = {.label = "Edges"}},
                     bars);
}

markup draw_sweep(std::span<const sweep_row> rows, std::optional<point> shown) {
    const bool by_resolution = std::any_of(rows.begin(), rows.end(), [&](const sweep_row& row) {
        return row.resolution != rows.front().resolution;
    });
    std::vector<series> lines{{.name = "Communities found, on the induced graph"},
                              {.name = "The same communities, on the ties"},
                              {.name = "Baseline: the ties' own communities", .reference = true}};
    for (const sweep_row& row : rows) {
        const double x = by_resolution ? row.resolution : row.theta;
        lines[0].points.push_back({x, row.modularity});
        if (row.modularity_original) lines[1].points.push_back({x, *row.modularity_original});
        if (row.baseline) lines[2].points.push_back({x, *row.baseline});
    }
    if (shown)
        lines.push_back(
            {.name = "The communities on this page", .points = {*shown}, .marks = true});
    std::erase_if(lines, [](const series& line) { return line.points.empty(); });
    for (series& line : lines) {
        std::sort(line.points.begin(), line.points.end(),
                  [](point one, point other) { return one.x < other.x; });
    }
    return line_chart(
        {.title = by_resolution ? "Modularity against resolution" : "Modularity against theta",
         .x = {.label = by_resolution ? "Resolution" : "Theta"},
         .y = {.label = "Modularity", .include = {0.0, 1.0}}},
        lines);
}

}  // namespace circlet::detail

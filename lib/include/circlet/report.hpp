#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <circlet/histogram.hpp>
#include <circlet/jobs.hpp>
#include <circlet/named_graph.hpp>
#include <circlet/sweep.hpp>

namespace circlet {

/// A report is made to be shared, so by default it is at `disclosure::no_owners`.
struct report_options {
    /// The paths of the inputs, for the title. It shows no folder, and no name that is withheld.
    std::vector<std::string> inputs{};
    /// Name the owners, and all of their circles.
    bool show_owners = false;
    /// Leave out every member's id too. It cannot be combined with `show_owners`.
    bool anonymous = false;
    /// Ties to compare the circles or cascades with. Default: those that were mixed in, if any.
    std::optional<named_graph> ties{};
    /// Whether that comparison leaves out the owners of circles, as the paper does.
    bool drop_egos = true;
};

/// One HTML document that needs no other file, and may load none. It tests `found` against chance,
/// unless that has been done, within the limits of `found.options`.
[[nodiscard]] std::string report_page(const detection& found, const report_options& options = {});

/// The page's map of the communities, as an SVG file in the proportions of a slide.
[[nodiscard]] std::string report_map(const detection& found, const report_options& options = {});

/// The distribution of edge weights, the paper's Figure 2, as an SVG file.
[[nodiscard]] std::string weight_figure(std::span<const weight_bin> bins);

/// Modularity against theta, the paper's Figure 3, as an SVG file; or against resolution, if only
/// that varies. The rows must not vary in both.
[[nodiscard]] std::string sweep_figure(std::span<const sweep_row> rows);

}  // namespace circlet

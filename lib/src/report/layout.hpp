#pragma once

#include <span>
#include <vector>

#include <circlet/weighted_edge.hpp>

#include "report/svg.hpp"

namespace circlet::detail {

struct disc {
    point centre;
    double radius;
};

/// A disc to be placed, with the size of its label.
struct labelled_disc {
    /// In proportion to its area.
    double amount;
    point label;
};

struct layout_options {
    point size;
    /// The share of the picture that the discs should cover, and the most for one radius.
    double cover;
    double largest_radius;
    /// Whether a label goes inside its disc where it fits. Otherwise it is below.
    bool labels_inside;
    /// The clear space around each disc and label, in pixels.
    double clearance;

    [[nodiscard]] bool holds_label(double radius, point label) const;
};

/// The space between a disc and the label below it.
inline constexpr double label_gap = 4;

/// Places `items`, which come largest first, so that no disc or label meets another or leaves the
/// picture, and nearer to each other the heavier their edge. If they cannot all be fitted in, the
/// last are left out. The same input gives the same places.
[[nodiscard]] std::vector<disc> lay_out(std::span<const labelled_disc> items,
                                        std::span<const weighted_edge> edges,
                                        const layout_options& options);

/// `count` points that fill a disc evenly, from the centre outwards (Vogel 1979).
[[nodiscard]] std::vector<point> sunflower(const disc& area, std::size_t count);

}  // namespace circlet::detail

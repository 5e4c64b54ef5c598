#pragma once

#include <optional>
#include <span>

#include <circlet/histogram.hpp>
#include <circlet/sweep.hpp>

#include "report/svg.hpp"

namespace circlet::detail {

/// The distribution of edge weights: the paper's Figure 2.
[[nodiscard]] markup draw_weights(std::span<const weight_bin> bins);

/// Modularity against theta, the paper's Figure 3; or against resolution, if only that varies.
/// The rows must not vary in both. `shown` marks the communities of a report.
[[nodiscard]] markup draw_sweep(std::span<const sweep_row> rows, std::optional<point> shown = {});

}  // namespace circlet::detail

#pragma once

#include <span>

#include <circlet/histogram.hpp>
#include <circlet/sweep.hpp>

#include "markup.hpp"

namespace circlet::drawing {

/// The distribution of edge weights: the paper's Figure 2.
[[nodiscard]] markup weight_figure(std::span<const weight_bin> bins);

/// Modularity against theta, the paper's Figure 3; or against resolution, if only that varies.
/// The rows must not vary in both.
[[nodiscard]] markup sweep_figure(std::span<const sweep_row> rows);

}  // namespace circlet::drawing

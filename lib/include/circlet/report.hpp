#pragma once

#include <optional>
#include <span>
#include <string>

#include <circlet/cascade_network.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/histogram.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/name_table.hpp>
#include <circlet/sweep.hpp>

namespace circlet {

/// A clustering, and what it was found from.
struct report_subject {
    /// The names of the inputs.
    std::string title;
    /// The version and the options, in words.
    std::string method;
    /// One of these two is null.
    const circle_set* circles;
    const cascade_set* cascades;
    induce_options circle_weights;
    cascade_options cascade_weights;
    /// Null where there are none.
    const network* ties;
    /// The evidence's share of the weight, if the ties were mixed in.
    std::optional<double> mix;
    network graph;
    const name_table* members;
    cluster_options options;
    const cluster_result* result;
    /// By member; both are empty without a consensus.
    std::span<const double> firmness;
    std::span<const double> stability;
    /// The modularity that shuffled evidence reaches.
    double chance;
};

/// One HTML document that needs no other file, and may load none.
[[nodiscard]] std::string report_page(const report_subject& subject);

/// The distribution of edge weights, the paper's Figure 2, as an SVG file.
[[nodiscard]] std::string weight_figure(std::span<const weight_bin> bins);

/// Modularity against theta, the paper's Figure 3, as an SVG file; or against resolution, if only
/// that varies. The rows must not vary in both.
[[nodiscard]] std::string sweep_figure(std::span<const sweep_row> rows);

}  // namespace circlet

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/measure.hpp>
#include <circlet/network.hpp>

namespace circlet {

/// The values to try. There is a row for each pair, by theta and then by resolution.
struct sweep_grid {
    std::vector<double> thetas{0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};
    /// Empty: the resolution of the cluster options.
    std::vector<double> resolutions{};
    /// Known labels to compare each row with, as for `measure_agreement`. Empty: none.
    partition truth{};
};

/// Each modularity is at the row's resolution, or at 1 for the constant Potts model.
struct sweep_row {
    double theta = 0.0;
    double resolution = 1.0;
    std::uint64_t edges = 0;
    /// Each member who is `alone` counts as one.
    std::size_t communities = 0;
    std::size_t isolated = 0;
    /// On the induced graph at this theta.
    double modularity = 0.0;
    /// Of the same communities on the original graph, where there is one.
    std::optional<double> modularity_original{};
    /// What clustering the original graph itself reaches there.
    std::optional<double> baseline{};
    /// Of `modularity` and `edges`, where they are estimates.
    measure_margins margins{};
    std::size_t alone = 0;
    /// Of the other communities, largest first.
    std::vector<std::size_t> sizes{};
    /// With the grid's `truth`, where there is one.
    std::optional<circlet::agreement> agreement{};
};

/// Clusters `induced` at each point of `grid`. Its rows are computed once, if they fit in
/// `options.max_memory`, and each theta filters them: so induce it at the lowest theta or below.
/// A row is what `find_communities` gives on the network induced at that theta.
[[nodiscard]] std::vector<sweep_row> sweep(const network& induced, const sweep_grid& grid = {},
                                           const cluster_options& options = {});

/// The same with the `original` graph, which holds the members of `induced` at the same indices
/// and any others after them.
[[nodiscard]] std::vector<sweep_row> sweep(const network& induced, const network& original,
                                           const sweep_grid& grid = {},
                                           const cluster_options& options = {});

}  // namespace circlet

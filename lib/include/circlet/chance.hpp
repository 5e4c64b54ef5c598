#pragma once

#include <cstdint>
#include <optional>

#include <circlet/circle_set.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/network.hpp>

namespace circlet {

/// Deals each owner's memberships out again at random. Each circle keeps its size, each member
/// keeps their number of circles with each owner, and nobody is in a circle twice. Circles with no
/// owner are shuffled together. Members keep their indices.
[[nodiscard]] circle_set shuffle_circles(const circle_set& circles, std::uint64_t seed = 0);

/// What the method finds in evidence that means nothing.
struct chance_level {
    /// The modularity on the graph that the shuffled evidence induces.
    double on_induced = 0.0;
    /// The modularity of the same communities on the original graph, where there is one.
    std::optional<double> on_original{};
};

/// Shuffles `circles` with `options.seed`, and clusters what they then induce. `original`, which
/// may be null, holds their members at the same indices and any others after them.
[[nodiscard]] chance_level circles_by_chance(const circle_set& circles,
                                             const induce_options& inducing = {},
                                             const cluster_options& options = {},
                                             const network* original = nullptr);

}  // namespace circlet

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <circlet/cascade_network.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/compact_graph.hpp>
#include <circlet/evidence.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/network.hpp>

namespace circlet {

/// Deals each owner's memberships out again at random. Each circle keeps its size, each member
/// keeps their strengths and their number of circles with each owner, and nobody is in a circle
/// twice. Circles with no owner are shuffled together. Members keep their indices.
[[nodiscard]] circle_set shuffle_circles(const circle_set& circles, std::uint64_t seed = 0);

/// Joins the ends of the edges again at random, with no pair joined twice. Each vertex keeps its
/// loop and its number of neighbours, or of arcs out and in, and the edges keep their weights.
[[nodiscard]] compact_graph shuffle_edges(const compact_graph& graph, std::uint64_t seed = 0);

/// What a test against chance deals out again.
enum class shuffled_part { circles, times, edges };

/// A test of whether clustering finds more in some evidence than in shuffles of it. Both are
/// clustered by `find_communities` with the same options, less `initial` and `fixed`, which know
/// the evidence and not its shuffles. There are 999 shuffles at most, and on large data as few
/// as 3.
struct chance_level {
    /// The mean modularity of the shuffles, each on the graph that it induces.
    double on_induced = 0.0;
    /// The mean modularity of the same communities on the original graph, where there is one.
    std::optional<double> on_original{};
    /// The standard deviation of the shuffles' modularity.
    double spread = 0.0;
    /// The modularity of the evidence itself.
    double observed = 0.0;
    std::size_t runs = 0;
    /// The shuffles whose modularity was as high as `observed`.
    std::size_t reached = 0;
    /// How probable so high a modularity is by chance: (reached + 1) / (runs + 1), unless it is
    /// `extrapolated`.
    double p_value = 1.0;
    /// Whether the test ended early, on a lead far beyond the spread. `p_value` is then an upper
    /// bound, which holds if the shuffles' modularity is normally distributed.
    bool extrapolated = false;
    shuffled_part shuffled = shuffled_part::circles;
    /// The 95% margins of error of `on_induced` and `observed`, where modularity is estimated.
    std::optional<double> induced_margin{};
    std::optional<double> observed_margin{};

    static constexpr double real_p = 0.001;

    /// Whether the lead speaks for real structure. A `p_value` up to 0.05 only suggests it.
    [[nodiscard]] bool beats_chance() const noexcept { return p_value <= real_p; }
};

/// Tests `circles` against `shuffle_circles`, with seeds drawn from `options.seed`.
[[nodiscard]] chance_level circles_by_chance(const circle_set& circles,
                                             const induce_options& inducing = {},
                                             const cluster_options& options = {});

/// The same with the `original` graph, which holds the members of `circles` at the same indices
/// and any others after them.
[[nodiscard]] chance_level circles_by_chance(const circle_set& circles, const network& original,
                                             const induce_options& inducing = {},
                                             const cluster_options& options = {});

/// The same against `shuffle_times`, which keeps who adopted what: it tests the order of adoption.
[[nodiscard]] chance_level cascades_by_chance(const cascade_set& cascades,
                                              const cascade_options& inducing = {},
                                              const cluster_options& options = {});

/// The same against `shuffle_edges`.
[[nodiscard]] chance_level graph_by_chance(const compact_graph& graph,
                                           const cluster_options& options = {});

/// Whichever of the three suits `given`. Ties that are mixed in play no part.
[[nodiscard]] chance_level evidence_by_chance(const evidence& given,
                                              const cluster_options& options = {});

/// The figures in a sentence, such as "Modularity is 0.6723, against 0.4417 (standard deviation
/// 0.0310) in 999 shuffles of the circles, of which none reached it (p = 0.001)."
[[nodiscard]] std::string describe_figures(const chance_level& level);

/// What follows from the figures, in a sentence of plain words.
[[nodiscard]] std::string describe_verdict(const chance_level& level);

}  // namespace circlet

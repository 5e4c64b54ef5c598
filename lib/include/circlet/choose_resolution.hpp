#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/detail/visitor_calls.hpp>
#include <circlet/events.hpp>
#include <circlet/evidence.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/network.hpp>

namespace circlet {

/// One resolution that was tried.
struct resolution_step {
    double resolution = 1.0;
    /// How well communities found without a fifth of the evidence predict that fifth: the gain in
    /// log-likelihood over having no communities, for each membership or unit of weight.
    double held_out = 0.0;
    /// The communities found in all the evidence; empty but for the step that was chosen.
    std::optional<std::size_t> communities{};
    /// Newman's estimate of the resolution, from the communities of this step.
    std::optional<double> estimate{};
    /// Two standard errors of `held_out`.
    double margin = 0.0;
};

/// Why the search ended.
enum class resolution_outcome {
    settled,      ///< the estimate agrees with the resolution
    held_back,    ///< the estimate differs, but the held-out evidence is not clearly for it
    unsettled,    ///< the estimate differs, but the search has run out of steps
    unsupported,  ///< no resolution predicts the held-out evidence, so the starting one was kept
};

struct resolution_choice {
    double resolution = 1.0;
    resolution_outcome outcome = resolution_outcome::settled;
    std::vector<resolution_step> path;
    /// At `resolution`: the consensus of several runs, or what `effort::best` finds if it was asked
    /// for.
    cluster_result result;
};

/// Chooses the resolution with no labels, starting from `options.resolution`, and clusters at it,
/// always with Leiden. Each step is checked on held-out edges, and the start stands unless another
/// is clearly better. Throws `option_error` for the constant Potts model and for vertex weights,
/// which the estimate does not cover.
///
/// `advance` is told of each resolution that is tried, and then of each run at the chosen one,
/// which the other handlers see too. After a stop, the result is one run at the best resolution so
/// far.
[[nodiscard]] resolution_choice choose_resolution(const network& graph,
                                                  const cluster_options& options = {},
                                                  const event_handlers& handlers = {});

/// The same for the graph that `given` induces. Unless it has ties, whole circles or cascades are
/// held out, since the edges of one would give each other away. With `objective::bipartite`, the
/// result is as that of `two_mode_communities`.
[[nodiscard]] resolution_choice choose_resolution(const evidence& given,
                                                  const cluster_options& options = {},
                                                  const event_handlers& handlers = {});

/// Either of those with a visitor, which gets member indices in place of vertices.
template <detail::visitor_type Visitor>
[[nodiscard]] resolution_choice choose_resolution(const network& graph,
                                                  const cluster_options& options,
                                                  Visitor&& visitor) {
    return detail::visit_members(visitor, graph, graph.member_count(),
                                 [&](const event_handlers& handlers) {
                                     return choose_resolution(graph, options, handlers);
                                 });
}

template <detail::visitor_type Visitor>
[[nodiscard]] resolution_choice choose_resolution(const evidence& given,
                                                  const cluster_options& options,
                                                  Visitor&& visitor) {
    return detail::visit_members(visitor, given, given.members().size(),
                                 [&](const event_handlers& handlers) {
                                     return choose_resolution(given, options, handlers);
                                 });
}

/// The name of the enumerator.
[[nodiscard]] std::string_view to_string(resolution_outcome outcome) noexcept;

}  // namespace circlet

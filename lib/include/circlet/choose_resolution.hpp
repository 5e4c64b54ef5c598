#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/network.hpp>

namespace circlet {

/// One resolution that was tried.
struct resolution_step {
    double resolution = 1.0;
    std::size_t communities = 0;
    /// The resolution that these communities call for.
    double estimate = 1.0;
};

/// Why the search ended.
enum class resolution_outcome {
    settled,       ///< the communities call for the resolution that found them
    ran_away,      ///< each step called for a finer one, so the last supported step was kept
    no_structure,  ///< nothing to estimate from, so the starting resolution was kept
};

struct resolution_choice {
    double resolution = 1.0;
    resolution_outcome outcome = resolution_outcome::settled;
    std::vector<resolution_step> path;
    /// The best communities found at `resolution`.
    cluster_result result;
};

/// Chooses the resolution with no labels, starting from `options.resolution`, and clusters at it.
/// The search always runs Leiden. Throws `option_error` for the constant Potts model and for
/// vertex weights, which its estimate does not cover.
[[nodiscard]] resolution_choice choose_resolution(const network& graph,
                                                  const cluster_options& options = {});

/// "settled", "ran_away" or "no_structure".
[[nodiscard]] std::string_view name_of(resolution_outcome outcome) noexcept;

}  // namespace circlet

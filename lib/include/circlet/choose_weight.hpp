#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <circlet/choose_resolution.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/evidence.hpp>

namespace circlet {

struct weight_search {
    /// Whether to choose the resolution too, as `choose_resolution` does.
    bool with_resolution = false;
    /// Whether `objective::bipartite` is a candidate. It never is where there are ties.
    bool two_mode = true;
};

/// One way for circles to count, and how it did.
struct weight_trial {
    /// That of a `circle_weight`, or "bipartite".
    std::string_view name{};
    double resolution = 1.0;
    /// As `resolution_step::held_out`.
    double held_out = 0.0;
    /// Two standard errors of its lead over the first trial. Only a greater lead counts.
    double margin = 0.0;
};

struct weight_choice {
    /// The evidence and the options to cluster it with, as chosen. Where the objective is
    /// `bipartite`, they are for `two_mode_communities`.
    evidence given;
    cluster_options options{};
    /// Jaccard's is the first.
    std::vector<weight_trial> trials{};
    /// An index into `trials`.
    std::size_t chosen = 0;
    /// Whether that trial predicts clearly better than having no communities does.
    bool supported = false;
    /// The names of the candidates that were left out, since the circles are too large for them.
    std::vector<std::string_view> too_slow{};
    /// With `with_resolution`: the search of the chosen trial, and its communities.
    std::optional<resolution_choice> resolution{};
};

/// Chooses how circles count, with no labels. Each candidate clusters the evidence without a fifth
/// of its circles, and is judged on how that predicts their members. Jaccard stands unless another
/// is clearly better. Throws `option_error` for evidence with no circles, and for what suits only
/// one weight: a theta, a similarity, vertex weights, or an objective but modularity.
[[nodiscard]] weight_choice choose_weight(const evidence& given,
                                          const cluster_options& options = {},
                                          const weight_search& search = {});

}  // namespace circlet

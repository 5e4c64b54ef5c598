#pragma once

#include <optional>
#include <vector>

#include <circlet/cascade_checks.hpp>
#include <circlet/chance.hpp>
#include <circlet/compare.hpp>
#include <circlet/report.hpp>
#include <circlet/scores.hpp>
#include <circlet/sweep.hpp>

#include "report/roster.hpp"
#include "report/weight_range.hpp"

namespace circlet::detail {

/// What `compare` gives for the evidence and the ties.
struct tie_comparison {
    comparison both;
    /// The report's own communities on the same graphs, unless they are those of `both.circles`.
    std::optional<compared_partition> shown;
    /// Whether the circles have owners, and whether the comparison leaves them out.
    bool has_egos;
    bool drops_egos;
};

/// What the threshold does to the circles or cascades alone.
struct theta_study {
    /// The one that was used, and the modularity there of the report's own communities.
    double theta;
    double modularity;
    /// Before any threshold.
    weight_range weights;
    /// Empty where clustering again at each theta would take too long.
    std::vector<sweep_row> sweep;
};

/// All that a page says beyond who is in which community.
struct findings {
    /// By rank.
    partition_scores scores{};
    /// Where ties are mixed in, this is of the circles or cascades alone.
    chance_level chance{};
    std::optional<cohort_match> cohorts{};
    std::optional<tie_comparison> ties{};
    /// Empty for a plain graph.
    std::optional<theta_study> thetas{};
};

[[nodiscard]] findings examine(const roster& shown, const report_options& options);

/// Whether there are ties and nothing else.
[[nodiscard]] inline bool is_plain_graph(const evidence& given) {
    return given.circles() == nullptr && given.cascades() == nullptr;
}

[[nodiscard]] inline bool is_two_mode(const detection& found) {
    return found.options.objective == objective::bipartite;
}

[[nodiscard]] inline bool is_mixed(const evidence& given) {
    return given.ties() != nullptr && !is_plain_graph(given);
}

}  // namespace circlet::detail

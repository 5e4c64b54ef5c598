#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/evidence.hpp>
#include <circlet/network.hpp>

#include "cluster/engine.hpp"
#include "study/held_out_gains.hpp"
#include "study/planted_fit.hpp"
#include "study/run_pool.hpp"

namespace circlet::detail {

/// The communities of each fold at one resolution, and how they predict what the folds lack.
struct validated_run {
    double resolution = 1.0;
    /// By member, numbered below the number of members.
    std::vector<partition> communities{};
    held_out_gains held_out{};
};

/// Clusters evidence without a fifth of it, and judges the result on that fifth. Small inputs are
/// noisy and cheap, so for them each of several fifths is left out in turn. Which fifths those are
/// does not depend on the weighing or the objective.
class cross_validation {
public:
    /// Holds out edges.
    cross_validation(const network& graph, const cluster_options& options);
    /// Holds out whole circles or cascades, since the edges of one would give each other away.
    cross_validation(const evidence& given, const cluster_options& options);

    [[nodiscard]] validated_run run(double resolution);
    /// Newman's estimate of the resolution from the communities of `found`.
    [[nodiscard]] double estimate(const validated_run& found);

private:
    struct fold {
        /// What is clustered: the members, and for the two-mode objective the circles after them.
        network graph;
        std::function<planted_fit(const partition&)> fit{};
        std::function<held_out_gains(const partition&)> predict{};
    };

    [[nodiscard]] fold fold_of_edges(const network& known, network held_out) const;
    [[nodiscard]] fold fold_of_circles(const evidence& given, const std::vector<bool>& known) const;
    void start_engines();

    cluster_options options_;
    std::size_t member_count_;
    std::vector<fold> folds_;
    std::optional<run_pool> pool_;
    std::vector<engine> engines_;
};

/// `graph`, with its rows kept if they are quick to read and small beside the memory that is left.
[[nodiscard]] network kept_if_small(const network& graph, const cluster_options& options);

/// Whether the circles of `graph` are so large that its rows should never all be read.
[[nodiscard]] bool has_giant_circles(const network& graph) noexcept;

}  // namespace circlet::detail

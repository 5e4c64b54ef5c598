#include <circlet/sweep.hpp>

#include <circlet/find_communities.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/derived_rows.hpp"
#include "study/original_graph.hpp"
#include "support/checks.hpp"
#include "support/memory.hpp"

namespace circlet {
namespace {

std::vector<sweep_row> sweep_over(const network& induced, const network* original,
                                  const sweep_grid& grid, cluster_options options) {
    const memory_limit limit(options.max_memory);
    const std::vector<double> resolutions =
        grid.resolutions.empty() ? std::vector{options.resolution} : grid.resolutions;
    for (const double theta : grid.thetas) detail::require_non_negative("theta", theta);
    for (const double each : resolutions) detail::require_non_negative("resolution", each);
    options.keep_levels = false;

    std::vector<std::optional<double>> baselines(resolutions.size());
    for (std::size_t nth = 0; original != nullptr && nth < resolutions.size(); ++nth) {
        options.resolution = resolutions[nth];
        baselines[nth] = find_communities(*original, options).modularity;
    }

    std::vector<sweep_row> rows(grid.thetas.size() * resolutions.size());
    const auto fill_rows = [&](std::size_t nth_theta, const network& graph) {
        for (std::size_t nth = 0; nth < resolutions.size(); ++nth) {
            options.resolution = resolutions[nth];
            const cluster_result found = find_communities(graph, options);
            sweep_row& row = rows[nth_theta * resolutions.size() + nth];
            row = {.theta = grid.thetas[nth_theta],
                   .resolution = options.resolution,
                   .edges = found.edge_count,
                   .communities = found.community_count,
                   .isolated = found.isolated,
                   .modularity = found.modularity,
                   .baseline = baselines[nth],
                   .margins = found.margins};
            row.sizes = community_sizes(number_by_size(found.communities()));
            row.alone = std::erase(row.sizes, 1U);
            row.sizes.shrink_to_fit();
            if (!grid.truth.empty())
                row.agreement = measure_agreement(found.communities(), grid.truth);
            if (original == nullptr) continue;
            row.modularity_original =
                detail::modularity_on(*original, found.communities(), options);
        }
    };
    // Half of what is spare, so that the engine has room for its own rows and levels.
    detail::for_each_theta(induced.shared_rows(), grid.thetas,
                           detail::spare_memory(options.max_memory) / 2,
                           detail::workers(options.threads, options.stop), fill_rows);
    return rows;
}

}  // namespace

std::vector<sweep_row> sweep(const network& induced, const sweep_grid& grid,
                             const cluster_options& options) {
    return sweep_over(induced, nullptr, grid, options);
}

std::vector<sweep_row> sweep(const network& induced, const network& original,
                             const sweep_grid& grid, const cluster_options& options) {
    detail::check_original(induced.member_count(), original);
    return sweep_over(induced, &original, grid, options);
}

}  // namespace circlet

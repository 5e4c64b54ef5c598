#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/name_table.hpp>
#include <circlet/network.hpp>

#include "frame/job.hpp"
#include "steps/sources.hpp"

namespace circlet::app {

struct evidence;

struct clustering_request {
    cluster_options options{};
    bool choose_resolution = false;
    /// The runs of a consensus; 0 for none.
    std::size_t runs = 0;
    source initial{};
    source fixed{};
};

struct clustering {
    /// With the resolution that was used.
    cluster_options options{};
    cluster_result result{};
    /// By member; both are empty without a consensus.
    std::vector<double> firmness{};
    std::vector<double> stability{};
};

/// `--resolution`, `--algorithm`, `--effort`, `--objective` and `--seed`.
[[nodiscard]] option_group search_options();
/// A command that takes `--resolution` in a way of its own passes the value to use.
[[nodiscard]] cluster_options ask_search(const job& work, std::optional<double> resolution = {});

/// `search_options`, with `--resolution auto`, a start, fixed members, sizes and `--confidence`.
[[nodiscard]] option_group clustering_options();
[[nodiscard]] clustering_request ask_clustering(job& work);

/// Clusters `graph`. The result goes into the summary and is told to the user, with a warning if
/// it is hollow.
[[nodiscard]] clustering run_clustering(job& work, const clustering_request& request,
                                        const network& graph, const name_table& members);
/// The same for evidence, whole circles or cascades of which check an automatic resolution.
[[nodiscard]] clustering run_clustering(job& work, const clustering_request& request,
                                        const evidence& given);

}  // namespace circlet::app

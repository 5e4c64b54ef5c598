#pragma once

#include <cstddef>
#include <optional>

#include <circlet/choose_weight.hpp>
#include <circlet/jobs.hpp>

#include "job/job.hpp"
#include "job/sources.hpp"

namespace circlet::detail::jobs {

struct clustering_request {
    cluster_options options{};
    bool choose_resolution = false;
    std::optional<weight_search> choose_weight{};
    /// The runs of a consensus; 0 for none.
    std::size_t runs = 0;
    source initial{};
    source fixed{};
};

/// `resolution`, `algorithm`, `effort`, `objective` and `seed`. A job that takes `resolution` in a
/// way of its own passes the value to use.
[[nodiscard]] cluster_options ask_search(const job& work, std::optional<double> resolution = {});

/// The same with an automatic weight and resolution, `communities`, a start, fixed members, sizes
/// and `confidence`. It comes before `ask_evidence`, which otherwise refuses an automatic weight.
[[nodiscard]] clustering_request ask_clustering(job& work);

/// Clusters `graph`, which `given` induces. The result goes into the summary and is told to the
/// user, with a warning if it is hollow.
[[nodiscard]] detection run_clustering(job& work, const clustering_request& request,
                                       const evidence& given, const network& graph);

/// All of `run_cluster`: reads the main input as a graph, and clusters it.
[[nodiscard]] detection detect_in_graph(job& work);

}  // namespace circlet::detail::jobs

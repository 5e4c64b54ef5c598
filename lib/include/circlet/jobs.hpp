#pragma once

#include <optional>
#include <string>
#include <vector>

#include <circlet/chance.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/evidence.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/histogram.hpp>
#include <circlet/job_log.hpp>
#include <circlet/job_request.hpp>
#include <circlet/overlap.hpp>
#include <circlet/sweep.hpp>
#include <circlet/table.hpp>
#include <circlet/weighted_edge.hpp>

/// \file
/// Each of the commands as one call, with the same checks, results, warnings and summary. A front
/// end only fills in a `job_request`, and shows the result and the `job_log`; write.hpp writes
/// them.

namespace circlet {

/// Communities, with what they were found from. All is by member index.
struct detection {
    evidence given;
    /// What `given` induces. It is what was clustered, unless the objective is bipartite.
    network graph;
    /// With the resolution that was used, and any start partition.
    cluster_options options{};
    cluster_result result{};
    /// Both are empty without the setting `confidence`.
    std::vector<double> firmness{};
    std::vector<double> stability{};
    /// Each is there if the setting of its name was given, and `chance` always for cascades.
    std::optional<std::vector<affiliation>> overlap{};
    std::optional<chance_level> chance{};
    /// Whether the setting `labels` was given.
    bool with_labels = false;

    [[nodiscard]] const name_table& members() const noexcept { return given.members(); }
    [[nodiscard]] const partition& communities() const { return result.communities(); }
};

/// `circlet detect`: communities from circles or cascades.
[[nodiscard]] detection run_detect(job_request request, job_log& log);
/// `circlet cluster`: communities in a graph.
[[nodiscard]] detection run_cluster(job_request request, job_log& log);

/// `member`, `community`, and the columns that the settings asked for.
[[nodiscard]] table member_table(const detection& found);
/// The same as attributes for `write_graphml`: without `member`, and with any labels of the graph.
[[nodiscard]] table member_attributes(const detection& found);
/// What sets each community apart.
[[nodiscard]] table explanation_table(const detection& found);

struct induction {
    evidence given;
    network graph;
    /// Empty without the setting `histogram`.
    std::vector<weight_bin> bins{};
    /// With the setting `top`: each member's heaviest edges, as `most_similar` lists them.
    std::vector<weighted_edge> top{};
};

/// `circlet induce`: the graph of circles or cascades, for `write_edges` or `write_graphml`.
[[nodiscard]] induction run_induce(job_request request, job_log& log);
[[nodiscard]] table histogram_table(std::vector<weight_bin> bins);
[[nodiscard]] table top_table(induction induced);

/// `circlet evaluate`: the scores of each community. Those of the whole are in the summary.
[[nodiscard]] table run_evaluate(job_request request, job_log& log);

/// `circlet compare`: the paper's experiment, with its preprocessing.
[[nodiscard]] table run_compare(job_request request, job_log& log);

/// `circlet sweep`: a row for each theta and resolution.
[[nodiscard]] std::vector<sweep_row> run_sweep(job_request request, job_log& log);
[[nodiscard]] table sweep_table(std::vector<sweep_row> rows);

enum class report_format {
    page,  ///< one HTML document
    map,   ///< its map of the communities, as SVG
};

/// `circlet report`. For a `detection` that is at hand, see report.hpp.
[[nodiscard]] std::string run_report(job_request request, job_log& log,
                                     report_format format = report_format::page);

}  // namespace circlet

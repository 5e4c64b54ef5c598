#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include <circlet/jobs.hpp>
#include <circlet/sweep.hpp>

#include "job/clustering.hpp"
#include "job/error_column.hpp"
#include "job/forecast.hpp"
#include "job/job.hpp"
#include "job/load_evidence.hpp"
#include "job/start.hpp"

namespace circlet::detail::jobs {
namespace {

std::vector<double> default_thetas(const arguments& args, bool resolution_varies) {
    if (resolution_varies) return {0.0};
    if (args.typed("weight") == "count") return {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    return sweep_grid().thetas;
}

sweep_grid ask_grid(const job& work) {
    const arguments& args = work.args();
    constexpr number_range list{0, zero_or_more.most, "numbers of 0 or more, separated by commas"};
    sweep_grid grid{.resolutions = args.numbers("resolution", {1.0}, list)};
    grid.thetas = args.numbers("theta", default_thetas(args, grid.resolutions.size() > 1), list);
    return grid;
}

void warn_of_hollow_rows(job& work, std::span<const sweep_row> rows, std::size_t members) {
    if (members == 0) return work.warn("the input has no members");
    std::vector<double> thetas;
    for (const sweep_row& row : rows) {
        if (2 * row.isolated > members) thetas.push_back(row.theta);
    }
    if (thetas.empty()) return;
    work.warn(
        fmt::format("from theta {} on most members are isolated, whatever the modularity says",
                    std::ranges::min(thetas)));
}

/// "40 22 9", with "..." after the first ten.
std::string list_sizes(std::span<const std::size_t> sizes) {
    const auto shown = sizes.first(std::min<std::size_t>(sizes.size(), 10));
    return fmt::format("{}{}", fmt::join(shown, " "), shown.size() < sizes.size() ? " ..." : "");
}

std::vector<sweep_row> sweep_evidence(job& work) {
    sweep_grid grid = ask_grid(work);
    const evidence_request wanted = ask_evidence(work, {}, std::ranges::min(grid.thetas));
    const cluster_options options = ask_search(work, grid.resolutions.front());
    const source truth = ask_side_source(work, "truth");
    work.args().refuse_the_rest();

    const loaded_evidence given = load_evidence(work, wanted);
    if (truth.given()) {
        const name_table& members = given.given.members();
        grid.truth = align(load_placement(work, truth, members), members);
    }
    announce_thetas(work, given.graph, grid.thetas);
    std::vector<sweep_row> rows = work.timed("cluster", [&] {
        return given.ties ? sweep(given.graph, given.ties->graph, grid, options)
                          : sweep(given.graph, grid, options);
    });
    const sweep_row& densest = *std::ranges::max_element(rows, {}, &sweep_row::edges);
    work.record_figure("edges", densest.edges, densest.margins.edge_count);
    work.record().set("rows", rows.size());
    work.say(fmt::format("Clustered at {} and {}.", counted(grid.thetas.size(), "theta"),
                         counted(grid.resolutions.size(), "resolution")));
    warn_of_hollow_rows(work, rows, given.graph.member_count());
    return rows;
}

}  // namespace
}  // namespace circlet::detail::jobs

namespace circlet {

std::vector<sweep_row> run_sweep(job_request request, job_log& log) {
    detail::jobs::job work("sweep", request, log);
    return detail::jobs::sweep_evidence(work);
}

table sweep_table(std::vector<sweep_row> rows) {
    table result{"rows", rows.size()};
    const bool with_ties = !rows.empty() && rows.front().baseline.has_value();
    const auto shared = std::make_shared<std::vector<sweep_row>>(std::move(rows));
    result.add("theta", shared, &sweep_row::theta);
    result.add("resolution", shared, &sweep_row::resolution);
    result.add("edges", shared, &sweep_row::edges);
    detail::jobs::add_error_column(result, shared,
                                   [](const sweep_row& row) { return row.margins.edge_count; });
    result.add("communities", shared, &sweep_row::communities);
    result.add("isolated", shared, &sweep_row::isolated);
    result.add("modularity", shared, &sweep_row::modularity);
    detail::jobs::add_error_column(result, shared,
                                   [](const sweep_row& row) { return row.margins.modularity; });
    if (with_ties) {
        result.add("modularity_original", shared, &sweep_row::modularity_original);
        result.add("baseline", shared, &sweep_row::baseline);
    }
    result.add("alone", shared, &sweep_row::alone);
    name_table sizes;
    for (const sweep_row& row : *shared) sizes.push_back(detail::jobs::list_sizes(row.sizes));
    result.add("sizes", std::move(sizes));
    if (shared->empty() || !shared->front().agreement) return result;
    for (const auto& [name, score] :
         {std::pair("nmi", &agreement::nmi), std::pair("ami", &agreement::ami),
          std::pair("ari", &agreement::ari)}) {
        result.add(name, shared, [score = score](const sweep_row& row) {
            const agreement alike = row.agreement.value_or(agreement());
            return alike.members == 0 ? cell() : cell(alike.*score);
        });
    }
    return result;
}

}  // namespace circlet

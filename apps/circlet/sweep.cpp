#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include <circlet/report.hpp>
#include <circlet/sweep.hpp>

#include "commands.hpp"
#include "frame/job.hpp"
#include "frame/wording.hpp"
#include "steps/clustering.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {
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
    if (work.wants_svg() && grid.thetas.size() > 1 && grid.resolutions.size() > 1) {
        throw option_error(
            "a figure has one axis for --theta or --resolution; give a list for only one of them");
    }
    return grid;
}

void write_sweep(job& work, std::span<const sweep_row> rows, bool with_ties) {
    const job::phase writing = work.begin("write");
    if (work.wants_svg()) {
        work.stream() << sweep_figure(rows) << '\n';
        return;
    }
    table_layout layout{"rows",
                        {"theta", "resolution", "edges", "communities", "isolated", "modularity"}};
    if (with_ties) layout.columns.insert(layout.columns.end(), {"modularity_original", "baseline"});
    table_writer table = work.table(layout);
    for (const sweep_row& row : rows) {
        std::vector<cell> cells{row.theta,       row.resolution, row.edges,
                                row.communities, row.isolated,   row.modularity};
        if (with_ties) cells.insert(cells.end(), {row.modularity_original, row.baseline});
        table.write_row(cells);
    }
    table.finish();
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

void run_sweep(job& work) {
    const sweep_grid grid = ask_grid(work);
    const evidence_request wanted =
        ask_evidence(work, work.args().operands(), std::ranges::min(grid.thetas));
    const cluster_options options = ask_search(work, grid.resolutions.front());

    const evidence given = load_evidence(work, wanted);
    std::vector<sweep_row> rows;
    {
        const job::phase clustering = work.begin("cluster");
        rows = given.ties ? sweep(given.graph, given.ties->graph, grid, options)
                          : sweep(given.graph, grid, options);
    }
    work.record().set("edges", std::ranges::max(rows, {}, &sweep_row::edges).edges);
    work.record().set("rows", rows.size());
    work.say(fmt::format("Clustered at {} and {}.", counted(grid.thetas.size(), "theta"),
                         counted(grid.resolutions.size(), "resolution")));
    warn_of_hollow_rows(work, rows, given.graph.member_count());
    write_sweep(work, rows, given.ties.has_value());
}

}  // namespace

command sweep_command() {
    return {.name = "sweep",
            .purpose = "Cluster at each of several thetas or resolutions",
            .operands = "CIRCLES...",
            .examples =
                "circlet sweep datasets/town\n"
                "circlet sweep datasets/clubs.csv --resolution 0.5,1,2,4\n"
                "circlet sweep datasets/town --graph datasets/town -o sweep.svg",
            .writes = product::table_or_figure,
            .groups = {circle_options().with({"theta", "X,Y,...",
                                              "the thresholds to try (default: 0,0.1,...,0.9; or "
                                              "0, if there are several resolutions)"}),
                       cascade_input_options(),
                       graph_options("also score each row on these ties, and cluster them"),
                       search_options().with(
                           {"resolution", "X,Y,...", "the resolutions to try (default: 1)"})},
            .run = run_sweep};
}

}  // namespace circlet::app

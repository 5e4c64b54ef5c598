#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include <circlet/report.hpp>

#include "commands.hpp"
#include "frame/job.hpp"
#include "frame/wording.hpp"
#include "steps/chance.hpp"
#include "steps/clustering.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {
namespace {

/// File names alone: a page is for sharing, and the folders above them are private.
std::string title_of(const std::vector<std::string>& paths) {
    const std::filesystem::path first =
        (std::filesystem::absolute(paths.front()) / "").lexically_normal().parent_path();
    std::string name =
        paths.front() == "-" ? "standard input" : printable(first.filename().string());
    if (paths.size() == 1) return name;
    return fmt::format("{} and {}", name, counted(paths.size() - 1, "other input"));
}

std::string method_of(const job& work, const evidence& given, const clustering& found) {
    const cluster_options& options = found.options;
    std::string method =
        fmt::format("circlet {}: {} weights, {} at resolution {:.4g}, seed {}", CIRCLET_VERSION,
                    work.args().text("weight", given.circles ? "jaccard" : "rank"),
                    options.algorithm == algorithm::leiden ? "Leiden" : "Louvain",
                    options.resolution, options.seed);
    for (const std::string_view name : {"theta", "tau", "window", "egos", "max-circle-size", "mix",
                                        "objective", "effort", "min-size", "max-size", "runs"}) {
        if (work.args().has(name)) method += fmt::format(", {} {}", name, work.args().typed(name));
    }
    if (!options.initial.empty()) method += ", from a start partition";
    return method + (found.firmness.empty() ? "." : ", as a consensus.");
}

void report(job& work) {
    // The page compares the evidence with the ties, so they are mixed in only when that is asked.
    const evidence_request wanted = work.args().has("mix")
                                        ? ask_mixed_evidence(work)
                                        : ask_evidence(work, work.args().operands());
    const clustering_request search = ask_clustering(work);

    const evidence given = load_evidence(work, wanted);
    const clustering found = run_clustering(work, search, given);
    // A start partition is of the mixed members, where there are ties, and has seen the evidence.
    cluster_options afresh = found.options;
    afresh.initial = {};
    afresh.fixed = {};
    const double chance = check_chance(work, given, afresh).on_induced;

    const job::phase studying = work.begin("study");
    const std::optional<network> ties =
        given.ties ? std::optional<network>(given.ties->graph) : std::nullopt;
    work.stream() << report_page(
        {.title = title_of(wanted.input.paths),
         .method = method_of(work, given, found),
         .circles = given.circles ? &*given.circles : nullptr,
         .cascades = given.cascades ? &*given.cascades : nullptr,
         .circle_weights = wanted.circle_weights,
         .cascade_weights = wanted.cascade_weights.value_or(cascade_options()),
         .ties = ties ? &*ties : nullptr,
         .mix = wanted.mix,
         .graph = given.graph,
         .members = &given.members(),
         .options = afresh,
         .result = &found.result,
         .firmness = found.firmness,
         .stability = found.stability,
         .chance = chance});
}

}  // namespace

command report_command() {
    option_group ties = graph_options("compare the communities with those of these ties");
    ties.options.push_back(
        {"mix", "A", "also mix the ties in, with this share of the weight for the circles"});
    return {.name = "report",
            .purpose = "Write one HTML page that shows and explains the communities",
            .operands = "CIRCLES...",
            .examples =
                "circlet report datasets/clubs.csv -o clubs.html\n"
                "circlet report datasets/town --graph datasets/town -o town.html\n"
                "circlet report --cascades datasets/rumours.csv -o rumours.html",
            .writes = product::page,
            .groups = {circle_options(), cascade_input_options(), ties, clustering_options()},
            .run = report};
}

}  // namespace circlet::app

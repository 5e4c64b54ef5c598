#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include <circlet/edge_stream.hpp>

#include "commands.hpp"
#include "frame/job.hpp"
#include "frame/wording.hpp"
#include "report/page.hpp"
#include "steps/chance.hpp"
#include "steps/clustering.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {
namespace {

using drawing::findings;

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

/// What the circles or cascades alone induce at `theta`.
network induce_at(const evidence& given, double theta) {
    if (given.circles) {
        induce_options weights = given.request.circle_weights;
        weights.theta = theta;
        return induce_network(*given.circles, weights);
    }
    cascade_options weights = given.request.cascade_weights.value();
    weights.theta = theta;
    return induce_network(given.cascades.value(), weights);
}

void describe_communities(job& work, const evidence& given, const clustering& found,
                          findings& shown) {
    const job::phase scoring = work.begin("score");
    const partition& communities = found.result.communities();
    shown.ranks = number_by_size(communities);
    shown.numbers.resize(found.result.community_count);
    for (std::size_t member = 0; member < communities.size(); ++member) {
        shown.numbers[shown.ranks[member]] = communities[member];
    }
    shown.firmness = found.firmness;
    shown.stability = found.stability;

    const explain_options brief{.count = 3, .threads = work.threads()};
    shown.explanations =
        given.circles
            ? explain_communities(*given.circles, given.graph, shown.ranks, brief)
            : explain_communities(given.cascades.value(), given.graph, shown.ranks, brief);
    shown.scores = score_communities(given.graph, shown.ranks, {.threads = work.threads()});
    // At the resolution that was used, as the chance level is.
    shown.scores.modularity = found.result.modularity;
    shown.links = link_communities(given.graph, shown.ranks, drawing::most_mapped_communities,
                                   work.threads());
    if (communities.size() > drawing::most_drawn_members) return;
    const auto keep = [&](std::span<const weighted_edge> edges) {
        shown.edges.insert(shown.edges.end(), edges.begin(), edges.end());
    };
    stream_edges(given.graph, keep, work.threads());
}

void study_evidence(job& work, const evidence& given, cluster_options options, findings& shown) {
    // A start partition is of the mixed members, where there are ties, and has seen the evidence.
    options.initial = {};
    options.fixed = {};
    shown.chance = check_chance(work, given, options);

    const job::phase studying = work.begin("study");
    if (given.cascades) shown.cohorts = cohort_agreement(*given.cascades, shown.ranks);
    if (given.ties) {
        shown.comparison = compare(induce_at(given, shown.theta), given.ties->graph, options);
    }
    options.effort = effort::fast;
    const network whole = induce_at(given, 0.0);
    shown.weights = drawing::find_weight_range(whole, work.threads());
    const sweep_grid grid{.thetas = shown.weights.thetas};
    shown.sweep =
        given.ties ? sweep(whole, given.ties->graph, grid, options) : sweep(whole, grid, options);
}

void report(job& work) {
    // The page compares the evidence with the ties, so they are mixed in only when that is asked.
    const evidence_request wanted = work.args().has("mix")
                                        ? ask_mixed_evidence(work)
                                        : ask_evidence(work, work.args().operands());
    const clustering_request search = ask_clustering(work);

    const evidence given = load_evidence(work, wanted);
    const clustering found = run_clustering(work, search, given);
    findings shown{.title = title_of(wanted.input.paths),
                   .method = method_of(work, given, found),
                   .evidence = given.circles ? "circle" : "cascade",
                   .evidence_count = given.circles ? given.circles->circle_count()
                                                   : given.cascades.value().cascade_count(),
                   .theta = wanted.cascade_weights ? wanted.cascade_weights->theta
                                                   : wanted.circle_weights.theta,
                   .mix = wanted.mix,
                   .members = &given.members()};
    describe_communities(work, given, found, shown);
    study_evidence(work, given, found.options, shown);

    const job::phase writing = work.begin("write");
    work.stream() << drawing::page(shown).source();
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

#include "job/clustering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include <circlet/consensus.hpp>
#include <circlet/louvain_communities.hpp>

#include "job/choices.hpp"
#include "job/start.hpp"
#include "study/two_mode_search.hpp"

namespace circlet::detail::jobs {
namespace {

/// Passes on the events that a job shows.
struct progress_visitor : default_louvain_visitor {
    event_handlers shown;

    void finish_sweep(const sweep_event& sweep, const compact_graph& /*g*/) const {
        if (shown.finish_sweep) shown.finish_sweep(sweep);
    }
    void advance(const progress_event& progress, const compact_graph& /*g*/) const {
        if (shown.advance) shown.advance(progress);
    }
};

cluster_result cluster_once(const detection& found, const event_handlers& handlers) {
    const evidence& given = found.given;
    if (found.options.objective == objective::bipartite) {
        return two_mode_communities(*given.circles(), found.options, given.circle_weighing(),
                                    handlers);
    }
    if (given.circles() != nullptr || given.cascades() != nullptr) {
        return find_communities(found.graph, found.options, handlers);
    }
    partition labels(given.members().size());
    return louvain_communities(given.ties()->graph, labels.data(), found.options,
                               progress_visitor{{}, handlers});
}

void search_once(job& work, detection& found) {
    work.show("cluster");
    found.result = cluster_once(found, work.progress());
    work.record().seconds("induce") += found.result.seconds.induce;
    work.record().seconds("cluster") += found.result.seconds.cluster;
    work.record().seconds("score") += found.result.seconds.score;
}

consensus_result two_mode_consensus(const detection& found, std::size_t runs,
                                    const event_handlers& handlers) {
    const circle_set& circles = *found.given.circles();
    const compact_graph graph = two_mode_graph(circles, found.given.circle_weighing());
    consensus_result consensus =
        find_consensus(graph, for_both_modes(found.options, circles), runs, handlers);
    separate_modes(consensus.result, circles, graph, found.options);
    consensus.firmness.resize(circles.member_count());
    consensus.stability.resize(circles.member_count());
    return consensus;
}

void search_consensus(job& work, std::size_t runs, detection& found) {
    const job::phase searching = work.begin("cluster");
    work.show(fmt::format("cluster: a consensus of {}", counted(runs, "run")));
    consensus_result consensus =
        found.options.objective == objective::bipartite
            ? two_mode_consensus(found, runs, work.progress())
            : find_consensus(found.graph, found.options, runs, work.progress());
    found.result = std::move(consensus.result);
    found.firmness = std::move(consensus.firmness);
    found.stability = std::move(consensus.stability);
}

/// `sizes` are largest first.
void warn_if_hollow(job& work, const cluster_result& result, std::span<const std::size_t> sizes) {
    const std::size_t members = result.communities().size();
    const auto alone = static_cast<std::size_t>(std::ranges::count(sizes, 1U));
    const message theta_advice =
        work.args().has("theta") ? compose("; try a lower {}", setting{"theta"}) : "";
    if (members == 0) {
        work.warn("the input has no members");
    } else if (2 * result.isolated > members) {
        work.warn(compose("the result is hollow: {} of {} are isolated, with no edge{}",
                          grouped(result.isolated), counted(members, "member"), theta_advice));
    } else if (2 * alone > members) {
        work.warn(
            compose("the result is hollow: {} of {} are alone in their community; try a lower {}",
                    grouped(alone), counted(members, "member"), setting{"resolution"}));
    } else if (20 * sizes.front() > 19 * members && !work.args().has("communities")) {
        work.warn(
            compose("the result is hollow: one community holds {} of {}; a higher {} may split it",
                    grouped(sizes.front()), counted(members, "member"), setting{"resolution"}));
    }
}

/// "3 communities", "3 communities, and 7 members alone,". `sizes` are largest first. Where a
/// number was asked for, the others are small components, and are counted apart.
std::string count_result(job& work, std::span<const std::size_t> sizes, std::size_t asked) {
    const std::size_t alone = std::ranges::count(sizes, 1U);
    work.record().set("alone", alone);
    const std::size_t grouped_count = sizes.size() - alone;
    const std::size_t small = asked == 0 ? 0 : grouped_count - std::min(asked, grouped_count);
    std::string text = counted_communities(sizes.size() - small, alone);
    if (asked != 0) work.record().set("small_components", small);
    if (small > 0) {
        const std::span<const std::size_t> apart = sizes.subspan(asked, small);
        text += fmt::format(", and {} in {} apart",
                            counted(std::reduce(apart.begin(), apart.end()), "member"),
                            counted(small, "small component"));
    }
    return alone + small == 0 ? text : text + ',';
}

void describe_result(job& work, const detection& found) {
    const cluster_result& result = found.result;
    const std::vector<std::size_t> sizes =
        community_sizes(found.options.initial.empty() ? result.communities()
                                                      : number_by_size(result.communities()));
    const std::size_t largest = sizes.empty() ? 0 : sizes.front();
    summary& record = work.record();
    work.record_figure("edges", result.edge_count, result.margins.edge_count);
    record.set("communities", result.community_count);
    record.set("largest_community", largest);
    record.set("isolated", result.isolated);
    work.record_figure("modularity", result.modularity, result.margins.modularity);
    const bool is_two_mode = found.options.objective == objective::bipartite;
    const bool is_directed = found.graph.is_directed();
    work.say(fmt::format("Found {} on {}; the largest has {}.",
                         count_result(work, sizes, found.options.communities),
                         is_directed ? counted(found.given.ties()->graph.arc_count(), "arc")
                                     : counted(result.edge_count, result.margins.edge_count,
                                               is_two_mode ? "membership" : "edge"),
                         counted(largest, "member")));
    const bool is_scaled =
        found.options.objective != objective::constant_potts && found.options.resolution != 1;
    const std::string_view plain_name = is_directed ? "Directed modularity" : "Modularity";
    work.say(
        fmt::format("{} {:.4f}{}{}; {} isolated.", is_two_mode ? "Two-mode modularity" : plain_name,
                    result.modularity, plus_minus(result.margins.modularity),
                    is_scaled ? fmt::format(" at resolution {:.4g}", found.options.resolution) : "",
                    counted(result.isolated, "member")));
    if (found.options.min_size > 1) record.set("undersized", result.undersized);
    if (result.undersized > 0 && found.options.communities == 0) {
        work.warn(compose("{} stayed below {}", counted(result.undersized, "community"),
                          setting{"min_size", std::to_string(found.options.min_size)}));
    }
    warn_if_hollow(work, result, sizes);
}

cluster_options ask_any_search(const job& work, std::optional<double> resolution) {
    const arguments& args = work.args();
    return work.limited(cluster_options{
        .resolution = resolution ? *resolution : args.number("resolution", 1.0),
        .seed = args.count("seed", 0),
        .algorithm = args.choice<algorithm>(
            "algorithm", {{"louvain", algorithm::louvain}, {"leiden", algorithm::leiden}}),
        .effort = args.choice<effort>("effort", {{"fast", effort::fast}, {"best", effort::best}}),
        .objective = args.choice<objective>("objective", {{"modularity", objective::modularity},
                                                          {"cpm", objective::constant_potts},
                                                          {"bipartite", objective::bipartite}}),
        .keep_levels = false});
}

/// Refuses what the objective would ignore.
void check_objective_settings(const arguments& args, const clustering_request& request) {
    if (request.choose_resolution) {
        args.refuse(
            {"directed"},
            compose("cannot be combined with {}, whose estimate is for undirected modularity",
                    setting{"resolution", "auto"}));
    }
    if (request.options.objective == objective::constant_potts) {
        args.refuse({"directed"},
                    compose("cannot be combined with {}, in which direction plays no part",
                            setting{"objective", "cpm"}));
    }
    if (request.options.objective != objective::bipartite) return;
    args.refuse({"theta", "weight", "max_pair_work", "cascades", "graph"},
                compose("cannot be combined with {}, which clusters the memberships of circles and "
                        "weighs no pairs",
                        setting{"objective", "bipartite"}));
}

void ask_weight_search(const arguments& args, clustering_request& request) {
    if (args.typed("weight") != "auto") return;
    static_cast<void>(args.text("weight"));
    const message reason = compose("cannot be combined with {}, since it suits only one weight",
                                   setting{"weight", "auto"});
    args.refuse({"theta"}, reason);
    if (request.options.objective == objective::constant_potts)
        args.refuse({"objective"}, "cpm " + reason);
    request.choose_weight = weight_search{.with_resolution = request.choose_resolution,
                                          .two_mode = !args.has("objective") && !args.has("graph")};
}

void ask_community_count(const arguments& args, cluster_options& options) {
    options.communities = args.count("communities", 0, 1);
    if (options.communities == 0) return;
    const setting count{"communities"};
    args.refuse({"resolution"}, compose("cannot be combined with {}, which sets it", count));
    const message reason = compose("cannot be combined with {}", count);
    args.refuse({"initial", "fixed", "max_size", "confidence", "levels"}, reason);
    if (options.objective == objective::constant_potts) args.refuse({"objective"}, "cpm " + reason);
}

}  // namespace

cluster_options ask_search(const job& work, std::optional<double> resolution) {
    if (work.args().typed("objective") == "bipartite") {
        work.args().refuse(
            {"objective"},
            "bipartite does not apply here, where the induced graph is studied; use detect");
    }
    return ask_any_search(work, resolution);
}

clustering_request ask_clustering(job& work) {
    const arguments& args = work.args();
    clustering_request request;
    request.choose_resolution = args.text("resolution") == "auto";
    request.options = ask_any_search(
        work, request.choose_resolution
                  ? 1.0
                  : args.number("resolution", 1.0,
                                {0, zero_or_more.most, "auto or a number of 0 or more"}));
    cluster_options& options = request.options;
    if (request.choose_resolution) {
        const setting automatic{"resolution", "auto"};
        if (options.objective == objective::constant_potts) {
            args.refuse({"objective"},
                        compose("cpm cannot be combined with {}, whose estimate is for modularity",
                                automatic));
        }
        if (options.algorithm != algorithm::leiden) {
            args.refuse(
                {"algorithm"},
                compose("louvain cannot be combined with {}, which runs Leiden", automatic));
        }
        options.algorithm = algorithm::leiden;
        work.record().set("options/algorithm", "leiden");
    }
    check_objective_settings(args, request);
    ask_weight_search(args, request);
    ask_community_count(args, options);
    options.min_size = args.count("min_size", 1, 1);
    options.max_size = args.count("max_size", 0, 1);
    if (options.max_size != 0 && options.min_size > options.max_size) {
        args.refuse({"min_size"}, compose("{} is above {}", options.min_size,
                                          setting{"max_size", std::to_string(options.max_size)}));
    }
    if (args.flag("confidence")) {
        request.runs = args.count("runs", 16, 2, 10000);
    } else {
        args.refuse_without({"runs"}, {"confidence"});
    }
    request.initial = ask_side_source(work, "initial");
    request.fixed = ask_side_source(work, "fixed");
    return request;
}

detection run_clustering(job& work, const clustering_request& request, const evidence& given,
                         const network& graph) {
    detection found{given, graph, request.options};
    load_start(work, request.initial, request.fixed, given.members(), found.options);
    if (request.choose_weight) {
        search_weights(work, *request.choose_weight, found);
    } else if (request.choose_resolution) {
        search_resolutions(work, found);
    }
    if (request.runs != 0) {
        search_consensus(work, request.runs, found);
    } else if (!request.choose_resolution) {
        search_once(work, found);
    }
    describe_result(work, found);
    // Studies of the result cluster other graphs, which need not allow that number.
    found.options.communities = 0;
    return found;
}

}  // namespace circlet::detail::jobs

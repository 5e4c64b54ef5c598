#include <fmt/core.h>

#include <utility>

#include <circlet/cascade_checks.hpp>
#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/two_mode.hpp>

#include "job/chance_check.hpp"
#include "job/clustering.hpp"
#include "job/job.hpp"
#include "job/load_evidence.hpp"

namespace circlet::detail::jobs {
namespace {

/// What `detect` and `cluster` do once they have a graph.
struct detection_request {
    clustering_request search{};
    /// The least share of a member's weight that makes another community worth listing.
    std::optional<double> overlap{};
    bool with_chance = false;
};

detection_request ask_detection(job& work) {
    const arguments& args = work.args();
    detection_request wanted{.search = ask_clustering(work)};
    wanted.search.options.keep_levels = args.flag("levels");
    if (wanted.search.runs != 0) {
        args.refuse({"levels"}, compose("cannot be combined with {}: a consensus has no hierarchy",
                                        setting{"confidence"}));
    }
    if (args.flag("overlap")) {
        wanted.overlap = args.number("min_share", overlap_options().min_share,
                                     {above_zero.least, 1, "a number above 0 and at most 1"});
    } else {
        args.refuse_without({"min_share"}, {"overlap"});
    }
    wanted.with_chance = args.flag("chance");
    return wanted;
}

void check_cohorts(job& work, const cascade_set& cascades, const partition& communities) {
    const job::phase scoring = work.begin("score");
    const cohort_match match =
        cohort_agreement(cascades, std::span(communities).first(cascades.member_count()));
    work.record().set("cohorts/ami", match.ami);
    work.record().set("cohorts/bins", match.bins);
    work.say(fmt::format("Agreement with {} of activity date: AMI {:.3f}.",
                         counted(match.bins, "bin"), match.ami));
    if (match.suspicious()) {
        work.warn("these communities may be cohorts: people who were active at the same time");
    }
}

/// The shares are of a member's memberships, by the community of each circle.
std::vector<affiliation> two_mode_overlap(const detection& found, const overlap_options& options) {
    partition both = found.communities();
    both.insert(both.end(), found.result.circle_communities.begin(),
                found.result.circle_communities.end());
    std::vector<affiliation> others = find_overlap(
        two_mode_graph(*found.given.circles(), found.given.circle_weighing()), both, options);
    std::erase_if(others,
                  [&](const affiliation& other) { return other.member >= found.members().size(); });
    return others;
}

std::vector<affiliation> list_overlap(job& work, const detection& found, double min_share) {
    const job::phase finding = work.begin("overlap");
    const overlap_options options = work.limited(overlap_options{.min_share = min_share});
    std::vector<affiliation> others = found.options.objective == objective::bipartite
                                          ? two_mode_overlap(found, options)
                                          : find_overlap(found.graph, found.communities(), options);
    std::size_t overlapping = 0;
    // Those whose greatest share is within its margin of the bound may be listed wrongly, and about
    // as many may be missing.
    std::optional<double> doubtful;
    for (std::size_t nth = 0; nth < others.size(); ++nth) {
        const affiliation& each = others[nth];
        if (nth > 0 && each.member == others[nth - 1].member) continue;
        ++overlapping;
        if (each.margin && each.share - *each.margin < min_share)
            doubtful = doubtful.value_or(0) + 1;
    }
    work.record_figure("overlapping_members", overlapping, doubtful);
    work.say(fmt::format("Another community holds a real share of {}.",
                         counted(overlapping, doubtful, "member")));
    return others;
}

detection detect_in(job& work, const detection_request& wanted, const evidence& given,
                    const network& graph) {
    detection found = run_clustering(work, wanted.search, given, graph);
    if (wanted.with_chance) found.chance = check_chance(work, given, found.options);
    if (given.cascades() != nullptr) check_cohorts(work, *given.cascades(), found.communities());
    if (wanted.overlap) found.overlap = list_overlap(work, found, *wanted.overlap);
    return found;
}

detection detect_in_groups(job& work) {
    detection_request wanted = ask_detection(work);
    evidence_request input = ask_mixed_evidence(work);
    if (wanted.search.options.objective == objective::bipartite) {
        // Its search visits no pairs.
        input.circle_weights.max_pair_work = 0;
    }
    if (input.mix) {
        work.args().refuse({"chance"}, compose("cannot be combined with {}: ties are not shuffled",
                                               setting{"graph"}));
    } else if (input.cascade_weights) {
        wanted.with_chance = true;
    }
    work.args().refuse_the_rest();

    const loaded_evidence loaded = load_evidence(work, input);
    return detect_in(work, wanted, loaded.given, loaded.graph);
}

void describe_graph(job& work, const named_graph& graph) {
    work.record().set("members", graph.names.size());
    work.record().set("repeats", graph.repeat_count);
    work.say(fmt::format("Read {}{}.", counted(graph.names.size(), "member"),
                         graph.repeat_count == 0
                             ? ""
                             : "; " + counted(graph.repeat_count, "edge") + " listed again"));
}

}  // namespace

detection detect_in_graph(job& work) {
    const arguments& args = work.args();
    source input = ask_source(work);
    if (!input.given()) {
        throw option_error("no graph was given; name a file, a folder, or - for standard input");
    }
    ask_repeats(work, input);
    ask_directed(work, input);
    const bool drop_egos = ask_drop_egos(work);
    if (drop_egos) {
        args.refuse({"format", "columns"},
                    compose("cannot be combined with {}, which reads ego networks",
                            setting{"egos", "drop"}));
    }
    const detection_request wanted = ask_detection(work);
    if (wanted.search.options.objective == objective::bipartite) {
        args.refuse(
            {"objective"},
            "bipartite needs circles; give detect the edges as a table of member and circle");
    }
    const bool with_labels = args.flag("labels");
    args.refuse_the_rest();

    named_graph graph = load_graph(work, input, drop_egos);
    describe_graph(work, graph);
    if (with_labels && graph.labels.empty()) {
        work.warn(compose("the graph has no labels for {} to write", setting{"labels"}));
    }
    const evidence given(std::move(graph));
    detection found = detect_in(work, wanted, given, given.induce());
    found.with_labels = with_labels;
    return found;
}

}  // namespace circlet::detail::jobs

namespace circlet {

detection run_detect(job_request request, job_log& log) {
    detail::jobs::job work("detect", request, log);
    return detail::jobs::detect_in_groups(work);
}

detection run_cluster(job_request request, job_log& log) {
    detail::jobs::job work("cluster", request, log);
    return detail::jobs::detect_in_graph(work);
}

}  // namespace circlet

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include <circlet/agreement.hpp>
#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/scores.hpp>

#include "job/chance_check.hpp"
#include "job/error_column.hpp"
#include "job/job.hpp"
#include "job/load_evidence.hpp"

namespace circlet::detail::jobs {
namespace {

struct evaluation_request {
    source partition{};
    /// At most one of these two is given.
    std::optional<evidence_request> evidence{};
    source graph{};
    bool drop_egos = false;
    source truth{};
    cluster_options search{};
    bool with_chance = false;
};

source ask_partition(const job& work, bool with_evidence) {
    const arguments& args = work.args();
    if (!args.has({})) {
        throw option_error("no partition was given; name a file, or - for standard input");
    }
    if (with_evidence) return ask_source(work, {}, "partition_");
    if (!args.has("partition_format") && !args.has("partition_columns") &&
        !args.has("partition_sheet")) {
        return ask_source(work);
    }
    args.refuse({"format", "columns"},
                compose("has no effect here: {} and {} describe the partition",
                        setting{"partition_format"}, setting{"partition_columns"}));
    return ask_source(work, {}, "partition_");
}

evaluation_request ask_evaluation(const job& work) {
    const arguments& args = work.args();
    const bool with_evidence = args.has("circles") || args.has("cascades");
    evaluation_request wanted{.partition = ask_partition(work, with_evidence),
                              .truth = ask_side_source(work, "truth"),
                              .with_chance = args.flag("chance")};
    if (!args.has("graph")) args.refuse_without({"directed"}, {"graph"});
    const message groups = compose("{} or {}", setting{"circles"}, setting{"cascades"});
    if (with_evidence) {
        args.refuse({"graph"}, compose("cannot be combined with {}: run once for each", groups));
        wanted.evidence = ask_evidence(work, "circles");
    } else {
        args.refuse({"theta", "weight", "max_circle_size", "max_pair_work", "exact", "tau",
                     "window", "chance"},
                    "has no effect without " + groups);
        wanted.graph = ask_graph(work);
        if (args.has("graph")) ask_directed(work, wanted.graph);
        wanted.drop_egos = args.has("graph") && ask_drop_egos(work);
    }
    if (!with_evidence && !args.has("graph")) {
        if (!args.has("truth")) {
            throw option_error(compose("there is nothing to evaluate on; give {}, {}, {} or {}",
                                       setting{"graph"}, setting{"circles"}, setting{"cascades"},
                                       setting{"truth"}));
        }
        args.refuse({"resolution", "egos"},
                    compose("has no effect with {} alone", setting{"truth"}));
    }
    wanted.search = work.limited(cluster_options{.resolution = args.number("resolution", 1.0),
                                                 .seed = args.count("seed", 0)});
    args.refuse_the_rest();
    return wanted;
}

/// A partition by the member indices of another input. Members that only it has come after those.
struct aligned_partition {
    partition communities;
    std::size_t shared = 0;
};

aligned_partition align_with(const named_partition& given, const name_table& members,
                             std::string_view input) {
    aligned_partition aligned{align(given, members)};
    std::vector<std::size_t> left_over = community_sizes(given.communities);
    for (const index_type community : aligned.communities) {
        if (community == no_index) continue;
        --left_over[community];
        ++aligned.shared;
    }
    if (aligned.shared + 1 == members.size())
        refuse_off_by_one(given.members, "the partition", members, input);
    if (aligned.shared == 0 && !members.empty() && !given.members.empty()) {
        throw input_error(fmt::format(
            "the partition and {} have no member in common: one has ids such as \"{}\", the other "
            "such as \"{}\"",
            input, given.members[0], members[0]));
    }
    for (index_type community = 0; community < left_over.size(); ++community) {
        aligned.communities.insert(aligned.communities.end(), left_over[community], community);
    }
    return aligned;
}

void describe_coverage(job& work, std::size_t shared, std::size_t in_graph,
                       std::size_t in_partition) {
    summary& record = work.record();
    record.set("members", in_graph);
    record.set("covered", shared);
    record.set("coverage", static_cast<double>(shared) / static_cast<double>(in_graph));
    record.set("not_in_graph", in_partition - shared);
    work.say(fmt::format("The partition covers {} of the graph's {}{}.", grouped(shared),
                         counted(in_graph, "member"),
                         shared < in_graph ? "; each of the others is scored as alone" : ""));
    if (shared == in_partition) return;
    work.warn(fmt::format("the graph lacks {} of the partition, scored as having no edge",
                          counted(in_partition - shared, "member")));
}

void describe_scores(job& work, const partition_scores& scores) {
    work.record_figure("edges", scores.edge_count, scores.margins.edge_count);
    work.record().set("isolated", scores.isolated);
    work.record_figure("modularity", scores.modularity, scores.margins.modularity);
    std::vector<std::string> averages;
    for (const score_column& column : score_columns) {
        const std::optional<double>& value = scores.average.*column.value;
        const std::optional<double>& margin = scores.average_margins.*column.value;
        work.record_figure(fmt::format("average/{}", column.name), value, margin);
        if (!value) continue;
        averages.push_back(fmt::format("{} {:.4g}{}", column.name, *value, plus_minus(margin)));
    }
    work.say(fmt::format("Modularity {:.4f}{} on {}.", scores.modularity,
                         plus_minus(scores.margins.modularity),
                         counted(scores.edge_count, scores.margins.edge_count, "edge")));
    if (!scores.left_out.empty()) {
        work.warn(compose("a sample cannot give {}; {} can", listed(scores.left_out, "or"),
                          setting{"exact"}));
    }
    if (averages.empty()) return;
    work.say(fmt::format("Averages by size: {}.", fmt::join(averages, ", ")));
}

partition_scores score_on(job& work, const named_partition& given, const network& graph,
                          const name_table& members, const cluster_options& options) {
    const job::phase scoring = work.begin("score");
    const aligned_partition aligned = align_with(given, members, "the graph");
    describe_coverage(work, aligned.shared, members.size(), given.members.size());
    partition_scores scores = score_communities(
        graph, aligned.communities, work.limited(score_options{.resolution = options.resolution}));
    describe_scores(work, scores);
    if (graph.is_directed()) work.say("Of these scores, only the modularity heeds direction.");
    return scores;
}

std::optional<partition_scores> score_if_wanted(job& work, const evaluation_request& wanted,
                                                const named_partition& given) {
    if (wanted.evidence) {
        const loaded_evidence loaded = load_evidence(work, *wanted.evidence);
        auto scores = score_on(work, given, loaded.graph, loaded.given.members(), wanted.search);
        if (wanted.with_chance) check_chance(work, loaded.given, wanted.search);
        return scores;
    }
    if (!wanted.graph.given()) return std::nullopt;
    const named_graph ties = load_graph(work, wanted.graph, wanted.drop_egos);
    work.record().set("repeats", ties.repeat_count);
    return score_on(work, given, ties.graph, ties.names, wanted.search);
}

void describe_agreement(job& work, const partition& communities, const circle_set& truth) {
    const std::optional<named_partition> classes = as_partition(truth);
    if (!classes) return work.say("The truth's groups overlap, so NMI, AMI and ARI do not apply.");
    const agreement alike = measure_agreement(communities, align(*classes, truth.members()));
    if (alike.members == 0) return;
    work.record().set("nmi", alike.nmi);
    work.record().set("ami", alike.ami);
    work.record().set("ari", alike.ari);
    work.say(fmt::format("Agreement over the {} in both: NMI {:.4f}, AMI {:.4f}, ARI {:.4f}.",
                         counted(alike.members, "member"), alike.nmi, alike.ami, alike.ari));
}

best_match match_truth(job& work, const named_partition& given, const circle_set& truth) {
    const job::phase scoring = work.begin("score");
    const aligned_partition aligned = align_with(given, truth.members(), "the truth");
    summary& record = work.record();
    record.set("truth/members", truth.member_count());
    record.set("truth/groups", truth.circle_count());
    record.set("truth/covered", aligned.shared);
    work.say(fmt::format("The truth has {} in {}; the partition covers {}.",
                         counted(truth.member_count(), "member"),
                         counted(truth.circle_count(), "group"), grouped(aligned.shared)));
    describe_agreement(work, aligned.communities, truth);

    std::vector<std::span<const index_type>> groups;
    for (std::size_t group = 0; group < truth.circle_count(); ++group) {
        groups.push_back(truth.members_of(group));
    }
    best_match match = best_match_f1(aligned.communities, groups);
    record.set("f1/communities_to_truth", match.communities_to_groups);
    record.set("f1/truth_to_communities", match.groups_to_communities);
    if (match.communities_to_groups && match.groups_to_communities) {
        work.say(fmt::format("Best-match F1: {:.4f} from the communities, {:.4f} from the truth.",
                             *match.communities_to_groups, *match.groups_to_communities));
    }
    return match;
}

table evaluation_table(const named_partition& given, std::optional<partition_scores> scores,
                       std::optional<best_match> match) {
    std::vector<std::size_t> sizes = community_sizes(given.communities);
    table result{"communities", sizes.size()};
    result.add("community", given.labels);
    result.add("size", std::move(sizes));
    if (scores) {
        const auto rows =
            std::make_shared<std::vector<community_score>>(std::move(scores->communities));
        const auto margins =
            std::make_shared<std::vector<community_score>>(std::move(scores->community_margins));
        for (const score_column& column : score_columns) {
            result.add(std::string(column.name), rows, column.value);
            add_error_column(result, margins, column.value);
        }
    }
    if (match) result.add("f1", std::move(match->of_community));
    return result;
}

table evaluate_partition(job& work) {
    const evaluation_request wanted = ask_evaluation(work);
    const named_partition given = load_partition(work, wanted.partition);
    work.record().set("members", given.members.size());
    work.record().set("communities", given.labels.size());
    const std::size_t alone = std::ranges::count(community_sizes(given.communities), 1U);
    work.record().set("alone", alone);
    work.say(fmt::format("Read a partition of {} into {}.", counted(given.members.size(), "member"),
                         counted_communities(given.labels.size(), alone)));
    if (given.members.empty()) work.warn("the partition has no members");

    std::optional<partition_scores> scores = score_if_wanted(work, wanted, given);
    std::optional<best_match> match;
    if (wanted.truth.given()) {
        match = match_truth(work, given, load_groups(work, wanted.truth));
    }
    return evaluation_table(given, std::move(scores), std::move(match));
}

}  // namespace
}  // namespace circlet::detail::jobs

namespace circlet {

table run_evaluate(job_request request, job_log& log) {
    detail::jobs::job work("evaluate", request, log);
    return detail::jobs::evaluate_partition(work);
}

}  // namespace circlet

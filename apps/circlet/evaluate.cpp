#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include <circlet/agreement.hpp>
#include <circlet/scores.hpp>

#include "commands.hpp"
#include "frame/job.hpp"
#include "frame/wording.hpp"
#include "steps/chance.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {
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
    if (args.operands().empty()) {
        throw option_error("no partition was given; name a file, or - for standard input");
    }
    if (with_evidence) return ask_source(work, args.operands(), "partition-");
    if (!args.has("partition-format") && !args.has("partition-columns")) {
        return ask_source(work, args.operands());
    }
    args.refuse({"format", "columns"},
                "has no effect here: --partition-format and "
                "--partition-columns describe the partition");
    return ask_source(work, args.operands(), "partition-");
}

evaluation_request ask_evaluation(const job& work) {
    const arguments& args = work.args();
    const bool with_evidence = args.has("circles") || args.has("cascades");
    evaluation_request wanted{.partition = ask_partition(work, with_evidence),
                              .truth = ask_side_source(work, "truth"),
                              .with_chance = args.flag("chance")};
    if (with_evidence) {
        args.refuse({"graph"},
                    "cannot be combined with --circles or --cascades: run once for each");
        wanted.evidence = ask_evidence(work, args.paths("circles"));
    } else {
        args.refuse(
            {"theta", "weight", "max-circle-size", "max-pair-work", "tau", "window", "chance"},
            "has no effect without --circles or --cascades");
        wanted.graph = ask_graph(work);
        wanted.drop_egos = args.has("graph") && ask_drop_egos(work);
    }
    if (!with_evidence && !args.has("graph")) {
        if (!args.has("truth")) {
            throw option_error(
                "there is nothing to evaluate on; give --graph, --circles, --cascades or --truth");
        }
        args.refuse({"resolution", "egos"}, "has no effect with --truth alone");
    }
    wanted.search = {.resolution = args.number("resolution", 1.0),
                     .seed = args.count("seed", 0),
                     .threads = work.threads(),
                     .max_memory = work.max_memory()};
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
    summary& record = work.record();
    record.set("edges", scores.edge_count);
    record.set("isolated", scores.isolated);
    record.set("modularity", scores.modularity);
    std::vector<std::string> averages;
    for (const score_column& column : score_columns) {
        const std::optional<double>& value = scores.average.*column.value;
        record.set(fmt::format("average/{}", column.name), value);
        if (value) averages.push_back(fmt::format("{} {:.4g}", column.name, *value));
    }
    work.say(fmt::format("Modularity {:.4f} on {}.", scores.modularity,
                         counted(scores.edge_count, "edge")));
    if (averages.empty()) return;
    work.say(fmt::format("Averages by size: {}.", fmt::join(averages, ", ")));
}

partition_scores score_on(job& work, const named_partition& given, const network& graph,
                          const name_table& members, const cluster_options& options) {
    const job::phase scoring = work.begin("score");
    const aligned_partition aligned = align_with(given, members, "the graph");
    describe_coverage(work, aligned.shared, members.size(), given.members.size());
    partition_scores scores = score_communities(
        graph, aligned.communities, {.resolution = options.resolution, .threads = options.threads});
    describe_scores(work, scores);
    return scores;
}

std::optional<partition_scores> score_if_wanted(job& work, const evaluation_request& wanted,
                                                const named_partition& given) {
    if (wanted.evidence) {
        const evidence loaded = load_evidence(work, *wanted.evidence);
        auto scores = score_on(work, given, loaded.graph, loaded.members(), wanted.search);
        if (wanted.with_chance) check_chance(work, loaded, wanted.search);
        return scores;
    }
    if (wanted.graph.paths.empty()) return std::nullopt;
    const named_graph ties = read_graph_source(work, wanted.graph, wanted.drop_egos);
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

void write_evaluation(job& work, const named_partition& given,
                      const std::optional<partition_scores>& scores,
                      const std::optional<best_match>& match) {
    const job::phase writing = work.begin("write");
    const auto columns = std::span(score_columns).first(scores ? score_columns.size() : 0);
    table_layout layout{"communities", {"community", "size"}};
    for (const score_column& column : columns) layout.columns.emplace_back(column.name);
    if (match) layout.columns.emplace_back("f1");

    const std::vector<std::size_t> sizes = community_sizes(given.communities);
    table_writer table = work.table(layout);
    table.write_rows(sizes.size(), [&](std::size_t community, std::span<cell> cells) {
        auto next = cells.begin();
        *next++ = given.labels[community];
        *next++ = sizes[community];
        for (const score_column& column : columns) {
            *next++ = scores->communities[community].*column.value;
        }
        if (match) *next = match->of_community[community];
    });
    table.finish();
}

void evaluate(job& work) {
    const evaluation_request wanted = ask_evaluation(work);
    const named_partition given = wanted.partition.read(work, read_partition);
    work.record().set("members", given.members.size());
    work.record().set("communities", given.labels.size());
    work.say(fmt::format("Read a partition of {} into {}.", counted(given.members.size(), "member"),
                         counted(given.labels.size(), "community")));
    if (given.members.empty()) work.warn("the partition has no members");

    const std::optional<partition_scores> scores = score_if_wanted(work, wanted, given);
    std::optional<best_match> match;
    if (!wanted.truth.paths.empty()) {
        match = match_truth(work, given, wanted.truth.read(work, read_groups));
    }
    write_evaluation(work, given, scores, match);
}

}  // namespace

command evaluate_command() {
    const option_group scoring{
        "Scoring",
        {{"partition-format", "NAME", "table, labels, groups or json"},
         {"partition-columns", "LIST", "as --columns, such as member,community"},
         {"circles", "CIRCLES", "score on the graph that these circles induce", option_role::input},
         {"truth", "GROUPS", "compare with these groups, which may overlap", option_role::input},
         {"truth-format", "NAME", "any format of partitions or of circles"},
         {"truth-columns", "LIST", "as --columns, such as member,community"},
         {"resolution", "X", "of the modularity (default: 1)"},
         {"chance", "", "test the circles, or the times of the cascades, against shuffles"},
         {"seed", "N", "of --chance (default: 0)"}}};
    return {
        .name = "evaluate",
        .purpose = "Score a partition on a graph, on circles or against a truth",
        .operands = "PARTITION",
        .examples =
            "circlet evaluate datasets/town-groups.tsv --graph datasets/town\n"
            "circlet evaluate datasets/town-groups.tsv --circles datasets/town --chance\n"
            "circlet detect datasets/town | circlet evaluate - --truth datasets/town-groups.tsv",
        .groups = {scoring, graph_options("score on these ties"),
                   circle_options().with({"format", "NAME",
                                          "of --circles or --cascades; without those, of the "
                                          "partition (default: by its name or header)"}),
                   cascade_input_options()},
        .run = evaluate};
}

}  // namespace circlet::app

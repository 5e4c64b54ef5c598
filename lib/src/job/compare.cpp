#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <circlet/chance.hpp>
#include <circlet/compare.hpp>
#include <circlet/ego_networks.hpp>
#include <circlet/jobs.hpp>

#include "job/chance_check.hpp"
#include "job/clustering.hpp"
#include "job/error_column.hpp"
#include "job/forecast.hpp"
#include "job/job.hpp"
#include "job/load_evidence.hpp"

namespace circlet::detail::jobs {
namespace {

struct comparison_request {
    source input;
    source graph;
    bool drop_egos;
    induce_options weights;
    cluster_options search;
};

/// What is compared, and how large it was with the egos.
struct experiment {
    circle_set circles;
    /// With the members of the circles first.
    std::optional<named_graph> ties;
    graph_size induced_with_egos;
    graph_size original_with_egos;
};

/// A row of the table: a figure for each graph that it applies to.
struct figure_row {
    std::string_view name;
    cell induced{};
    cell original{};
    cell covered{};
    std::optional<double> induced_margin{};
};

figure_row with_margin(figure_row row, std::optional<double> induced_margin) {
    row.induced_margin = induced_margin;
    return row;
}

/// Circles whose owner's ties are missing would be scored on ties that cannot show them.
void keep_owners_with_ties(job& work, ego_data& data) {
    const std::size_t owners = data.circles.owners().size();
    const std::vector<index_type> found = find_names(data.circles.owners(), data.egos_with_ties);
    const std::size_t with_ties = owners - std::ranges::count(found, no_index);
    work.record().set("owners", owners);
    work.record().set("owners_with_ties", with_ties);
    if (with_ties == 0 || with_ties == owners) return;
    data.circles = data.circles.owned_by(data.egos_with_ties);
    work.warn(fmt::format("only {} of the {} have ties, so only their circles are compared",
                          grouped(with_ties), counted(owners, "owner")));
}

graph_size size_of_induced(job& work, const circle_set& circles, const induce_options& weights) {
    const job::phase inducing = work.begin("induce");
    const network graph = announce_passes(work, induce_network(circles, weights));
    const measures size = measure(graph, partition(graph.member_count()), 1.0, work.limits());
    return {circles.member_count(), size.edge_count, size.margins.edge_count};
}

experiment load_experiment(job& work, const comparison_request& wanted) {
    experiment loaded;
    ego_data data;
    if (!wanted.graph.given()) {
        data = load_ego_data(work, wanted.input);
        keep_owners_with_ties(work, data);
        const job::phase counting = work.begin("read");
        loaded.original_with_egos = size_with_egos(data);
    } else {
        data.circles = load_circles(work, wanted.input);
        data.ties = load_graph(work, wanted.graph);
        data.egos = data.circles.owners();
        loaded.original_with_egos = {data.ties.names.size(), data.ties.graph.targets().size() / 2};
    }
    loaded.induced_with_egos = size_of_induced(work, data.circles, wanted.weights);

    const job::phase reading = work.begin("read");
    const name_table dropped = wanted.drop_egos ? data.egos : name_table();
    loaded.circles = data.circles.without_members(dropped);
    describe_circles(work, loaded.circles, wanted.weights);
    if (loaded.circles.member_count() == 0) work.warn("nobody is in a circle");
    work.record().set("egos_dropped", data.circles.member_count() - loaded.circles.member_count());
    if (!data.ties.names.empty() || wanted.graph.given()) {
        loaded.ties = align(data.ties, loaded.circles.members(), dropped, work.limits());
    }
    return loaded;
}

table figure_table(std::vector<figure_row> figures) {
    table result{"figures", figures.size()};
    const auto rows = std::make_shared<std::vector<figure_row>>(std::move(figures));
    result.add("figure", rows, &figure_row::name);
    result.add("induced", rows, &figure_row::induced);
    add_error_column(result, rows, &figure_row::induced_margin);
    result.add("original", rows, &figure_row::original);
    result.add("covered", rows, &figure_row::covered);
    return result;
}

/// It ends a line of the printed table, so that the columns stay straight.
std::string induced_error(std::optional<double> margin) {
    return margin ? fmt::format("  (induced{})", plus_minus(margin)) : "";
}

void record_partition(job& work, std::string_view name, const compared_partition& scored) {
    work.record_figure(fmt::format("modularity/{}/induced", name), scored.on_induced,
                       scored.induced_margin);
    work.record().set(fmt::format("modularity/{}/original", name), scored.on_original);
    work.record().set(fmt::format("modularity_covered/{}", name), scored.on_covered);
    work.say(fmt::format("  {:<18}{:>9.4f}{:>10.4f}{:>9.4f}{}", name, scored.on_induced,
                         scored.on_original, scored.on_covered,
                         induced_error(scored.induced_margin)));
}

void record_size(job& work, std::string_view name, const graph_size& size) {
    work.record().set(fmt::format("size/{}/members", name), size.members);
    work.record_figure(fmt::format("size/{}/edges", name), size.edges, size.edge_margin);
}

chance_level find_chance(job& work, const experiment& given, const comparison_request& wanted,
                         const network* original) {
    const job::phase shuffling = work.begin("chance");
    const chance_level chance =
        original != nullptr
            ? circles_by_chance(given.circles, *original, wanted.weights, wanted.search)
            : circles_by_chance(given.circles, wanted.weights, wanted.search);
    work.record_figure("chance/induced", chance.on_induced, chance.induced_margin);
    work.record().set("chance/original", chance.on_original);
    return chance;
}

table compare_without_ties(job& work, const experiment& given, const network& induced,
                           const comparison_request& wanted) {
    const cluster_result found = work.timed(
        "cluster", [&] { return find_communities(induced, wanted.search, work.progress()); });
    summary& record = work.record();
    work.record_figure("edges", found.edge_count, found.margins.edge_count);
    record.set("communities", found.community_count);
    record.set("alone", found.alone());
    record.set("isolated", found.isolated);
    work.record_figure("modularity/circles/induced", found.modularity, found.margins.modularity);
    const chance_level chance = find_chance(work, given, wanted, nullptr);
    describe_chance(work, chance);
    work.say(compose("There are no ties, and so no baseline; {} gives some.", setting{"graph"}));
    return figure_table(
        {with_margin({"modularity_circles", found.modularity}, found.margins.modularity),
         with_margin({"modularity_chance", chance.on_induced}, chance.induced_margin),
         {"communities", found.community_count},
         {"alone", found.alone()},
         {"members", induced.member_count()},
         with_margin({"edges", found.edge_count}, found.margins.edge_count),
         {"members_with_egos", given.induced_with_egos.members},
         with_margin({"edges_with_egos", given.induced_with_egos.edges},
                     given.induced_with_egos.edge_margin)});
}

/// How many of the communities that it counts are one member.
std::size_t alone_in(const compared_partition& found) {
    const std::vector<std::size_t> sizes = community_sizes(found.communities);
    return found.community_count -
           std::ranges::count_if(sizes, [](std::size_t size) { return size > 1; });
}

void describe_comparison(job& work, const comparison& result, const chance_level& chance,
                         double coverage) {
    summary& record = work.record();
    work.record_figure("edges", result.induced.edges, result.induced.edge_margin);
    record.set("communities", result.circles.community_count);
    record.set("alone", alone_in(result.circles));
    record.set("isolated", result.isolated);
    record.set("baseline_communities", result.baseline.community_count);
    work.say(
        fmt::format("{:<20}{:>9}{:>10}{:>9}", "Modularity on", "induced", "original", "covered"));
    record_partition(work, "circles", result.circles);
    record_partition(work, "baseline", result.baseline);
    work.say(fmt::format("  {:<18}{:>9.4f}{:>10.4f}{}", "shuffled circles", chance.on_induced,
                         chance.on_original.value(), induced_error(chance.induced_margin)));
    work.say("Compare within a column: modularity on two different graphs is no comparison.");
    describe_chance(work, chance);

    record_size(work, "original", result.original);
    record_size(work, "covered", result.covered);
    record.set("coverage", coverage);
    if (result.covered.members == 0) {
        return work.warn("nobody with a tie is in a circle; do the two use the same ids?");
    }
    record.set("nmi", result.agreement.nmi);
    record.set("ami", result.agreement.ami);
    record.set("ari", result.agreement.ari);
    work.say(
        fmt::format("Circles cover {} of the {} with a tie ({:.1f}%); there the two partitions "
                    "agree with AMI {:.3f}.",
                    grouped(result.covered.members), counted(result.original.members, "member"),
                    100 * coverage, result.agreement.ami));
}

table compare_with_ties(job& work, const experiment& given, const network& induced,
                        const network& original, const comparison_request& wanted) {
    const comparison result =
        work.timed("cluster", [&] { return compare(induced, original, wanted.search); });
    const chance_level chance = find_chance(work, given, wanted, &original);
    const double coverage =
        static_cast<double>(result.covered.members) / static_cast<double>(result.original.members);
    describe_comparison(work, result, chance, coverage);
    record_size(work, "original_with_egos", given.original_with_egos);

    const compared_partition& circles = result.circles;
    const compared_partition& baseline = result.baseline;
    const auto among_covered = [&](double value) {
        return result.covered.members == 0 ? cell() : cell(value);
    };
    return figure_table(
        {with_margin(
             {"modularity_circles", circles.on_induced, circles.on_original, circles.on_covered},
             circles.induced_margin),
         with_margin({"modularity_baseline", baseline.on_induced, baseline.on_original,
                      baseline.on_covered},
                     baseline.induced_margin),
         with_margin({"modularity_chance", chance.on_induced, chance.on_original},
                     chance.induced_margin),
         {"communities", circles.community_count, baseline.community_count},
         {"alone", alone_in(circles), alone_in(baseline)},
         {"members", result.induced.members, result.original.members, result.covered.members},
         with_margin({"edges", result.induced.edges, result.original.edges, result.covered.edges},
                     result.induced.edge_margin),
         {"members_with_egos", given.induced_with_egos.members, given.original_with_egos.members},
         with_margin(
             {"edges_with_egos", given.induced_with_egos.edges, given.original_with_egos.edges},
             given.induced_with_egos.edge_margin),
         {"coverage", {}, coverage},
         {"nmi", {}, {}, among_covered(result.agreement.nmi)},
         {"ami", {}, {}, among_covered(result.agreement.ami)},
         {"ari", {}, {}, among_covered(result.agreement.ari)}});
}

table compare_with_baseline(job& work) {
    comparison_request wanted{ask_circle_source(work), ask_graph(work), ask_drop_egos(work, true),
                              ask_circle_weights(work), ask_search(work)};
    ask_directed(work, wanted.graph.given() ? wanted.graph : wanted.input);
    work.args().refuse_the_rest();

    const experiment given = load_experiment(work, wanted);
    if (!given.ties)
        work.args().refuse({"directed"},
                           compose("has no effect without ties; {} gives some", setting{"graph"}));
    record_size(work, "induced_with_egos", given.induced_with_egos);
    const network induced =
        work.timed("induce", [&] { return induce_network(given.circles, wanted.weights); });
    if (!given.ties) return compare_without_ties(work, given, induced, wanted);
    return compare_with_ties(work, given, induced, given.ties->graph, wanted);
}

}  // namespace
}  // namespace circlet::detail::jobs

namespace circlet {

table run_compare(job_request request, job_log& log) {
    detail::jobs::job work("compare", request, log);
    return detail::jobs::compare_with_baseline(work);
}

}  // namespace circlet

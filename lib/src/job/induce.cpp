#include <fmt/core.h>

#include <memory>
#include <utility>

#include <circlet/histogram.hpp>
#include <circlet/jobs.hpp>
#include <circlet/measure.hpp>

#include "induce/circle_source.hpp"
#include "induce/similar_members.hpp"
#include "job/error_column.hpp"
#include "job/forecast.hpp"
#include "job/job.hpp"
#include "job/load_evidence.hpp"

namespace circlet::detail::jobs {
namespace {

void describe_network(job& work, const network& graph) {
    const job::phase inducing = work.begin("induce");
    // One community, since parting twins would only make work.
    const measures size = measure(graph, partition(graph.member_count()), 1.0, work.limits());
    work.record_figure("edges", size.edge_count, size.margins.edge_count);
    work.record_figure("total_weight", size.total_weight, size.margins.total_weight);
    work.record().set("isolated", size.isolated);
    work.say(fmt::format("Induced {} of total weight {:.4f}{}; {} isolated.",
                         counted(size.edge_count, size.margins.edge_count, "edge"),
                         size.total_weight, plus_minus(size.margins.total_weight),
                         counted(size.isolated, "member")));
}

std::vector<weighted_edge> list_most_similar(job& work, const network& graph, std::size_t count) {
    const job::phase inducing = work.begin("induce");
    const workers pool(work.limits());
    const similar_members search(graph.rows(), count, pool);
    const double pairs = search.work();
    if (const circle_graph* circles = graph.rows().layers().circles)
        check_pair_work(*circles, pairs);
    announce_pairs(work, graph, "finding the most similar members", pairs);
    std::vector<weighted_edge> edges = search.find(
        [&](double share) { work.show(fmt::format("induce: {:.0f}% done", 100 * share)); });
    work.record().set("rows", edges.size());
    work.say(fmt::format("Listed {}: up to {} for each member.", counted(edges.size(), "pair"),
                         grouped(count)));
    return edges;
}

induction induce_evidence(job& work) {
    const arguments& args = work.args();
    evidence_request wanted = ask_mixed_evidence(work);
    std::size_t bins = 0;
    if (args.flag("histogram")) {
        bins = args.count("bins", histogram_options().bins, 1, 100000);
        args.refuse({"top"}, compose("cannot be combined with {}", setting{"histogram"}));
    } else {
        args.refuse_without({"bins"}, {"histogram"});
    }
    const std::size_t top = args.count("top", 0, 1, max_id_count);
    wanted.makes_passes = top == 0;
    args.refuse_the_rest();

    const loaded_evidence loaded = load_evidence(work, wanted);
    induction induced{loaded.given, loaded.graph};
    if (top != 0) {
        induced.top = list_most_similar(work, loaded.graph, top);
        return induced;
    }
    describe_network(work, loaded.graph);
    if (bins != 0) {
        const job::phase inducing = work.begin("induce");
        induced.bins =
            weight_histogram(loaded.graph, work.limited(histogram_options{.bins = bins}));
    }
    return induced;
}

}  // namespace
}  // namespace circlet::detail::jobs

namespace circlet {

induction run_induce(job_request request, job_log& log) {
    detail::jobs::job work("induce", request, log);
    return detail::jobs::induce_evidence(work);
}

table histogram_table(std::vector<weight_bin> bins) {
    table result{"bins", bins.size()};
    const auto rows = std::make_shared<std::vector<weight_bin>>(std::move(bins));
    result.add("from", rows, &weight_bin::from);
    result.add("to", rows, &weight_bin::to);
    result.add("edges", rows, &weight_bin::edges);
    detail::jobs::add_error_column(result, rows, &weight_bin::margin);
    return result;
}

table top_table(induction induced) {
    table result{"edges", induced.top.size()};
    const auto rows = std::make_shared<std::vector<weighted_edge>>(std::move(induced.top));
    const auto name_at = [&](index_type weighted_edge::*end) {
        return [given = induced.given, end](const weighted_edge& edge) {
            return given.members()[edge.*end];
        };
    };
    result.add("source", rows, name_at(&weighted_edge::source));
    result.add("target", rows, name_at(&weighted_edge::target));
    result.add("weight", rows, &weighted_edge::weight);
    return result;
}

}  // namespace circlet

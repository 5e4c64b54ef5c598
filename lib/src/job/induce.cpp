#include <fmt/core.h>

#include <memory>
#include <utility>

#include <circlet/histogram.hpp>
#include <circlet/jobs.hpp>
#include <circlet/measure.hpp>

#include "job/job.hpp"
#include "job/load_evidence.hpp"

namespace circlet::detail::jobs {
namespace {

void describe_network(job& work, const network& graph) {
    const job::phase inducing = work.begin("induce");
    // One community, since parting twins would only make work.
    const measures size = measure(graph, partition(graph.member_count()), 1.0, work.limits());
    work.record().set("edges", size.edge_count);
    work.record().set("total_weight", size.total_weight);
    work.record().set("isolated", size.isolated);
    work.say(fmt::format("Induced {} of total weight {:.4f}; {} isolated.",
                         counted(size.edge_count, "edge"), size.total_weight,
                         counted(size.isolated, "member")));
}

induction induce_evidence(job& work) {
    const arguments& args = work.args();
    const evidence_request wanted = ask_mixed_evidence(work);
    std::size_t bins = 0;
    if (args.flag("histogram")) {
        bins = args.count("bins", histogram_options().bins, 1, 100000);
    } else {
        args.refuse_without({"bins"}, {"histogram"});
    }
    args.refuse_the_rest();

    const loaded_evidence loaded = load_evidence(work, wanted);
    describe_network(work, loaded.graph);
    induction induced{loaded.given, loaded.graph};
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
    return result;
}

}  // namespace circlet

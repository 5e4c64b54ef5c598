#include <fmt/core.h>

#include <ostream>

#include <circlet/histogram.hpp>
#include <circlet/measure.hpp>
#include <circlet/report.hpp>

#include "commands.hpp"
#include "frame/job.hpp"
#include "frame/wording.hpp"
#include "steps/edge_output.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {
namespace {

void describe_network(job& work, const network& graph) {
    const job::phase inducing = work.begin("induce");
    // One community, since parting twins would only make work.
    const measures size = measure(graph, partition(graph.member_count()), 1.0, work.threads());
    work.record().set("edges", size.edge_count);
    work.record().set("total_weight", size.total_weight);
    work.record().set("isolated", size.isolated);
    work.say(fmt::format("Induced {} of total weight {:.4f}; {} isolated.",
                         counted(size.edge_count, "edge"), size.total_weight,
                         counted(size.isolated, "member")));
}

void write_histogram(job& work, const network& graph, std::size_t bin_count) {
    std::vector<weight_bin> bins;
    {
        const job::phase inducing = work.begin("induce");
        bins = weight_histogram(graph, {.bins = bin_count, .threads = work.threads()});
    }
    const job::phase writing = work.begin("write");
    if (work.wants_svg()) {
        work.stream() << weight_figure(bins) << '\n';
        return;
    }
    table_writer table = work.table({"bins", {"from", "to", "edges"}});
    for (const weight_bin& bin : bins) table.write_row({bin.from, bin.to, bin.edges});
    table.finish();
}

void induce(job& work) {
    const arguments& args = work.args();
    const evidence_request wanted = ask_mixed_evidence(work);
    std::size_t bins = 0;
    if (args.flag("histogram")) {
        if (work.wants_graphml()) args.refuse({"histogram"}, "is a table, and cannot be GraphML");
        bins = args.count("bins", histogram_options().bins, 1, 100000);
    } else {
        args.refuse({"bins"}, "has no effect without --histogram");
        if (work.wants_svg()) throw option_error("only --histogram can be written as SVG");
    }

    const evidence given = load_evidence(work, wanted);
    describe_network(work, given.graph);
    if (bins != 0) return write_histogram(work, given.graph, bins);
    const job::phase writing = work.begin("write");
    if (work.wants_graphml()) {
        write_graphml(work, given.graph, given.members(), {}, [](std::size_t, std::span<cell>) {});
    } else {
        write_edge_table(work, given.graph, given.members());
    }
}

}  // namespace

command induce_command() {
    const option_group histogram{
        "Histogram",
        {{"histogram", "", "write the distribution of the weights instead of the edges"},
         {"bins", "N", "the bins of the histogram (default: 20)"}}};
    return {.name = "induce",
            .purpose = "Write the weighted graph that circles or cascades induce",
            .operands = "CIRCLES...",
            .examples =
                "circlet induce datasets/town --theta 0.3 -o edges.tsv\n"
                "circlet induce datasets/town --histogram",
            .writes = product::table_graph_or_figure,
            .groups = {circle_options(), cascade_input_options(), mixing_options(), histogram},
            .run = induce};
}

}  // namespace circlet::app

#include <fmt/core.h>

#include "commands.hpp"
#include "frame/job.hpp"
#include "frame/wording.hpp"
#include "steps/chance.hpp"
#include "steps/clustering.hpp"
#include "steps/evidence.hpp"
#include "steps/member_table.hpp"
#include "steps/sources.hpp"

namespace circlet::app {
namespace {

named_graph load_graph(job& work, const source& input, bool drop_egos) {
    named_graph given = read_graph_source(work, input, drop_egos);
    work.record().set("members", given.names.size());
    work.record().set("repeats", given.repeat_count);
    work.say(fmt::format("Read {}{}.", counted(given.names.size(), "member"),
                         given.repeat_count == 0
                             ? ""
                             : "; " + counted(given.repeat_count, "edge") + " listed again"));
    return given;
}

void cluster(job& work) {
    source input = ask_source(work, work.args().operands());
    if (input.paths.empty()) {
        throw option_error("no graph was given; name a file, a folder, or - for standard input");
    }
    input.reading.repeated = ask_repeats(work);
    const bool drop_egos = ask_drop_egos(work);
    if (drop_egos) {
        work.args().refuse({"format", "columns"},
                           "cannot be combined with --egos drop, which reads ego networks");
    }
    clustering_request search = ask_clustering(work);
    member_columns columns = ask_member_columns(work, search);
    const bool with_labels = work.args().flag("labels");
    const bool with_chance = work.args().flag("chance");

    const named_graph given = load_graph(work, input, drop_egos);
    if (given.labels.empty()) {
        if (with_labels) work.warn("the graph has no labels for --labels to write");
    } else if (with_labels || work.wants_graphml()) {
        columns.labels = &given.labels;
    }
    const network graph = given.graph;
    const clustering found = run_clustering(work, search, graph, given.names);
    if (with_chance) {
        const job::phase shuffling = work.begin("chance");
        describe_chance(work, graph_by_chance(given.graph, found.options));
    }
    write_members(work, columns, found, graph, given.names);
}

}  // namespace

command cluster_command() {
    const option_group graph{
        "Graph",
        {{"format", "NAME",
          "edges, table, metis, matrix-market, gml or graphml (default: by the file's name or "
          "header)"},
         {"columns", "LIST",
          "what a table's columns hold: in order, as source,target,-,weight, or by heading, as "
          "source=From,target=To"},
         repeats_option,
         {"egos", "RULE", "keep or drop the owners of ego networks (default: keep)"}}};
    option_group columns = member_column_options();
    columns.options.push_back({"labels", "", "the label of each node of a GML or GraphML file"});
    const option_group meaning{
        "Meaning", {{"chance", "", "test the result against graphs with the same degrees"}}};
    return {.name = "cluster",
            .purpose = "Find communities in any graph",
            .operands = "GRAPH...",
            .examples =
                "circlet cluster datasets/town/Alma.edges\n"
                "circlet cluster datasets/town --algorithm leiden -o town.graphml",
            .writes = product::table_or_graph,
            .groups = {graph, clustering_options(), columns, meaning},
            .run = cluster};
}

}  // namespace circlet::app

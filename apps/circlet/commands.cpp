#include "commands.hpp"

#include <string>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/report.hpp>

#include "frame/job.hpp"
#include "options.hpp"

namespace circlet::app {
namespace {

void write_communities(job& work, const detection& found) {
    if (work.wants_graphml()) {
        work.write_graph(found.graph, found.members(), member_attributes(found));
    } else {
        work.write(member_table(found));
    }
}

void detect(job& work) {
    const detection found = run_detect(work.request(), work.log());
    if (work.line().has("explain")) {
        const job_log::phase explaining = work.log().begin("explain");
        work.write(explanation_table(found), "explain");
    }
    write_communities(work, found);
}

void cluster(job& work) {
    write_communities(work, run_cluster(work.request(), work.log()));
}

void induce(job& work) {
    const bool histogram = work.line().has("histogram");
    const bool top = work.line().has("top");
    if ((histogram || top) && work.wants_graphml()) {
        throw option_error(std::string(top ? "--top" : "--histogram") +
                           " is a table, and cannot be GraphML");
    }
    if (!histogram && work.wants_svg())
        throw option_error("only --histogram can be written as SVG");
    induction induced = run_induce(work.request(), work.log());
    if (top) return work.write(top_table(std::move(induced)));
    if (!histogram) return work.write_graph(induced.graph, induced.given.members());
    if (work.wants_svg()) return work.write(weight_figure(induced.bins) + '\n');
    work.write(histogram_table(induced.bins));
}

void evaluate(job& work) {
    work.write(run_evaluate(work.request(), work.log()));
}

void compare(job& work) {
    work.write(run_compare(work.request(), work.log()));
}

void sweep(job& work) {
    const auto is_list = [&](std::string_view name) {
        return work.line().typed(name).find(',') != std::string_view::npos;
    };
    if (work.wants_svg() && is_list("theta") && is_list("resolution")) {
        throw option_error(
            "a figure has one axis for --theta or --resolution; give a list for only one of them");
    }
    const std::vector<sweep_row> rows = run_sweep(work.request(), work.log());
    if (work.wants_svg()) return work.write(sweep_figure(rows) + '\n');
    work.write(sweep_table(rows));
}

void report(job& work) {
    const report_format format = work.wants_svg() ? report_format::map : report_format::page;
    work.write(run_report(work.request(), work.log(), format));
}

command detect_command() {
    const option_group meaning{
        "Meaning",
        {{"explain", "FILE", "write a table of what sets each community apart",
          option_role::output},
         {"chance", "",
          "test the result against shuffled circles; cascades always get this test"}}};
    return {.name = "detect",
            .purpose = "Find communities from circles or cascades",
            .operands = "CIRCLES...",
            .examples =
                "circlet detect datasets/town\n"
                "circlet detect datasets/clubs.csv -o communities.csv --explain why.csv\n"
                "circlet detect --cascades datasets/rumours.csv",
            .writes = product::table_or_graph,
            .groups = {circle_options(), cascade_input_options(), mixing_options(),
                       clustering_options(), member_column_options(), meaning},
            .run = detect};
}

command cluster_command() {
    const option_group graph{
        "Graph",
        {{"format", "NAME",
          "edges, table, matrix, adjlist, metis, mtx, pajek, gml, graphml or json (default: by the "
          "file's name or "
          "header)"},
         {"columns", "LIST",
          "what a table's columns hold: in order, as source,target,-,weight, or by heading, as "
          "source=From,target=To"},
         sheet_option,
         missing_option,
         spellings_option,
         repeats_option,
         directed_option,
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

command induce_command() {
    const option_group instead{"Instead of all edges",
                               {{"top", "K", "write each member's K most similar members"},
                                {"histogram", "", "write the distribution of the weights"},
                                {"bins", "N", "the bins of the histogram (default: 20)"}}};
    return {.name = "induce",
            .purpose = "Write the weighted graph that circles or cascades induce",
            .operands = "CIRCLES...",
            .examples =
                "circlet induce datasets/town --theta 0.3 -o edges.tsv\n"
                "circlet induce datasets/clubs.csv --top 3\n"
                "circlet induce datasets/town --histogram",
            .writes = product::table_graph_or_figure,
            .groups = {circle_options(), cascade_input_options(), mixing_options(), instead},
            .run = induce};
}

command evaluate_command() {
    const option_group scoring{
        "Scoring",
        {{"partition-format", "NAME", "table, labels, groups or json"},
         {"partition-columns", "LIST", "as --columns, such as member,community"},
         {"partition-sheet", "NAME", "as --sheet"},
         {"circles", "CIRCLES", "score on the graph that these circles induce", option_role::input},
         {"truth", "GROUPS", "compare with these groups, which may overlap", option_role::input},
         {"truth-format", "NAME", "any format of partitions or of circles"},
         {"truth-columns", "LIST", "as --columns, such as member,community"},
         {"truth-sheet", "NAME", "as --sheet"},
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
        .groups = {scoring, directed_graph_options("score on these ties"),
                   circle_options().with({"format", "NAME",
                                          "of --circles or --cascades; without those, of the "
                                          "partition (default: by its name or header)"}),
                   cascade_input_options()},
        .run = evaluate};
}

command compare_command() {
    return {
        .name = "compare",
        .purpose = "Run the paper's experiment: communities from circles against those from ties",
        .operands = "EGO_DATA...",
        .examples =
            "circlet compare datasets/town\n"
            "circlet compare datasets/town/Alma.circles --graph datasets/town/Alma.edges",
        .groups =
            {circle_options().with(
                 {"egos", "RULE", "drop or keep the members who own circles (default: drop)"}),
             directed_graph_options("the original graph (default: the .edges files of the input)"),
             search_options()},
        .run = compare};
}

command sweep_command() {
    const option_group truth{
        "Truth",
        {{"truth", "PARTITION", "compare each row with these labels", option_role::input},
         {"truth-format", "NAME", "table, labels, groups or json"},
         {"truth-columns", "LIST", "as --columns, such as member,community"},
         {"truth-sheet", "NAME", "as --sheet"}}};
    return {.name = "sweep",
            .purpose = "Cluster at each of several thetas or resolutions",
            .operands = "CIRCLES...",
            .examples =
                "circlet sweep datasets/town\n"
                "circlet sweep datasets/clubs.csv --resolution 0.5,1,2,4\n"
                "circlet sweep datasets/town --graph datasets/town -o sweep.svg",
            .writes = product::table_or_figure,
            .groups = {circle_options().with({"theta", "X,Y,...",
                                              "the thresholds to try (default: 0,0.1,...,0.9; or "
                                              "0, if there are several resolutions)"}),
                       cascade_input_options(),
                       graph_options("also score each row on these ties, and cluster them"), truth,
                       search_options().with(
                           {"resolution", "X,Y,...", "the resolutions to try (default: 1)"})},
            .run = sweep};
}

command report_command() {
    option_group ties = graph_options("compare the communities with those of these ties");
    ties.options.push_back(
        {"mix", "A", "also mix the ties in, with this share of the weight for the circles"});
    ties.options.push_back({"directed", "", "where the input is a graph, keep its direction"});
    const option_group privacy{
        "Privacy",
        {{"show-owners", "", "name the owners of circles, and every circle that they own"},
         {"anonymous", "", "leave out every member's id"}}};
    return {
        .name = "report",
        .purpose = "Write one HTML page that shows and explains the communities",
        .operands = "CIRCLES... | GRAPH...",
        .examples =
            "circlet report datasets/clubs.csv -o clubs.html\n"
            "circlet report datasets/clubs.csv -o map.svg\n"
            "circlet report datasets/town --graph datasets/town -o town.html\n"
            "circlet report datasets/town/Alma.edges -o graph.html\n"
            "circlet report --cascades datasets/rumours.csv -o rumours.html",
        .writes = product::page,
        .groups = {circle_options(), cascade_input_options(), ties, clustering_options(), privacy},
        .run = report};
}

}  // namespace

std::vector<command> all_commands() {
    return {
        detect_command(),  induce_command(), cluster_command(), evaluate_command(),
        compare_command(), sweep_command(),  report_command(),
    };
}

}  // namespace circlet::app

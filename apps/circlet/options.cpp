#include "options.hpp"

namespace circlet::app {

option_group graph_options(std::string_view help) {
    return {"Ties",
            {{"graph", "GRAPH", help, option_role::input},
             {"graph-format", "NAME",
              "edges, table, matrix, adjlist, metis, mtx, pajek, gml, graphml or json"},
             {"graph-columns", "LIST", "as --columns, such as source,target,weight"},
             {"graph-sheet", "NAME", "as --sheet"},
             repeats_option}};
}

option_group directed_graph_options(std::string_view help) {
    option_group group = graph_options(help);
    group.options.push_back(directed_option);
    return group;
}

option_group circle_options() {
    return {
        "Circles",
        {format_option,
         columns_option,
         sheet_option,
         {"split", "SEP",
          "what separates several circles or members in a cell, or none (default: from the data)"},
         missing_option,
         spellings_option,
         {"egos", "RULE", "keep or drop the members who own circles (default: keep)"},
         {"theta", "X", "an edge needs a weight strictly above this (default: 0)"},
         {"weight", "NAME",
          "jaccard, cosine, overlap, count or newman (default: jaccard); detect and report can "
          "choose "
          "with auto; for cascades, rank, "
          "decay or consecutive (default: rank)"},
         {"max-circle-size", "N", "leave out larger circles, though not their members"},
         {"exact", "", "never estimate, however large the circles, up to --max-pair-work"},
         {"max-pair-work", "X",
          "the most pairs to list; more are tallied, or else refused; 0 lifts the limit"}}};
}

option_group cascade_input_options() {
    return {"Cascades",
            {{"cascades", "FILE", "read who adopted what, and when, instead of circles",
              option_role::input},
             {"tau", "X",
              "the time over which a weight decays; for dates, such as 12h or 180d (default: from "
              "the data)"},
             {"window", "N", "pair adopters up to this many places apart (default: 64)"}}};
}

option_group mixing_options() {
    option_group group = graph_options("mix these ties with the circles");
    group.options.push_back({"mix", "A", "the circles' share of the weight (default: 0.2)"});
    return group;
}

option_group search_options() {
    return {"Clustering",
            {{"resolution", "X", "gamma: higher gives smaller communities (default: 1)"},
             {"algorithm", "NAME", "louvain or leiden (default: louvain)"},
             {"effort", "NAME",
              "fast, or best to recombine many runs while that gains enough (default: fast)"},
             {"objective", "NAME",
              "modularity, or cpm for the constant Potts model (default: modularity)"},
             {"seed", "N", "the same input and seed give the same result (default: 0)"}}};
}

option_group clustering_options() {
    option_group group = search_options();
    group.options.front().help =
        "gamma: higher gives smaller communities; auto chooses from the data (default: 1)";
    group = group.with({"objective", "NAME",
                        "modularity; cpm, the constant Potts model; or, for circles, bipartite: "
                        "Barber's modularity of members and circles (default: modularity)"});
    group.options.insert(
        group.options.end(),
        {{"communities", "K", "find exactly K communities; small separate parts are counted apart"},
         {"initial", "PARTITION", "start here; communities that persist keep their numbers",
          option_role::input},
         {"initial-format", "NAME", "table, labels, groups or json"},
         {"initial-columns", "LIST", "as --columns, such as member,community"},
         {"initial-sheet", "NAME", "as --sheet"},
         {"fixed", "PARTITION", "these members stay in these communities", option_role::input},
         {"fixed-format", "NAME", "as --initial-format"},
         {"fixed-columns", "LIST", "as --initial-columns"},
         {"fixed-sheet", "NAME", "as --sheet"},
         {"min-size", "N", "merge smaller communities, where they have a neighbour"},
         {"max-size", "N", "allow no larger community"},
         {"confidence", "",
          "take a consensus of several runs, and say how firmly each member belongs"},
         {"runs", "N", "the runs of --confidence (default: 16)"}});
    return group;
}

option_group member_column_options() {
    return {"Columns",
            {{"levels", "", "a column for each level of the hierarchy, finest first"},
             {"overlap", "", "the other communities that hold a real share of a member's weight"},
             {"min-share", "X", "the least share that --overlap lists (default: 0.2)"}}};
}

}  // namespace circlet::app

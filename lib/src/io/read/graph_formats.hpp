#pragma once

#include "io/read/input_files.hpp"
#include "io/read/row_layout.hpp"
#include "model/graph_collector.hpp"

namespace circlet::detail {

/// Reads a graph in whichever format it has. False if the file turns out to be of another kind that
/// lay in the same folder.
bool read_graph_file(input_file& file, graph_collector& graph);

/// An edge list, or a table of source, target and weight.
void read_edge_list(input_file& file, const std::optional<row_layout>& found,
                    graph_collector& graph);
void read_metis(input_file& file, graph_collector& graph);
void read_matrix_market(input_file& file, graph_collector& graph);
void read_gml(input_file& file, graph_collector& graph);
void read_json_edges(input_file& file, graph_collector& graph);

/// Which of a node's data becomes its label.
enum class node_label { name, community };
void read_graphml(input_file& file, node_label label, graph_collector& graph);

}  // namespace circlet::detail

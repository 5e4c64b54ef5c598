#pragma once

#include "io/read/input_files.hpp"
#include "io/read/shape/row_layout.hpp"
#include "model/graph_collector.hpp"

namespace circlet::detail {

/// Reads a graph in whichever format it has. False if the file turns out to be of another kind that
/// lay in the same folder.
bool read_graph_file(input_file& file, graph_collector& graph);

/// An edge list, or a table of source, target and weight.
void read_edge_list(input_file& file, const std::optional<row_layout>& found,
                    graph_collector& graph);

/// Whether these first lines are edges that end in a Python dictionary, as NetworkX writes them.
[[nodiscard]] bool starts_as_networkx_edges(std::string_view lines);
void read_networkx_edges(input_file& file, graph_collector& graph);

void read_adjacency_list(input_file& file, graph_collector& graph);
void read_lgl(input_file& file, graph_collector& graph);
void read_metis(input_file& file, graph_collector& graph);
void read_pajek(input_file& file, graph_collector& graph);
void read_adjacency_matrix(input_file& file, graph_collector& graph);
void read_gml(input_file& file, graph_collector& graph);
void read_graphml(input_file& file, graph_collector& graph);
void read_json_edges(input_file& file, graph_collector& graph);

// False for a file of two modes, and so of circles, that lay in the same folder.
bool read_matrix_market(input_file& file, graph_collector& graph);
bool read_konect(input_file& file, graph_collector& graph);

/// For a file without weights: tells the caller of an `attribute` of its edges that holds numbers,
/// unless that is empty.
void mention_unread_weights(const input_file& file, std::string_view attribute);

}  // namespace circlet::detail

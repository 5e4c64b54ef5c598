#pragma once

#include "io/read/input_files.hpp"
#include "model/circle_collector.hpp"

// The formats in which other programs exchange circles.

namespace circlet::detail {

/// Reads a file in one of the formats below, and refuses any other `format`. False if the file
/// turns out to be a graph that lay in the same folder.
bool read_exchanged_circles(input_file& file, file_format format, circle_collector& circles);

void read_gmt(input_file& file, circle_collector& circles);
void read_vcards(input_file& file, circle_collector& circles);

// These three hold circles where they have two modes, and otherwise a graph.
bool read_matrix_market(input_file& file, circle_collector& circles);
bool read_pajek(input_file& file, circle_collector& circles);
bool read_konect(input_file& file, circle_collector& circles);

/// A partition, from an attribute of the nodes.
void read_graphml_communities(input_file& file, circle_collector& groups);

}  // namespace circlet::detail

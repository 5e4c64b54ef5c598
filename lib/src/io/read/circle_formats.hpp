#pragma once

#include "io/read/input_files.hpp"
#include "io/read/row_layout.hpp"
#include "model/circle_collector.hpp"

namespace circlet::detail {

/// Reads a file of circles in whichever format it has. False if it turns out to be another kind of
/// file that lay in the same folder.
bool read_circle_file(input_file& file, circle_collector& circles);

/// The same for a partition, or groups that may overlap. Labels become the names of circles.
bool read_partition_file(input_file& file, circle_collector& groups);

/// On each line, a circle's name and then its members.
void read_named_lines(input_file& file, circle_collector& circles);

/// On each line, the members of a circle.
void read_group_lines(input_file& file, circle_collector& circles);

/// Columns of member, circle and owner.
void read_memberships(input_file& file, const row_layout& layout, circle_collector& circles);

/// The Hypergraph Interchange Format; or, `or_partition`, a partition as circlet writes it.
void read_json_circles(input_file& file, bool or_partition, circle_collector& circles);

}  // namespace circlet::detail

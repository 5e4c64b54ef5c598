#pragma once

#include "io/read/input_files.hpp"
#include "io/read/shape/row_layout.hpp"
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

/// Columns of members and circles, and perhaps of owners and strengths.
void read_memberships(input_file& file, const row_layout& layout, circle_collector& circles);

/// The part of that for a table with first and last names. Returns how many rows lack a member or a
/// circle.
std::size_t read_people(input_file& file, const row_layout& layout, circle_collector& circles);

/// The strength in a row of a table that has them: a number, or a tick.
[[nodiscard]] double strength_in(row cells, const row_layout& layout);

/// Members down and circles across, with ticks or strengths between.
void read_incidence_matrix(input_file& file, circle_collector& circles);

/// In each column, a circle's name and then its members.
void read_circle_columns(input_file& file, circle_collector& circles);

/// The Hypergraph Interchange Format; or, `or_partition`, a partition as circlet writes it.
void read_json_circles(input_file& file, bool or_partition, circle_collector& circles);

}  // namespace circlet::detail

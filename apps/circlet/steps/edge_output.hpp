#pragma once

#include <span>
#include <string>

#include <circlet/name_table.hpp>
#include <circlet/network.hpp>
#include <circlet/table_writer.hpp>

#include "frame/job.hpp"

namespace circlet::app {

/// Streams `graph` to the job's output, a row for each edge.
void write_edge_table(job& work, const network& graph, const name_table& members);

/// Streams `graph` to the job's output, with `attributes` of each member that `fill` sets.
void write_graphml(job& work, const network& graph, const name_table& members,
                   std::span<const std::string> attributes, table_writer::row_filler fill);

}  // namespace circlet::app

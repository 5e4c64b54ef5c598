#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <stop_token>

#include <circlet/message.hpp>
#include <circlet/name_table.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>
#include <circlet/table.hpp>

/// \file
/// The writers. Each throws `output_error` when the stream fails.

namespace circlet {

struct write_options {
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
    /// Is told now and then how many edges have been written, and about what share of all that is.
    std::function<void(std::uint64_t edges, double share)> progress{};
    /// Is told beforehand if writing the edges will take long, and why.
    std::function<void(const message&)> announce{};
    /// A graph with more edges is a `limit_error`, before anything is written. 0: no limit.
    double max_pair_work = 2e9;
};

void write_table(std::ostream& out, const table& rows, table_format format = table_format::tsv,
                 const write_options& options = {});

/// Writes `source`, `target` and `weight` for each edge, in the order of `stream_edges`. Memory is
/// linear in the members.
void write_edges(std::ostream& out, const network& graph, const name_table& members,
                 table_format format = table_format::tsv, const write_options& options = {});

/// The same as GraphML. Each column of `attributes`, which has a row for each member or no column,
/// becomes an attribute of the nodes. A control character that XML cannot hold is an error.
void write_graphml(std::ostream& out, const network& graph, const name_table& members,
                   const table& attributes = {}, const write_options& options = {});

}  // namespace circlet

#pragma once

#include <iosfwd>
#include <memory>
#include <span>
#include <string>

#include <circlet/name_table.hpp>
#include <circlet/weighted_edge.hpp>
#include "io/write/table_writer.hpp"

namespace circlet::detail {

/// Writes a graph as GraphML as its edges arrive, as from `stream_edges`. A node's id
/// is its member's, and each edge has a `weight`. Throws `output_error` when the stream fails, and
/// for text with a control character that XML cannot hold.
class graphml_writer {
public:
    /// Writes a node for each of `members`, which must outlive the writer. `fill` sets a member's
    /// `attributes`; the first value of each decides its type.
    graphml_writer(std::ostream& out, const name_table& members,
                   std::span<const std::string> attributes, table_writer::row_filler fill,
                   unsigned threads = 0, bool directed = false);
    graphml_writer(graphml_writer&& other) noexcept;
    graphml_writer& operator=(graphml_writer&& other) noexcept;
    ~graphml_writer();

    void write_edges(std::span<const weighted_edge> edges);

    /// Ends the document.
    void finish();

private:
    struct state;
    std::unique_ptr<state> state_;
};

}  // namespace circlet::detail

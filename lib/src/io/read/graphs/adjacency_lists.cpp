// The formats that list each vertex's neighbours by name.

#include <algorithm>

#include "io/read/graphs/graph_formats.hpp"
#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

struct neighbour_batch {
    id_batch vertices;
    /// Where each row ends in `vertices`.
    buffer<std::size_t> ends;

    void add_row(number_row cells, name_index& index, index_access access) {
        for (const index_type vertex : cells) vertices.push_back(index, vertex, access);
    }

    void add_row(row cells, name_index& index, index_access access) {
        std::string_view first = cells[0];
        if (first.ends_with(':')) first.remove_suffix(1);
        vertices.push_back(index, first, access);
        for (const std::string_view vertex : cells.subspan(1)) {
            if (vertex == "{}" || vertex.starts_with("{'"))
                refuse("NetworkX's multiline adjacency lists are not read; use its write_edgelist");
            if (!vertex.empty()) vertices.push_back(index, vertex, access);
        }
    }
};

}  // namespace

void read_adjacency_list(input_file& file, graph_collector& graph) {
    const auto parse = [&](auto cells, neighbour_batch& batch, index_access access) {
        batch.add_row(cells, graph.vertices(), access);
        batch.ends.push_back(batch.vertices.size());
    };
    const auto commit = [&](neighbour_batch& batch) {
        const std::span<const index_type> vertices = batch.vertices.resolve(graph.vertices());
        std::size_t begin = 0;
        for (const std::size_t end : batch.ends) {
            for (std::size_t at = begin + 1; at < end; ++at)
                graph.add_edge({vertices[begin], vertices[at]});
            begin = end;
        }
        batch.vertices.clear();
        batch.ends.clear();
    };
    // NetworkX starts the file with its command line, after a `#` but no space.
    if (file.text.peek(1).starts_with('#')) static_cast<void>(file.text.next_line());
    read_batches<neighbour_batch>(file, dialect_of(file.text.peek(max_quoted_row), true),
                                  row_splitter::any_width, parse, commit);
}

void read_lgl(input_file& file, graph_collector& graph) {
    index_type source = no_index;
    while (const std::optional<std::string_view> text = file.text.next_line()) {
        std::string_view line = trimmed(*text);
        if (line.empty()) continue;
        if (line.starts_with('#')) {
            line.remove_prefix(1);
            source = graph.vertices().add(take_word(line));
        } else if (source == no_index) {
            refuse("LGL starts with # and a vertex; if this is an edge list, give {}",
                   setting{"format", "edges"});
        } else {
            const index_type target = graph.vertices().add(take_word(line));
            graph.add_edge({source, target}, line.empty()
                                                 ? std::nullopt
                                                 : std::optional(parse_weight(take_word(line))));
        }
        if (!line.empty()) refuse("{} is more than a line of LGL holds", in_quotes(trimmed(line)));
    }
    graph.declare(edge_direction::undirected);
}

}  // namespace circlet::detail

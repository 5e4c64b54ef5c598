#include "io/read/graphs/graph_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/shape/recognition.hpp"

namespace circlet::detail {

bool read_graph_file(input_file& file, graph_collector& graph) {
    const bool may_be_edges = file.format == file_format::automatic ||
                              file.format == file_format::table ||
                              file.format == file_format::edges;
    if (may_be_edges && file.options.columns.empty() &&
        starts_as_networkx_edges(file.text.peek(4096))) {
        read_networkx_edges(file, graph);
        return true;
    }
    const std::optional<recognition> seen = recognise(file, edge_table);
    if (!seen) return false;
    switch (seen->format) {
        case file_format::automatic:
        case file_format::table:
        case file_format::edges:
            read_edge_list(file, seen->layout, graph);
            break;
        case file_format::matrix:
            read_adjacency_matrix(file, graph);
            break;
        case file_format::metis:
            read_metis(file, graph);
            break;
        case file_format::matrix_market:
            return read_matrix_market(file, graph);
        case file_format::konect:
            return read_konect(file, graph);
        case file_format::adjlist:
            read_adjacency_list(file, graph);
            break;
        case file_format::lgl:
            read_lgl(file, graph);
            break;
        case file_format::pajek:
            read_pajek(file, graph);
            break;
        case file_format::gml:
            read_gml(file, graph);
            break;
        case file_format::graphml:
            read_graphml(file, graph);
            break;
        case file_format::json:
            read_json_edges(file, graph);
            break;
        default:
            refuse_format(file, seen->format, edge_table);
    }
    return true;
}

void mention_unread_weights(const input_file& file, std::string_view attribute) {
    if (attribute.empty()) return;
    file.notify(file.text.place(0),
                compose("the edges' {} is not read; if it holds weights, call it \"weight\"",
                        in_quotes(attribute)));
}

}  // namespace circlet::detail

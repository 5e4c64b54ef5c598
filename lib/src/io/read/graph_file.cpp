#include "io/read/graph_formats.hpp"
#include "io/read/recognition.hpp"

namespace circlet::detail {

bool read_graph_file(input_file& file, graph_collector& graph) {
    const std::optional<recognition> seen = recognise(file, edge_table);
    if (!seen) return false;
    switch (seen->format) {
        case file_format::automatic:
        case file_format::table:
            read_edge_list(file, seen->layout, graph);
            break;
        case file_format::edges:
            read_edge_list(file, find_layout(file, edge_table), graph);
            break;
        case file_format::metis:
            read_metis(file, graph);
            break;
        case file_format::matrix_market:
            read_matrix_market(file, graph);
            break;
        case file_format::gml:
            read_gml(file, graph);
            break;
        case file_format::graphml:
            read_graphml(file, node_label::name, graph);
            break;
        case file_format::json:
            read_json_edges(file, graph);
            break;
        default:
            refuse_format(file, seen->format, edge_table);
    }
    return true;
}

}  // namespace circlet::detail

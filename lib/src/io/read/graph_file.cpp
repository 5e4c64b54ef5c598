#include "io/read/graph_formats.hpp"

namespace circlet::detail {

bool read_graph_file(input_file& file, graph_collector& graph) {
    file_format format = file.format;
    if (format == file_format::automatic || format == file_format::table) {
        if (is_other_table(file, edge_table)) return false;
        if (const auto layout = find_layout(file, edge_table)) {
            read_edge_list(file, layout, graph);
            return true;
        }
        format = file.options.format;
    }
    switch (format) {
        case file_format::automatic:
        case file_format::table:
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
            read_graphml(file, graph);
            break;
        default:
            refuse_format(file, format, "graph");
    }
    return true;
}

}  // namespace circlet::detail

#include "io/read/graphs/node_graph.hpp"

#include <utility>

namespace circlet::detail {

bool node_graph::has_serial_ids(std::string_view prefix) {
    const name_table& ids = edges_.vertices().names();
    for (std::size_t vertex = 0; vertex < ids.size(); ++vertex) {
        if (!ids[vertex].starts_with(prefix) ||
            small_number(ids[vertex].substr(prefix.size())) >= ids.size())
            return false;
    }
    return true;
}

std::string_view node_graph::value_like_another_id(node_attribute attribute) {
    for (index_type vertex = 0; vertex < nodes_.size(); ++vertex) {
        const index_type other = edges_.vertices().find(nodes_[vertex].*attribute);
        if (other != no_index && other != vertex) return nodes_[vertex].*attribute;
    }
    return {};
}

bool node_graph::identify_by(node_attribute attribute) {
    name_index values;
    for (index_type vertex = 0; vertex < edges_.vertices().size(); ++vertex) {
        const std::string& value = attributes(vertex).*attribute;
        if (value.empty() || value.size() > max_id_length || values.add(value) != vertex)
            return false;
    }
    own_ids_ = std::move(values).release();
    return true;
}

void node_graph::add_to(graph_collector& graph) && {
    const buffer<index_type> places = graph.vertices().add_all(members());
    for (std::size_t vertex = 0; vertex < nodes_.size(); ++vertex) {
        const node_attributes& node = nodes_[vertex];
        graph.set_label(places[vertex], node.label.empty() ? node.name : node.label);
    }
    graph.take_edges(std::move(edges_), places);
}

}  // namespace circlet::detail

// Node-link JSON, as NetworkX, D3 and circlet write it: an object with a list of "edges" or
// "links", each with a "source" and a "target", and perhaps a list of "nodes".

#include <optional>
#include <string>
#include <utility>

#include "io/read/graphs/graph_formats.hpp"
#include "io/read/graphs/node_graph.hpp"
#include "io/read/refusal.hpp"
#include "io/read/shape/recognition.hpp"
#include "io/read/text/json_events.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

class node_link_reader {
public:
    void visit(const json_value& value) {
        if (value.depth == 0 && value.type != json_type::object) refuse_shape();
        if (value.depth == 1) open_list(value);
        if (list_ == list::other) return;
        if (value.depth == 2 && value.type != json_type::object) refuse_shape();
        if (value.depth == 3) list_ == list::nodes ? visit_node(value) : visit_edge(value);
    }

    void close(std::size_t depth) {
        if (depth == 0 && !has_edges_) refuse_shape();
        if (depth == 2 && list_ == list::nodes) add_node();
        if (depth == 2 && list_ == list::edges) add_edge();
    }

    void add_to(graph_collector& graph, const input_file& file) && {
        const buffer<index_type> places = match_ends();
        nodes_.edges().take_edges(std::move(edges_), places);
        if (!has_ids_) nodes_.identify_by(&node_attributes::name);
        std::move(nodes_).add_to(graph);
        if (!weighted_) mention_unread_weights(file, unread_number_);
    }

private:
    enum class list { nodes, edges, other };

    [[noreturn]] static void refuse_shape() {
        refuse(R"(a graph in JSON has a list of "edges" or "links", each with a "source" and a )"
               R"("target"; if this is HIF, {})",
               circles_use);
    }

    void open_list(const json_value& value) {
        list_ = list::other;
        if (value.key == "nodes") list_ = list::nodes;
        if (value.key == "edges" || value.key == "links") list_ = list::edges;
        if (list_ != list::other && value.type != json_type::array) refuse_shape();
        if (value.key == "incidences") refuse_shape();
        if (value.key == "directed" && value.type == json_type::boolean) {
            edges_.declare(value.text == "true" ? edge_direction::directed
                                                : edge_direction::undirected);
        }
        has_edges_ = has_edges_ || list_ == list::edges;
    }

    void visit_node(const json_value& value) {
        if (value.key == "id") id_ = json_id(value);
        if (value.key == "label") node_.label = value.text;
        if (value.key == "name") node_.name = value.text;
    }

    void add_node() {
        name_index& ids = nodes_.edges().vertices();
        has_ids_ = has_ids_ || id_.has_value();
        const index_type vertex = ids.add(id_.value_or(std::to_string(ids.size())));
        nodes_.attributes(vertex) = std::exchange(node_, {});
        id_.reset();
    }

    void visit_edge(const json_value& value) {
        const bool number = value.type == json_type::integer || value.type == json_type::real;
        if (value.key == "source" || value.key == "target") {
            (value.key == "source" ? ends_.source : ends_.target) =
                edges_.vertices().add(json_id(value));
        } else if (value.key == "weight" || (value.key == "value" && number && !weight_)) {
            weight_ = parse_weight(value.text);
            weighted_ = true;
        } else if (number && unread_number_.empty() && value.key != "key" && value.key != "id") {
            unread_number_ = value.key;
        }
    }

    void add_edge() {
        const edge_ends ends = std::exchange(ends_, {no_index, no_index});
        if (ends.source == no_index || ends.target == no_index) refuse_shape();
        edges_.add_edge(ends, std::exchange(weight_, std::nullopt));
    }

    /// The node for each id that an edge uses. Early versions of D3 and NetworkX give the node's
    /// position in its list instead.
    buffer<index_type> match_ends() {
        const name_table& ends = edges_.vertices().names();
        name_index& ids = nodes_.edges().vertices();
        buffer<index_type> positions(ends.size());
        bool all_ids = true;
        bool all_positions = true;
        for (std::size_t end = 0; end < ends.size(); ++end) {
            positions[end] = small_number(ends[end]);
            all_ids = all_ids && ids.find(ends[end]) != no_index;
            all_positions = all_positions && positions[end] < ids.size();
        }
        if (all_positions && !all_ids) return positions;
        if (has_ids_ || all_ids || ids.size() == 0 || !nodes_.identify_by(&node_attributes::name))
            return ids.add_all(ends);

        const std::vector<index_type> named = find_names(ends, nodes_.members());
        for (std::size_t end = 0; end < ends.size(); ++end) {
            if (named[end] == no_index) refuse("no node is called {}", in_quotes(ends[end]));
        }
        return {named.begin(), named.end()};
    }

    node_graph nodes_;
    graph_collector edges_;
    list list_ = list::other;
    bool has_edges_ = false;
    bool has_ids_ = false;
    bool weighted_ = false;
    std::string unread_number_;

    std::optional<std::string> id_;
    node_attributes node_;
    edge_ends ends_{no_index, no_index};
    std::optional<double> weight_;
};

}  // namespace

void read_json_edges(input_file& file, graph_collector& graph) {
    node_link_reader reader;
    for_each_json_value(
        file.text, [&](const json_value& value) { reader.visit(value); },
        [&](std::size_t depth) { reader.close(depth); });
    std::move(reader).add_to(graph, file);
}

}  // namespace circlet::detail

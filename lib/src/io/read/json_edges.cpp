// A graph as circlet writes it: {"edges": [{"source": "a", "target": "b", "weight": 0.5}, ...]}.

#include <optional>
#include <utility>

#include "io/read/graph_formats.hpp"
#include "io/read/json_events.hpp"
#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

class json_edge_reader {
public:
    explicit json_edge_reader(graph_collector& graph) : graph_(graph) {}

    void visit(const json_value& value) {
        if (value.depth == 1 && (value.key != "edges" || value.type != json_type::array))
            refuse_shape();
        if ((value.depth == 0 || value.depth == 2) && value.type != json_type::object)
            refuse_shape();
        if (value.depth != 3) return;
        if (value.key == "source") ends_.source = graph_.vertices().add(json_id(value));
        if (value.key == "target") ends_.target = graph_.vertices().add(json_id(value));
        if (value.key == "weight") weight_ = parse_weight(value.text);
    }

    void close(std::size_t depth) {
        if (depth != 2) return;
        const edge_ends ends = std::exchange(ends_, {no_index, no_index});
        if (ends.source == no_index || ends.target == no_index) refuse_shape();
        graph_.add_edge(ends, std::exchange(weight_, std::nullopt));
    }

private:
    [[noreturn]] static void refuse_shape() {
        refuse(
            R"(a graph in JSON is a list of "edges" alone, each with a "source" and a "target"; )"
            "cluster the circles of HIF with circlet detect");
    }

    graph_collector& graph_;
    edge_ends ends_{no_index, no_index};
    std::optional<double> weight_;
};

}  // namespace

void read_json_edges(input_file& file, graph_collector& graph) {
    json_edge_reader reader(graph);
    for_each_json_value(
        file.text, [&](const json_value& value) { reader.visit(value); },
        [&](std::size_t depth) { reader.close(depth); });
}

}  // namespace circlet::detail

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/read/circles/circle_exchange.hpp"
#include "io/read/graphs/graph_formats.hpp"
#include "io/read/graphs/node_graph.hpp"
#include "io/read/refusal.hpp"
#include "io/read/text/numbers.hpp"
#include "io/read/text/xml_feed.hpp"

namespace circlet::detail {
namespace {

/// The `<key>`s that give one attribute: those with the first of `names` that any has. There may be
/// several, since NetworkX declares a key for each type of value.
class attribute_keys {
public:
    attribute_keys(std::initializer_list<std::string_view> names)
        : names_(names), rank_(names.size()) {}

    /// Whether the key is taken.
    bool offer(std::string_view id, std::string_view name) {
        const auto rank =
            static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
        if (rank == names_.size() || rank > rank_) return false;
        if (std::exchange(rank_, rank) != rank) {
            ids_.clear();
            default_.clear();
        }
        ids_.emplace_back(id);
        return true;
    }

    [[nodiscard]] bool empty() const { return ids_.empty(); }
    [[nodiscard]] bool has(std::string_view id) const { return std::ranges::count(ids_, id) > 0; }
    [[nodiscard]] std::string& default_value() { return default_; }

private:
    std::vector<std::string_view> names_;
    std::size_t rank_;
    std::vector<std::string> ids_;
    std::string default_;
};

/// Takes the nodes and the edges from a stream of elements.
class graphml_reader final : public xml_handler {
public:
    void start(std::string_view element, xml_attributes attributes) override {
        if (++depth_ == 1 && element != "graphml") {
            refuse("this XML is not GraphML: its root is {}", in_quotes(element));
        }
        // Other programs keep their own elements inside <data>.
        if (data_depth_ != 0) return;
        if (element == "key") start_key(attributes);
        if (element == "graph") start_graph(attributes["edgedefault"]);
        if (element == "node") start_node(attributes);
        if (element == "edge") start_edge(attributes);
        if (element == "hyperedge") refuse("hyperedges are not read; give them as circles, in HIF");
        if (element == "data" || element == "default") {
            data_depth_ = depth_;
            wanted_ = element == "data" ? place_for(attributes["key"]) : open_default_;
            content_.clear();
        }
    }

    void add_text(std::string_view text) override {
        if (wanted_ != nullptr) content_ += text;
    }

    void end(std::string_view element) override {
        if (depth_-- == data_depth_) return end_data();
        if (data_depth_ != 0) return;
        if (element == "key") open_default_ = nullptr;
        if (element == "node") open_nodes_.pop_back();
        if (element == "edge") end_edge();
    }

    /// A key of numbers on edges, where none holds weights.
    [[nodiscard]] std::string_view unread_number() const {
        return weight_keys_.empty() ? unread_number_ : std::string_view();
    }

    node_graph finish() && {
        // igraph calls the nodes n0, n1 and so on, and keeps their own ids in `name`.
        if (graph_.has_serial_ids("n")) graph_.identify_by(&node_attributes::name);
        return std::move(graph_);
    }

private:
    struct node_keys {
        node_attribute attribute;
        attribute_keys keys;
    };

    index_type vertex(xml_attributes attributes, std::string_view element, std::string_view name) {
        if (edge_) refuse("a graph inside an edge is not read");
        const std::string_view id = attributes[name];
        if (id.empty()) refuse("this <{}> has no {}", element, name);
        return graph_.edges().vertices().add(id);
    }

    void start_key(xml_attributes attributes) {
        const std::string_view id = attributes["id"];
        const std::string_view scope = attributes["for"];
        const std::string_view given = attributes["attr.name"];
        std::string name = lower_case(given.empty() ? id : given);
        std::ranges::replace(name, ' ', '_');
        const bool any_scope = scope.empty() || scope == "all";
        if (any_scope || scope == "edge") offer_edge_key(id, name, attributes["attr.type"]);
        if (!any_scope && scope != "node") return;
        for (node_keys& each : node_keys_) {
            if (each.keys.offer(id, name)) open_default_ = &each.keys.default_value();
        }
    }

    void offer_edge_key(std::string_view id, std::string_view name, std::string_view type) {
        const bool number = type == "double" || type == "float" || type == "int" || type == "long";
        const bool text = type.empty() || type == "string";
        if ((number || (text && name == "weight")) && weight_keys_.offer(id, name)) {
            open_default_ = &weight_keys_.default_value();
        } else if (number && unread_number_.empty() && name != "id" && name != "key") {
            unread_number_ = name;
        }
    }

    void start_graph(std::string_view edge_default) {
        if (edge_default == "directed") by_default_ = edge_direction::directed;
        if (edge_default == "undirected") by_default_ = edge_direction::undirected;
    }

    void start_node(xml_attributes attributes) {
        const index_type node = open_nodes_.emplace_back(vertex(attributes, "node", "id"));
        for (node_keys& each : node_keys_) {
            if (const std::string& value = each.keys.default_value(); !value.empty())
                graph_.attributes(node).*each.attribute = value;
        }
    }

    void start_edge(xml_attributes attributes) {
        edge_ = {vertex(attributes, "edge", "source"), vertex(attributes, "edge", "target")};
        weight_ = weight_keys_.default_value();
        const std::string_view stated = attributes["directed"];
        const edge_direction own = stated == "true" || stated == "1" ? edge_direction::directed
                                                                     : edge_direction::undirected;
        graph_.edges().declare(stated.empty() ? by_default_ : own);
    }

    void end_edge() {
        if (!edge_) return;
        graph_.edges().add_edge(
            *edge_, weight_.empty() ? std::nullopt : std::optional(parse_weight(weight_)));
        edge_.reset();
    }

    /// Where the content of a <data> with this key goes, if it is wanted.
    std::string* place_for(std::string_view key) {
        if (edge_) return weight_keys_.has(key) ? &weight_ : nullptr;
        for (const node_keys& each : node_keys_) {
            if (!open_nodes_.empty() && each.keys.has(key))
                return &(graph_.attributes(open_nodes_.back()).*each.attribute);
        }
        return nullptr;
    }

    void end_data() {
        data_depth_ = 0;
        std::string* const place = std::exchange(wanted_, nullptr);
        if (place == nullptr) return;
        constexpr std::string_view spaces = " \t\r\n";
        content_.erase(content_.find_last_not_of(spaces) + 1);
        content_.erase(0, content_.find_first_not_of(spaces));
        if (!content_.empty()) *place = content_;
    }

    node_graph graph_;
    std::array<node_keys, 3> node_keys_{{
        {&node_attributes::label, {"label"}},
        {&node_attributes::name, {"name"}},
        {&node_attributes::community,
         {"community", "modularity_class", "cluster", "module", "partition", "membership"}},
    }};
    attribute_keys weight_keys_{"weight", "value"};
    std::string unread_number_;
    edge_direction by_default_ = edge_direction::unstated;

    std::size_t depth_ = 0;
    /// The depth of the open <data> or <default>, or 0.
    std::size_t data_depth_ = 0;
    /// Where the default of the open <key> goes, and the content of the open <data>.
    std::string* open_default_ = nullptr;
    std::string* wanted_ = nullptr;
    std::string content_;
    /// A node may hold a graph of its own.
    std::vector<index_type> open_nodes_;
    std::optional<edge_ends> edge_;
    std::string weight_;
};

void parse_graphml(text_reader& text, graphml_reader& reader) {
    xml_feed xml(reader, text.place(0));
    // A line at a time, so that the text reader knows where any fault lies.
    bool started = false;
    while (const std::optional<std::string_view> line = text.next_line()) {
        started = started || !trimmed(*line).empty();
        if (started) xml.feed({line->data(), line->size() + 1}, false);
    }
    xml.feed({}, true);
}

}  // namespace

void read_graphml(input_file& file, graph_collector& graph) {
    graphml_reader reader;
    parse_graphml(file.text, reader);
    mention_unread_weights(file, reader.unread_number());
    std::move(reader).finish().add_to(graph);
}

void read_graphml_communities(input_file& file, circle_collector& groups) {
    graphml_reader reader;
    parse_graphml(file.text, reader);
    node_graph nodes = std::move(reader).finish();
    const buffer<index_type> members = groups.members().add_all(nodes.members());
    bool any = false;
    for (index_type node = 0; node < members.size(); ++node) {
        const std::string& community = nodes.attributes(node).community;
        if (community.empty()) continue;
        groups.add_membership(groups.add_circle("", community), members[node]);
        any = true;
    }
    if (!any) refuse("no node has data called \"community\", so this is no partition");
}

}  // namespace circlet::detail

// GML: keys, each followed by a number, a string in quotes, or a list of more keys in brackets.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "io/read/graphs/graph_formats.hpp"
#include "io/read/graphs/node_graph.hpp"
#include "io/read/refusal.hpp"
#include "io/read/text/entities.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

enum class gml_token { end, open, close, word, string };

constexpr auto ends_word = [](char byte) {
    return is_blank(byte) || byte == '[' || byte == ']' || byte == '"';
};

class gml_scanner {
public:
    explicit gml_scanner(text_reader& text) : text_(text) {}

    /// What the last word or string said.
    [[nodiscard]] const std::string& value() const { return value_; }

    gml_token next() {
        for (line_ = trimmed_left(); line_.empty() || line_[0] == '#'; line_ = trimmed_left()) {
            if (!next_line()) return gml_token::end;
        }
        const char first = line_[0];
        if (first == '[' || first == ']' || first == '"') {
            line_.remove_prefix(1);
            if (first == '"') return scan_string();
            return first == '[' ? gml_token::open : gml_token::close;
        }
        value_.assign(line_.begin(), std::ranges::find_if(line_, ends_word));
        line_.remove_prefix(value_.size());
        return gml_token::word;
    }

private:
    [[nodiscard]] std::string_view trimmed_left() const {
        return {std::ranges::find_if_not(line_, is_blank), line_.end()};
    }

    bool next_line() {
        const std::optional<std::string_view> line = text_.next_line();
        line_ = line.value_or("");
        return line.has_value();
    }

    gml_token scan_string() {
        const std::size_t first_line = text_.line();
        value_.clear();
        while (line_.find('"') == std::string_view::npos) {
            value_.append(line_).push_back('\n');
            if (!next_line())
                throw located_error(text_.place(first_line), "a quote is never closed");
        }
        const std::size_t quote = line_.find('"');
        value_.append(line_.substr(0, quote));
        line_.remove_prefix(quote + 1);
        if (value_.find('&') != std::string::npos) value_ = without_entities(value_);
        return gml_token::string;
    }

    text_reader& text_;
    std::string_view line_;
    std::string value_;
};

class gml_parser {
public:
    explicit gml_parser(input_file& file) : file_(file), scanner_(file.text) {}

    node_graph read_document() && {
        bool seen_graph = false;
        bool has_creator = false;
        const auto on_list = [&](std::string_view key) {
            if (key != "graph") return false;
            if (std::exchange(seen_graph, true))
                refuse("this is a second graph; save each to a file");
            read_graph();
            return true;
        };
        read_list(0, on_list, [&](std::string_view key) { has_creator |= key == "creator"; });
        if (!seen_graph)
            refuse("there is no \"graph [\"; if this is not GML, give {}", setting{"format"});
        choose_ids(has_creator);
        if (!weighted_) mention_unread_weights(file_, unread_number_);
        return std::move(graph_);
    }

private:
    using list_reader = function_ref<bool(std::string_view)>;
    using value_reader = function_ref<void(std::string_view)>;

    static constexpr auto skip_list = [](std::string_view /*key*/) { return false; };
    static constexpr auto skip_value = [](std::string_view /*key*/) {};

    /// Reads up to the closing bracket. `on_list` tells whether it has read the list of a key.
    void read_list(std::size_t depth, list_reader on_list, value_reader on_value = skip_value) {
        file_.text.check_nesting(depth);
        const gml_token last = depth == 0 ? gml_token::end : gml_token::close;
        for (gml_token token = scanner_.next(); token != last; token = scanner_.next()) {
            if (token == gml_token::end) refuse("the file ends inside a list; a ] is missing");
            if (token != gml_token::word) refuse("a key is missing, or a bracket is out of place");
            const std::string key = lower_case(scanner_.value());
            const gml_token type = scanner_.next();
            if (type == gml_token::end || type == gml_token::close) {
                refuse("key {} has no value", in_quotes(key));
            }
            if (type != gml_token::open) {
                on_value(key);
            } else if (!on_list(key)) {
                read_list(depth + 1, skip_list);
            }
        }
    }

    void read_graph() {
        bool directed = false;
        const auto on_list = [&](std::string_view key) {
            if (key == "node") read_node();
            if (key == "edge") read_edge();
            return key == "node" || key == "edge";
        };
        read_list(1, on_list, [&](std::string_view key) {
            if (key == "directed") directed = scanner_.value() != "0";
        });
        graph_.edges().declare(directed ? edge_direction::directed : edge_direction::undirected);
    }

    index_type vertex() { return graph_.edges().vertices().add(scanner_.value()); }

    void read_node() {
        index_type node = no_index;
        node_attributes attributes;
        read_list(2, skip_list, [&](std::string_view key) {
            if (key == "id") node = vertex();
            if (key == "label") attributes.label = scanner_.value();
            if (key == "name") attributes.name = scanner_.value();
        });
        if (node == no_index) refuse("this node has no id");
        graph_.attributes(node) = std::move(attributes);
    }

    void read_edge() {
        edge_ends ends{no_index, no_index};
        std::optional<std::string> weight;
        read_list(2, skip_list, [&](std::string_view key) {
            const std::string& text = scanner_.value();
            if (key == "source" || key == "target") {
                (key == "source" ? ends.source : ends.target) = vertex();
            } else if (key == "weight" ||
                       (key == "value" && !weight && parse_python_number(text))) {
                weight = text;
            } else if (unread_number_.empty() && key != "id" && key != "key" && key != "label" &&
                       parse_python_number(text)) {
                unread_number_ = key;
            }
        });
        if (ends.source == no_index || ends.target == no_index) {
            refuse("this edge has no {}", ends.source == no_index ? "source" : "target");
        }
        if (!weight) return graph_.edges().add_edge(ends);
        weighted_ = true;
        graph_.edges().add_edge(ends, checked_weight(parse_python_number(*weight), *weight));
    }

    /// NetworkX, which names no creator, keeps a node's own id in `label`, and igraph in `name`.
    /// Other programs' labels are captions, unless they could be mistaken for the serial ids.
    void choose_ids(bool has_creator) {
        constexpr node_attribute label = &node_attributes::label;
        const std::string doubtful(graph_.value_like_another_id(label));
        if (graph_.has_serial_ids("")) {
            if (!has_creator && graph_.identify_by(label)) return;
            if (graph_.identify_by(&node_attributes::name)) return;
            if (!doubtful.empty() && graph_.identify_by(label)) return;
        }
        if (doubtful.empty()) return;
        file_.notify(file_.text.place(0),
                     compose("the members are the nodes' ids, though label {} is another node's id",
                             in_quotes(doubtful)));
    }

    input_file& file_;
    gml_scanner scanner_;
    node_graph graph_;
    bool weighted_ = false;
    std::string unread_number_;
};

}  // namespace

void read_gml(input_file& file, graph_collector& graph) {
    gml_parser(file).read_document().add_to(graph);
}

}  // namespace circlet::detail

// GML: keys, each followed by a number, a string in quotes, or a list of more keys in brackets.

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "io/read/graph_formats.hpp"
#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// The character that `&name;` stands for; empty if the name is unknown.
std::string entity_text(std::string_view name) {
    constexpr auto named = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"amp", "&"}, {"quot", "\""}, {"apos", "'"}, {"lt", "<"}, {"gt", ">"}});
    for (const auto& [known, text] : named) {
        if (name == known) return std::string(text);
    }
    if (!name.starts_with('#')) return {};
    const bool hex = name.starts_with("#x");
    std::int32_t code = 0;
    const char* const end = name.data() + name.size();
    return std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10).ptr == end
               ? encoded(code)
               : "";
}

std::string without_entities(std::string_view text) {
    constexpr std::size_t longest_entity = 12;
    std::string plain;
    while (!text.empty()) {
        const std::size_t end = text[0] == '&' ? text.substr(0, longest_entity).find(';') : 0;
        const std::string character =
            end == 0 || end == std::string_view::npos ? "" : entity_text(text.substr(1, end - 1));
        plain += character.empty() ? text.substr(0, 1) : character;
        text.remove_prefix(character.empty() ? 1 : end + 1);
    }
    return plain;
}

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
    gml_parser(text_reader& text, graph_collector& graph)
        : text_(text), scanner_(text), graph_(graph) {}

    void read_document() {
        bool seen_graph = false;
        read_list(0, [&](std::string_view key) {
            if (key != "graph") return false;
            if (std::exchange(seen_graph, true))
                refuse("this is a second graph; save each to a file");
            read_list(1, [&](std::string_view part) {
                if (part == "node") read_node();
                if (part == "edge") read_edge();
                return part == "node" || part == "edge";
            });
            return true;
        });
        if (!seen_graph) refuse("there is no \"graph [\"; if this is not GML, give --format");
    }

private:
    using list_reader = function_ref<bool(std::string_view)>;
    using value_reader = function_ref<void(std::string_view, gml_token)>;

    static constexpr auto skip_list = [](std::string_view /*key*/) { return false; };
    static constexpr auto skip_value = [](std::string_view /*key*/, gml_token /*type*/) {};

    /// Reads up to the closing bracket. `on_list` tells whether it has read the list of a key.
    void read_list(std::size_t depth, list_reader on_list, value_reader on_value = skip_value) {
        text_.check_nesting(depth);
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
                on_value(key, type);
            } else if (!on_list(key)) {
                read_list(depth + 1, skip_list);
            }
        }
    }

    void read_node() {
        index_type vertex = no_index;
        std::string label;
        read_list(2, skip_list, [&](std::string_view key, gml_token /*type*/) {
            if (key == "id") vertex = graph_.vertices().add(scanner_.value());
            if (key == "label" || (key == "name" && label.empty())) label = scanner_.value();
        });
        if (vertex == no_index) refuse("this node has no id");
        graph_.set_label(vertex, label);
    }

    void read_edge() {
        edge_ends ends{no_index, no_index};
        std::optional<double> weight;
        std::optional<std::string> value;
        read_list(2, skip_list, [&](std::string_view key, gml_token type) {
            if (key == "source") ends.source = graph_.vertices().add(scanner_.value());
            if (key == "target") ends.target = graph_.vertices().add(scanner_.value());
            if (key == "weight") weight = parse_weight(scanner_.value());
            if (key == "value" && type == gml_token::word) value = scanner_.value();
        });
        if (ends.source == no_index || ends.target == no_index) {
            refuse("this edge has no {}", ends.source == no_index ? "source" : "target");
        }
        if (!weight && value) weight = parse_weight(*value);
        graph_.add_edge(ends, weight);
    }

    text_reader& text_;
    gml_scanner scanner_;
    graph_collector& graph_;
};

}  // namespace

void read_gml(input_file& file, graph_collector& graph) {
    gml_parser(file.text, graph).read_document();
}

}  // namespace circlet::detail

// Pajek: `*Vertices n`, a line `number label` for any of them, and then sections of ties, each
// under a line such as `*Edges`. In a two-mode network, `*Vertices n m`, the first m are of one
// kind.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "io/read/circles/circle_exchange.hpp"
#include "io/read/graphs/graph_formats.hpp"
#include "io/read/graphs/numbered_edges.hpp"
#include "io/read/refusal.hpp"
#include "io/read/shape/recognition.hpp"
#include "io/read/text/entities.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

/// The word at the start of `line`, or all that stands there between quotes.
std::string pajek_label(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with('"')) return std::string(take_word(line));
    std::string label;
    for (std::size_t at = 1; at < line.size(); ++at) {
        if (line[at] == '"') return without_entities(label);
        // A backslash escapes a quote only if another quote can still close the label.
        if (line.substr(at, 2) == "\\\"" && line.find('"', at + 2) != std::string_view::npos) ++at;
        label += line[at];
    }
    refuse("a quote is never closed; close it on the same line");
}

struct pajek_header {
    std::uint64_t vertices = 0;
    /// 0 in a one-mode network.
    std::uint64_t first_mode = 0;
};

pajek_header read_pajek_header(text_reader& text) {
    std::string line = lower_case(next_data_line(text, true).value_or(""));
    if (line.starts_with("*network")) line = lower_case(next_data_line(text, true).value_or(""));
    std::string_view words = line;
    if (take_word(words) != "*vertices") {
        refuse("a Pajek network starts with \"*Vertices\"; if this is an edge list, give {}",
               setting{"format", "edges"});
    }
    pajek_header header{parse_count(take_word(words), "number of vertices")};
    if (!words.empty())
        header.first_mode = parse_position(take_word(words), header.vertices, "vertex") + 1;
    return header;
}

class pajek_network {
public:
    /// `by_mode` turns each tie so that it starts in the first mode, and numbers the second from 0.
    pajek_network(text_reader& text, pajek_header header, bool by_mode)
        : text_(text), header_(header), by_mode_(by_mode), edges_(header.vertices, text) {
        read_section([&](std::string_view line) {
            const index_type vertex = edges_.vertex(take_word(line));
            labels_.emplace_back(vertex, pajek_label(line));
        });
        while (!heading_.empty()) read_ties(std::exchange(heading_, {}));
        edges_.check_isolated(text);
    }

    void add_to(graph_collector& graph) && {
        const buffer<index_type> places = graph.vertices().add_all(ids(0, header_.vertices));
        for (const auto& [vertex, label] : labels_) graph.set_label(places[vertex], label);
        graph.declare(direction_);
        std::move(edges_).add_to(graph, places);
    }

    void add_to(circle_collector& circles) const {
        edges_.add_to(circles, ids(0, header_.first_mode),
                      ids(header_.first_mode, header_.vertices));
    }

private:
    /// Reads lines up to the next heading.
    void read_section(function_ref<void(std::string_view)> read_line) {
        while (const std::optional<std::string_view> line = next_data_line(text_, true)) {
            if (std::string_view words = *line; words.starts_with('*')) {
                heading_ = lower_case(take_word(words));
                return;
            }
            read_line(*line);
        }
    }

    void read_ties(const std::string& heading) {
        if (heading == "*matrix") return read_matrix();
        const bool arcs = heading == "*arcs" || heading == "*arcslist";
        if (!arcs && heading != "*edges" && heading != "*edgeslist")
            refuse("{} is not read; save one network alone, as a .net file", in_quotes(heading));
        const bool lists = heading.ends_with("list");
        const std::size_t before = edges_.size();
        read_section([&](std::string_view line) { lists ? read_list(line) : read_tie(line); });
        // Pajek itself writes both headings, whichever has the ties.
        if (edges_.size() == before) return;
        direction_ =
            combined(direction_, arcs ? edge_direction::directed : edge_direction::undirected);
    }

    void read_list(std::string_view line) {
        const index_type source = edges_.vertex(take_word(line));
        while (!line.empty()) add_tie(edges_, source, edges_.vertex(take_word(line)), std::nullopt);
    }

    /// After the ends may come a weight, and then pairs that say how to draw the tie, as `c Blue`.
    void read_tie(std::string_view line) {
        const index_type source = edges_.vertex(take_word(line));
        const index_type target = edges_.vertex(take_word(line));
        const std::string_view third = take_word(line);
        const bool drawing = !line.empty() && !is_digit(third[0]) && !parse_number(third);
        add_tie(edges_, source, target,
                third.empty() || drawing ? std::nullopt : std::optional(parse_weight(third)));
    }

    /// A two-mode matrix has a row for each vertex of the first mode, and a column for each other.
    void read_matrix() {
        const std::uint64_t rows = header_.first_mode == 0 ? header_.vertices : header_.first_mode;
        const std::uint64_t columns = header_.vertices - header_.first_mode;
        numbered_edges entries(header_.vertices, text_);
        std::uint64_t count = 0;
        read_section([&](std::string_view line) {
            for (; !line.empty(); ++count) {
                if (count == rows * columns) refuse("the matrix has more than {} values", count);
                const double value = parse_weight(take_word(line));
                if (value == 0) continue;
                add_tie(entries, static_cast<index_type>(count / columns),
                        static_cast<index_type>(header_.first_mode + count % columns), value);
            }
        });
        if (count < rows * columns)
            refuse("the matrix ends after {} of its {} values", count, rows * columns);
        direction_ = combined(direction_, header_.first_mode == 0 ? entries.fold_if_symmetric()
                                                                  : edge_direction::undirected);
        edges_.add_all(entries);
    }

    void add_tie(numbered_edges& edges, index_type source, index_type target,
                 std::optional<double> weight) const {
        if (!by_mode_) return edges.add(source, target, weight);
        const auto [member, circle] = std::minmax(source, target);
        if (member >= header_.first_mode || circle < header_.first_mode)
            refuse("vertices {} and {} are of one mode", member + 1, circle + 1);
        edges.add(member, static_cast<index_type>(circle - header_.first_mode), weight);
    }

    /// Their labels, if those tell the vertices from `first` to `last` apart; else their numbers.
    [[nodiscard]] name_table ids(std::size_t first, std::size_t last) const {
        name_table numbers = numbers_as_names(last - first, first + 1);
        std::vector<std::string_view> labels(numbers.size());
        for (const auto& [vertex, label] : labels_) {
            if (vertex >= first && vertex < last) labels[vertex - first] = label;
        }
        name_index distinct;
        for (std::size_t at = 0; at < labels.size(); ++at) {
            if (distinct.add(labels[at].empty() ? numbers[at] : labels[at]) != at) return numbers;
        }
        return std::move(distinct).release();
    }

    text_reader& text_;
    pajek_header header_;
    bool by_mode_;
    numbered_edges edges_;
    edge_direction direction_ = edge_direction::unstated;
    std::vector<std::pair<index_type, std::string>> labels_;
    /// Of the next section; empty at the end of the file.
    std::string heading_;
};

}  // namespace

void read_pajek(input_file& file, graph_collector& graph) {
    pajek_network(file.text, read_pajek_header(file.text), false).add_to(graph);
}

bool read_pajek(input_file& file, circle_collector& circles) {
    const pajek_header header = read_pajek_header(file.text);
    if (header.first_mode == 0) {
        if (file.found) return false;
        refuse("this network has one mode, so it holds a graph, not circles; {}", graph_use);
    }
    pajek_network(file.text, header, true).add_to(circles);
    file.notify(file.text.place(0), "its first mode is read as members, and its second as circles");
    return true;
}

}  // namespace circlet::detail

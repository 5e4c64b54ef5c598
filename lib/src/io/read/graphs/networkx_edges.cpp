// An edge list as NetworkX writes it: two ids and a Python dictionary, as in `a b {'weight': 2}`.

#include <algorithm>
#include <string>

#include "io/read/graphs/graph_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

/// Where the dictionary starts that ends `line`; `npos` if there is none.
std::size_t find_dictionary(std::string_view line) {
    if (!line.ends_with('}')) return std::string_view::npos;
    for (auto at = line.find('{', 1); at != std::string_view::npos; at = line.find('{', at + 1)) {
        const char next = line[at + 1];
        const bool key_follows = next == '}' || next == '\'' || next == '"';
        if (key_follows && std::string_view(" \t,;|").find(line[at - 1]) != std::string_view::npos)
            return at;
    }
    return std::string_view::npos;
}

/// An id may start with `#`, as a hashtag does.
bool is_edgeless(std::string_view line) {
    return line.find_first_not_of(",;") == std::string_view::npos ||
           (line[0] == '#' && !line.ends_with('}'));
}

/// Removes the first `key: value` from the inside of a dictionary, with its comma, and gives it.
std::string_view take_entry(std::string_view& entries) {
    char quote = 0;
    int depth = 0;
    std::size_t end = 0;
    for (; end < entries.size() && (entries[end] != ',' || quote != 0 || depth > 0); ++end) {
        const char byte = entries[end];
        if (quote != 0) {
            if (byte == '\\') ++end;
            if (byte == quote) quote = 0;
        } else if (byte == '\'' || byte == '"') {
            quote = byte;
        } else if (byte == '(' || byte == '[' || byte == '{') {
            ++depth;
        } else if (byte == ')' || byte == ']' || byte == '}') {
            --depth;
        }
    }
    const std::string_view entry = entries.substr(0, end);
    entries.remove_prefix(std::min(entries.size(), end + 1));
    return trimmed(entry);
}

class dictionary_edge_reader {
public:
    explicit dictionary_edge_reader(graph_collector& graph) : graph_(graph) {}

    void read(std::string_view line) {
        const std::size_t start = find_dictionary(line);
        if (start == std::string_view::npos)
            refuse("this line does not end in attributes, such as {{}}, as the first does");
        const edge_ends ends = ends_in(line.substr(0, start));
        graph_.add_edge(ends, weight_in(line.substr(start + 1, line.size() - start - 2)));
    }

    /// An attribute that may hold the weights, where none is called so.
    [[nodiscard]] std::string_view unread_number() const {
        return weighted_ ? std::string_view() : unread_number_;
    }

private:
    /// `ids` ends in the delimiter.
    edge_ends ends_in(std::string_view ids) {
        const char last = ids[std::min(ids.find_last_not_of(' '), ids.size() - 1)];
        const char delimiter =
            last == '\t' || last == ',' || last == ';' || last == '|' ? last : ' ';
        ids = trimmed(ids.substr(0, ids.rfind(delimiter)));
        const std::size_t middle = ids.find(delimiter);
        const std::string_view target = trimmed(ids.substr(middle + 1));
        if (middle == std::string_view::npos || target.find(delimiter) != std::string_view::npos) {
            refuse("{} is not two ids; write the edges with a delimiter that no id holds",
                   in_quotes(ids));
        }
        return {graph_.vertices().add(trimmed(ids.substr(0, middle))),
                graph_.vertices().add(target)};
    }

    std::optional<double> weight_in(std::string_view entries) {
        while (!entries.empty()) {
            const std::string_view entry = take_entry(entries);
            const std::size_t colon = entry.find(':');
            if (colon == std::string_view::npos || colon < 2) continue;
            const std::string_view key = entry.substr(1, colon - 2);
            const std::string_view value = trimmed(entry.substr(colon + 1));
            if (key == "weight") {
                weighted_ = true;
                return checked_weight(parse_python_number(value), value);
            }
            if (unread_number_.empty() && parse_python_number(value)) unread_number_ = key;
        }
        return std::nullopt;
    }

    graph_collector& graph_;
    bool weighted_ = false;
    std::string unread_number_;
};

}  // namespace

bool starts_as_networkx_edges(std::string_view lines) {
    std::string_view line;
    while (!lines.empty() && is_edgeless(line)) line = trimmed(take_line(lines));
    return find_dictionary(line) != std::string_view::npos;
}

void read_networkx_edges(input_file& file, graph_collector& graph) {
    dictionary_edge_reader reader(graph);
    while (const std::optional<std::string_view> text = file.text.next_line()) {
        if (const std::string_view line = trimmed(*text); !is_edgeless(line)) reader.read(line);
    }
    mention_unread_weights(file, reader.unread_number());
}

}  // namespace circlet::detail

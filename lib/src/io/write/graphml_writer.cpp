#include "io/write/graphml_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include <circlet/error.hpp>

#include "io/write/cell_text.hpp"
#include "io/write/line_writer.hpp"

namespace circlet::detail {
namespace {

/// XML 1.0 has no way to write these, not even as references.
bool starts_unwritable(std::string_view text) {
    const char byte = text.front();
    return (static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n' &&
            byte != '\r') ||
           text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf");
}

void append_xml_text(text_buffer& out, std::string_view text) {
    static constexpr byte_set escaped("&<>\"", ' ');
    static constexpr byte_set special("&<>\"\xef", ' ');
    if (!special.meets(text)) return out.append(text);
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_unwritable(text.substr(at))) {
            throw output_error(fmt::format(
                "GraphML cannot hold the character that follows \"{}\"; write TSV, CSV or JSON",
                text.substr(0, at)));
        }
        if (escaped.meets(text.substr(at, 1))) {
            out.append(fmt::format("&#{};", static_cast<int>(text[at])));
        } else {
            out.append(text[at]);
        }
    }
}

/// The index of each attribute's alternative of `cell::value_type`.
std::vector<std::size_t> attribute_types(std::size_t members, std::size_t attributes,
                                         table_writer::row_filler fill) {
    std::vector<std::size_t> types(attributes, 0);
    std::vector<cell> cells(attributes);
    for (std::size_t member = 0; member < members && std::ranges::count(types, 0U) > 0; ++member) {
        fill(member, cells);
        for (std::size_t key = 0; key < attributes; ++key) {
            if (types[key] == 0) types[key] = cells[key].value().index();
        }
    }
    return types;
}

void append_opening(text_buffer& out, std::span<const std::string> attributes,
                    std::span<const std::size_t> types, bool directed) {
    constexpr std::array type_names{"string", "string", "long", "double"};
    out.append(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    for (std::size_t key = 0; key < attributes.size(); ++key) {
        out.append(fmt::format(R"(<key id="d{}" for="node" attr.name=")", key));
        append_xml_text(out, attributes[key]);
        out.append(fmt::format("\" attr.type=\"{}\"/>\n", type_names[types[key]]));
    }
    out.append("<key id=\"w\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n");
    out.append(fmt::format("<graph edgedefault=\"{}directed\">\n", directed ? "" : "un"));
}

void append_node(text_buffer& out, std::string_view id, std::span<const cell> cells) {
    out.append("<node id=\"");
    append_xml_text(out, id);
    out.append("\">");
    for (std::size_t key = 0; key < cells.size(); ++key) {
        if (is_empty_cell(cells[key])) continue;
        out.append("<data key=\"d");
        out.append_count(key);
        out.append("\">");
        append_cell<append_xml_text>(out, cells[key]);
        out.append("</data>");
    }
    out.append("</node>\n");
}

void append_edge(text_buffer& out, const name_table& members, const weighted_edge& edge) {
    out.append("<edge source=\"");
    append_xml_text(out, members[edge.source]);
    out.append("\" target=\"");
    append_xml_text(out, members[edge.target]);
    out.append(R"("><data key="w">)");
    out.append_real(edge.weight);
    out.append("</data></edge>\n");
}

}  // namespace

struct graphml_writer::state : line_writer {
    state(std::ostream& out, const name_table& names, unsigned threads)
        : line_writer(out, threads), members(names) {}

    const name_table& members;
};

graphml_writer::graphml_writer(std::ostream& out, const name_table& members,
                               std::span<const std::string> attributes,
                               table_writer::row_filler fill, unsigned threads, bool directed)
    : state_(std::make_unique<state>(out, members, threads)) {
    text_buffer opening;
    append_opening(opening, attributes, attribute_types(members.size(), attributes.size(), fill),
                   directed);
    state_->write(opening.view());
    state_->write(members.size(), [&](std::size_t begin, std::size_t end, text_buffer& text) {
        std::vector<cell> cells(attributes.size());
        for (std::size_t member = begin; member < end; ++member) {
            std::fill(cells.begin(), cells.end(), cell());
            fill(member, cells);
            append_node(text, members[member], cells);
        }
    });
}

graphml_writer::graphml_writer(graphml_writer&& other) noexcept = default;
graphml_writer& graphml_writer::operator=(graphml_writer&& other) noexcept = default;
graphml_writer::~graphml_writer() = default;

void graphml_writer::write_edges(std::span<const weighted_edge> edges) {
    state_->write(edges.size(), [&](std::size_t begin, std::size_t end, text_buffer& text) {
        for (const weighted_edge& edge : edges.subspan(begin, end - begin)) {
            append_edge(text, state_->members, edge);
        }
    });
}

void graphml_writer::finish() {
    state_->write("</graph>\n</graphml>\n");
    state_->flush();
}

}  // namespace circlet::detail

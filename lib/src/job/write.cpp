#include <circlet/write.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include <circlet/detail/wording.hpp>
#include <circlet/edge_stream.hpp>
#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "io/write/graphml_writer.hpp"
#include "io/write/table_writer.hpp"
#include "model/row_source.hpp"
#include "support/compose.hpp"

namespace circlet {
namespace {

std::vector<std::string> headings_of(const table& rows) {
    std::vector<std::string> headings;
    for (const table_column& column : rows.columns) headings.push_back(column.name);
    return headings;
}

auto filler_of(const table& rows, const std::stop_token& stop) {
    return [&](std::size_t row, std::span<cell> cells) {
        if (stop.stop_requested()) throw cancelled();
        for (std::size_t column = 0; column < cells.size(); ++column) {
            cells[column] = rows.columns[column].at(row);
        }
    };
}

void require_name_for_each(const network& graph, const name_table& members) {
    if (members.size() != graph.member_count()) {
        throw option_error("there must be one name for each member of the graph");
    }
}

/// Cheap, where counting the edges takes a pass over the rows.
double edge_bound(const detail::row_source& rows) {
    const detail::twin_classes& classes = rows.classes();
    double largest = 0.0;
    double arcs_to_classes = 0.0;
    for (index_type twin_class = 0; twin_class < classes.count(); ++twin_class) {
        const double size = classes.size_of(twin_class);
        largest = std::max(largest, size);
        arcs_to_classes += size * static_cast<double>(rows.work(twin_class) + 1);
    }
    return arcs_to_classes * largest;
}

void require_writable(const network& graph, const write_options& options) {
    const double limit = options.max_pair_work;
    if (limit == 0 || edge_bound(graph.rows()) <= limit) return;
    // Counted without the other ranks, which write nothing.
    const std::uint64_t edges = count_edges(network(graph.shared_rows()), limits_of(options));
    if (static_cast<double>(edges) <= limit) return;
    throw limit_error(detail::compose(
        "the graph has {}, above the limit of {:.3g} on those written; leave large circles out "
        "with {}, write the communities alone, or lift the limit with {}",
        detail::counted(edges, "edge"), limit, setting{"max_circle_size"},
        setting{"max_pair_work", "0"}));
}

template <class Write>
void write_batches(const network& graph, const write_options& options, const Write& write) {
    std::uint64_t written = 0;
    stream_edges(
        graph,
        [&](std::span<const weighted_edge> edges) {
            write(edges);
            written += edges.size();
            if (options.progress) options.progress(written, edges.back().source + 1);
        },
        limits_of(options));
}

}  // namespace

void write_table(std::ostream& out, const table& rows, table_format format,
                 const write_options& options) {
    const memory_limit limit(options.max_memory);
    detail::table_writer writer(out, format, {rows.name, headings_of(rows)}, options.threads);
    writer.write_rows(rows.row_count, filler_of(rows, options.stop));
    writer.finish();
}

void write_edges(std::ostream& out, const network& graph, const name_table& members,
                 table_format format, const write_options& options) {
    const memory_limit limit(options.max_memory);
    require_name_for_each(graph, members);
    require_writable(graph, options);
    detail::table_writer writer(out, format, {"edges", {"source", "target", "weight"}},
                                options.threads);
    write_batches(graph, options, [&](std::span<const weighted_edge> edges) {
        writer.write_rows(edges.size(), [&](std::size_t index, std::span<cell> row) {
            row[0] = members[edges[index].source];
            row[1] = members[edges[index].target];
            row[2] = edges[index].weight;
        });
    });
    writer.finish();
}

void write_graphml(std::ostream& out, const network& graph, const name_table& members,
                   const table& attributes, const write_options& options) {
    const memory_limit limit(options.max_memory);
    require_name_for_each(graph, members);
    require_writable(graph, options);
    if (!attributes.columns.empty() && attributes.row_count != members.size()) {
        throw option_error("the attributes must have one row for each member of the graph");
    }
    detail::graphml_writer writer(out, members, headings_of(attributes),
                                  filler_of(attributes, options.stop), options.threads,
                                  graph.is_directed());
    write_batches(graph, options,
                  [&](std::span<const weighted_edge> edges) { writer.write_edges(edges); });
    writer.finish();
}

}  // namespace circlet

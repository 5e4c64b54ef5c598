#include <circlet/write.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <circlet/detail/wording.hpp>
#include <circlet/edge_stream.hpp>
#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "io/write/graphml_writer.hpp"
#include "io/write/table_writer.hpp"
#include "job/forecast.hpp"
#include "model/each_class.hpp"
#include "support/compose.hpp"
#include "support/sampled_sum.hpp"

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

constexpr double edges_per_second = 1e7;
constexpr double many_edges = 10 * edges_per_second;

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

/// From a sample of the rows.
double rough_edge_count(const detail::row_source& rows) {
    const detail::twin_classes& classes = rows.classes();
    const std::unique_ptr<detail::row_reader> reader = rows.reader();
    const auto likely_ends = [&](index_type twin_class) {
        const double size = classes.size_of(twin_class);
        return size * (size + static_cast<double>(rows.work(twin_class)));
    };
    const auto ends = [&](index_type twin_class) {
        const double size = classes.size_of(twin_class);
        double degree = rows.weight_within(twin_class) > 0 ? size - 1 : 0.0;
        for (const index_type target : reader->read(twin_class).targets) {
            degree += classes.size_of(target);
        }
        return size * degree;
    };
    return detail::sampled_sum(classes.count(), likely_ends, ends) / 2;
}

/// Refuses or announces a great many edges. Returns about how many there are, or 0 if few.
double foresee_edges(const network& graph, const write_options& options) {
    const double limit = options.max_pair_work == 0 ? HUGE_VAL : options.max_pair_work;
    if (edge_bound(graph.rows()) <= std::min(limit, many_edges)) return 0.0;
    const bool is_counted = row_work(graph.rows()) <= detail::quick_work;
    // Counted without the other ranks, which write nothing.
    const double edges =
        is_counted
            ? static_cast<double>(count_edges(network(graph.shared_rows()), limits_of(options)))
            : rough_edge_count(graph.rows());
    const std::string amount = is_counted
                                   ? detail::counted(static_cast<std::uint64_t>(edges), "edge")
                                   : fmt::format("about {:.2g} edges", edges);
    const message circles = detail::jobs::blame_circles(graph);
    if (edges > limit) {
        throw limit_error(detail::compose(
            "the graph has {}, above the limit of {:.3g} on those written{}; write the communities "
            "alone, or lift the limit with {}",
            amount, limit, circles, setting{"max_pair_work", "0"}));
    }
    if (edges > many_edges && options.announce) {
        options.announce(detail::compose("this will be slow: writing {} takes {} on two cores{}",
                                         amount, detail::jobs::rough_time(edges / edges_per_second),
                                         circles));
    }
    return edges;
}

template <class Write>
void write_batches(const network& graph, double expected_edges, const write_options& options,
                   const Write& write) {
    std::uint64_t written = 0;
    const auto share_after = [&](index_type member) {
        return expected_edges > 0 ? std::min(static_cast<double>(written) / expected_edges, 1.0)
                                  : (member + 1.0) / static_cast<double>(graph.member_count());
    };
    stream_edges(
        graph,
        [&](std::span<const weighted_edge> edges) {
            write(edges);
            written += edges.size();
            if (options.progress) options.progress(written, share_after(edges.back().source));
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
    const double expected = foresee_edges(graph, options);
    detail::table_writer writer(out, format, {"edges", {"source", "target", "weight"}},
                                options.threads);
    write_batches(graph, expected, options, [&](std::span<const weighted_edge> edges) {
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
    const double expected = foresee_edges(graph, options);
    if (!attributes.columns.empty() && attributes.row_count != members.size()) {
        throw option_error("the attributes must have one row for each member of the graph");
    }
    detail::graphml_writer writer(out, members, headings_of(attributes),
                                  filler_of(attributes, options.stop), options.threads,
                                  graph.is_directed());
    write_batches(graph, expected, options,
                  [&](std::span<const weighted_edge> edges) { writer.write_edges(edges); });
    writer.finish();
}

}  // namespace circlet

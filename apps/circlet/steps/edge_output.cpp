#include "steps/edge_output.hpp"

#include <fmt/core.h>

#include <circlet/edge_stream.hpp>
#include <circlet/graphml_writer.hpp>

#include "frame/wording.hpp"

namespace circlet::app {
namespace {

template <class Write>
void write_edges(job& work, const network& graph, const Write& write) {
    std::uint64_t written = 0;
    stream_edges(
        graph,
        [&](std::span<const weighted_edge> edges) {
            if (work.host().speaks) write(edges);
            written += edges.size();
            work.show(fmt::format("write: {}, member {} of {}", counted(written, "edge"),
                                  grouped(edges.back().source + 1), grouped(graph.member_count())));
        },
        work.threads());
}

}  // namespace

void write_edge_table(job& work, const network& graph, const name_table& members) {
    table_writer table = work.table({"edges", {"source", "target", "weight"}});
    write_edges(work, graph, [&](std::span<const weighted_edge> edges) {
        table.write_rows(edges.size(), [&](std::size_t index, std::span<cell> row) {
            row[0] = members[edges[index].source];
            row[1] = members[edges[index].target];
            row[2] = edges[index].weight;
        });
    });
    table.finish();
}

void write_graphml(job& work, const network& graph, const name_table& members,
                   std::span<const std::string> attributes, table_writer::row_filler fill) {
    graphml_writer document(work.stream(), members, attributes, fill, work.threads());
    write_edges(work, graph,
                [&](std::span<const weighted_edge> edges) { document.write_edges(edges); });
    document.finish();
}

}  // namespace circlet::app

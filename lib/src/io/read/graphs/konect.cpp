// KONECT: a first line such as `% bip unweighted`, then `from to [weight [time]]` for each edge. A
// file that says `bip` has two modes, and numbers each of them from 1.

#include "io/read/circles/circle_exchange.hpp"
#include "io/read/file_format.hpp"
#include "io/read/graphs/graph_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/shape/recognition.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

struct two_mode_batch {
    id_batch members;
    id_batch names;
    /// As far as the last row that has one.
    buffer<double> strengths;
};

double strength_in(std::string_view cell) {
    return parse_weight(cell);
}

double strength_in(index_type number) {
    return number;
}

}  // namespace

bool read_konect(input_file& file, graph_collector& graph) {
    const std::string_view kind = konect_kind(file.text.peek(1));
    if (kind == "bip") {
        if (file.found) return false;
        refuse("this network has two modes, so its columns number two kinds of thing; {}",
               circles_use);
    }
    if (kind == "sym") graph.declare(edge_direction::undirected);
    if (kind == "asym") graph.declare(edge_direction::directed);
    read_edge_list(file, default_layout(file, edge_table), graph);
    return true;
}

bool read_konect(input_file& file, circle_collector& circles) {
    if (const std::string_view kind = konect_kind(file.text.peek(1));
        kind == "sym" || kind == "asym") {
        if (file.found) return false;
        refuse("this network has one mode, so it holds a graph, not circles; {}", graph_use);
    }
    const auto parse = [&](auto cells, two_mode_batch& batch, index_access access) {
        if (cells.size() < 2) refuse("this line has one value; it needs a member and a circle");
        if (cells.size() > 2) {
            const double strength = strength_in(cells[2]);
            batch.strengths.resize(batch.members.size(), 1.0);
            batch.strengths.push_back(strength);
        }
        batch.members.push_back(circles.members(), cells[0], access);
        batch.names.push_back(circles.names(), cells[1], access);
    };
    const auto commit = [&](two_mode_batch& batch) {
        const std::span<const index_type> members = batch.members.resolve(circles.members());
        const std::span<const index_type> names = batch.names.resolve(circles.names());
        for (std::size_t at = 0; at < members.size(); ++at) {
            const index_type circle = circles.add_circle(no_index, names[at]);
            at < batch.strengths.size()
                ? circles.add_membership(circle, members[at], batch.strengths[at])
                : circles.add_membership(circle, members[at]);
        }
        batch.members.clear();
        batch.names.clear();
        batch.strengths.clear();
    };
    read_batches<two_mode_batch>(file, dialect{}, row_splitter::any_width, parse, commit);
    file.notify(file.text.place(0),
                "its columns are read as member, circle and, where there is a third, strength");
    return true;
}

}  // namespace circlet::detail

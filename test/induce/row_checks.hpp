#pragma once

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include <circlet/edge_stream.hpp>
#include <circlet/measure.hpp>

#include "model/row_source.hpp"

namespace circlet::test {

using pair_weights = std::map<std::pair<index_type, index_type>, double>;

inline pair_weights weights_of(const network& graph) {
    pair_weights weights;
    stream_edges(graph, [&](std::span<const weighted_edge> edges) {
        for (const weighted_edge& edge : edges) weights[{edge.source, edge.target}] = edge.weight;
    });
    return weights;
}

inline void check_close(const pair_weights& found, const pair_weights& expected) {
    BOOST_TEST_REQUIRE(found.size() == expected.size());
    for (const auto& [pair, weight] : expected) BOOST_CHECK_CLOSE(found.at(pair), weight, 1e-10);
}

/// What the engine relies on: rows equal to the last bit both ways, within their stated bounds.
inline void check_rows(const network& graph) {
    const detail::row_source& rows = graph.rows();
    pair_weights arcs;
    const auto reader = rows.reader();
    for (index_type row = 0; row < rows.classes().count(); ++row) {
        const detail::class_row read = reader->read(row);
        BOOST_TEST(read.size() <= rows.work(row));
        for (std::size_t arc = 0; arc < read.size(); ++arc) {
            arcs[{row, read.targets[arc]}] = read.weight(arc);
        }
    }
    BOOST_TEST(std::ranges::all_of(arcs, [&](const auto& arc) {
        return arcs.at({arc.first.second, arc.first.first}) == arc.second;
    }));
    BOOST_TEST(rows.volume_bound(detail::lone_worker()) * (1 + 1e-12) >=
               2 * measure(graph, {}).total_weight);
}

}  // namespace circlet::test

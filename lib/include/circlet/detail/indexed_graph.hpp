#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <boost/range/iterator_range_core.hpp>

#include <circlet/compact_graph.hpp>
#include <circlet/compact_graph_traits.hpp>
#include <circlet/detail/buffer.hpp>
#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/graph_errors.hpp>
#include <circlet/detail/row_copier.hpp>
#include <circlet/detail/vertex_numbering.hpp>
#include <circlet/memory_limit.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet::detail {

/// A caller's graph with its index map: the bridge from descriptors to the members of a `network`.
template <class Graph, class IndexMap>
class indexed_graph {
public:
    using vertex = vertex_t<Graph>;

    indexed_graph(const Graph& g, IndexMap index)
        : graph_(g), index_(std::move(index)), numbering_(indices(), num_vertices(g)) {}

    [[nodiscard]] const vertex_numbering& numbering() const noexcept { return numbering_; }

    [[nodiscard]] index_type member_of(const vertex& v) const {
        return numbering_.member_of(index_of(v));
    }

    /// A view of a `compact_graph` that comes with its own maps, and a copy of any other graph.
    template <class WeightMap>
    [[nodiscard]] network to_network(WeightMap weight, const run_limits& limits) const {
        const memory_limit limit(limits.max_memory);
        if constexpr (std::same_as<Graph, compact_graph> &&
                      std::same_as<WeightMap, compact_weight_map> &&
                      std::same_as<IndexMap, compact_index_map>) {
            return graph_;
        } else if constexpr (copyable_by_rows<Graph, WeightMap, IndexMap>) {
            std::optional<compact_graph> rows = row_copier(graph_, weight, limits).copy();
            return rows ? std::move(*rows) : copy(weight, limits);
        } else {
            return copy(weight, limits);
        }
    }

private:
    [[nodiscard]] std::size_t index_of(const vertex& v) const {
        using boost::get;
        return static_cast<std::size_t>(get(index_, v));
    }

    [[nodiscard]] std::vector<std::size_t> indices() const {
        std::vector<std::size_t> all;
        all.reserve(num_vertices(graph_));
        for (const vertex v : boost::make_iterator_range(vertices(graph_))) {
            all.push_back(index_of(v));
        }
        return all;
    }

    // `edges` shows a loop once for every container, which `out_edges` does not. Only the calling
    // thread reads the graph and the maps, since nothing says that they are safe to share.
    template <class WeightMap>
    [[nodiscard]] compact_graph copy(WeightMap weight, const run_limits& limits) const {
        using boost::get;
        buffer<edge_ends> ends;
        buffer<double> weights;  // stays empty while every weight is 1
        ends.reserve(num_edges(graph_));
        for (const edge_t<Graph> edge : boost::make_iterator_range(edges(graph_))) {
            const std::size_t from = index_of(source(edge, graph_));
            const std::size_t to = index_of(target(edge, graph_));
            const double value = checked_weight(from, to, static_cast<double>(get(weight, edge)));
            if (!weights.empty()) {
                weights.push_back(value);
            } else if (value != 1) {
                weights.reserve(ends.capacity());
                weights.assign(ends.size(), 1.0);
                weights.push_back(value);
            }
            ends.push_back({numbering_.member_of(from), numbering_.member_of(to)});
        }
        const std::size_t count = numbering_.member_count();
        return directed_graph<Graph>
                   ? compact_graph::directed(count, ends, weights, repeats::sum, limits)
                   : compact_graph(count, ends, weights, repeats::sum, limits);
    }

    const Graph& graph_;
    IndexMap index_;
    vertex_numbering numbering_;
};

}  // namespace circlet::detail

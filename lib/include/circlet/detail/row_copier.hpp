#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include <boost/graph/adjacency_list.hpp>
#include <boost/range/iterator_range_core.hpp>

#include <circlet/compact_graph.hpp>
#include <circlet/detail/for_each_range.hpp>
#include <circlet/detail/graph_concepts.hpp>

/// \file
/// The quick way to copy an `adjacency_list`. Its `edges` follow a linked list, one cache miss
/// after another, whereas its `out_edges` are the rows already and can be read in parallel.

namespace circlet::detail {

template <class Type, template <class...> class Template>
inline constexpr bool is_instance_of = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance_of<Template<Arguments...>, Template> = true;

/// Types that are known to be safe to read from several threads, with a vertex's index as its
/// descriptor, and with any parallel edges in the same order at both ends.
template <class Graph, class WeightMap, class IndexMap>
concept copyable_by_rows =
    is_instance_of<Graph, boost::adjacency_list> && !directed_graph<Graph> &&
    is_instance_of<IndexMap, boost::vec_adj_list_vertex_id_map> &&
    !std::same_as<typename Graph::out_edge_list_selector, boost::hash_multisetS> &&
    std::is_arithmetic_v<map_value_t<WeightMap>> &&
    (is_instance_of<WeightMap, boost::adj_list_edge_property_map> ||
     is_instance_of<WeightMap, boost::static_property_map>);

template <class Graph, class WeightMap>
class row_copier {
public:
    row_copier(const Graph& g, WeightMap weight, const run_limits& limits)
        : graph_(g), weight_(weight), limits_(limits) {}

    /// Empty if the graph has a loop, which containers list in different ways, or a weight that is
    /// not positive and finite. The caller then copies it through `edges`.
    [[nodiscard]] std::optional<compact_graph> copy() && {
        rows_.offsets.resize(num_vertices(graph_) + 1);
        rows_.offsets[0] = 0;
        for (std::size_t v = 0; v < num_vertices(graph_); ++v) {
            rows_.offsets[v + 1] = rows_.offsets[v] + out_degree(v, graph_);
        }
        rows_.targets.resize(rows_.offsets.back());
        for_each_row([this](std::size_t v) { copy_targets(v); });
        if (weighted_ && !irregular_) {
            rows_.weights.resize(rows_.offsets.back());
            for_each_row([this](std::size_t v) { copy_weights(v); });
        }
        if (irregular_) return std::nullopt;
        return graph_from_rows(std::move(rows_), limits_);
    }

private:
    template <class Copy>
    void for_each_row(const Copy& copy_row) const {
        constexpr std::size_t arcs_per_task = 16384;
        const std::size_t count = num_vertices(graph_);
        const std::size_t grain = 1 + arcs_per_task * count / (rows_.targets.size() + 1);
        for_each_range(count, grain, limits_, [&](std::size_t begin, std::size_t end) {
            for (std::size_t v = begin; v < end && !irregular_; ++v) copy_row(v);
        });
    }

    /// Reading a weight is a cache miss, so each is read from one end only, and the scan ends at
    /// the first that is not 1.
    void copy_targets(std::size_t v) {
        const std::size_t weigh_after = weighted_ ? num_vertices(graph_) : v;
        index_type* next = rows_.targets.data() + rows_.offsets[v];
        bool has_loop = false;
        bool has_weight = false;
        for (const auto edge : boost::make_iterator_range(out_edges(v, graph_))) {
            const std::size_t other = target(edge, graph_);
            *next++ = static_cast<index_type>(other);
            has_loop |= other == v;
            if (other > weigh_after) has_weight |= static_cast<double>(weight_[edge]) != 1;
        }
        if (has_loop) irregular_ = true;
        if (has_weight) weighted_ = true;
    }

    void copy_weights(std::size_t v) {
        double* next = rows_.weights.data() + rows_.offsets[v];
        bool regular = true;
        for (const auto edge : boost::make_iterator_range(out_edges(v, graph_))) {
            const auto value = static_cast<double>(weight_[edge]);
            *next++ = value;
            regular &= value > 0 && value <= std::numeric_limits<double>::max();
        }
        if (!regular) irregular_ = true;
    }

    const Graph& graph_;
    WeightMap weight_;
    const run_limits& limits_;
    graph_rows rows_;
    std::atomic<bool> weighted_ = false;
    std::atomic<bool> irregular_ = false;
};

}  // namespace circlet::detail

#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <boost/range/iterator_range_core.hpp>

#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/graph_errors.hpp>
#include <circlet/partition.hpp>

/// \file
/// From a caller's property maps to vectors by vertex index, as `cluster_options` takes them:
///
///     {.vertex_weights = vertex_values<double>(g, size_map),
///      .initial = to_partition(g, start_map),
///      .fixed = vertex_values<bool>(g, fixed_map)}

namespace circlet {
namespace detail {

/// `value_of(v)` at the index of each vertex, and `gap` at any other.
template <class T, class Graph, class IndexMap, class ValueOf>
std::vector<T> tabulate(const Graph& g, IndexMap index, const T& gap, const ValueOf& value_of) {
    using boost::get;
    std::vector<T> values(num_vertices(g), gap);
    for (const vertex_t<Graph> v : boost::make_iterator_range(vertices(g))) {
        const auto at = static_cast<std::size_t>(get(index, v));
        require_index_below(at, values.size());
        values[at] = value_of(v);
    }
    return values;
}

template <std::integral Label>
constexpr bool is_no_index(Label label) {
    return sizeof(Label) >= sizeof(index_type) && static_cast<std::uint64_t>(label) == no_index;
}

/// The labels themselves if all are integers below `bound`, and otherwise their ranks.
template <class Graph, class LabelMap, class IndexMap>
partition read_labels(const Graph& g, LabelMap label, IndexMap index, std::size_t bound) {
    using boost::get;
    using label_type = map_value_t<LabelMap>;
    const auto all = boost::make_iterator_range(vertices(g));
    const auto label_of = [&](const vertex_t<Graph>& v) -> label_type { return get(label, v); };

    if constexpr (std::integral<label_type>) {
        const auto is_number = [&](const vertex_t<Graph>& v) {
            return static_cast<std::uint64_t>(label_of(v)) < bound || is_no_index(label_of(v));
        };
        if (std::all_of(all.begin(), all.end(), is_number)) {
            return tabulate(g, index, no_index, label_of);
        }
    }
    std::vector<label_type> sorted;
    for (const vertex_t<Graph> v : all) sorted.push_back(label_of(v));
    std::sort(sorted.begin(), sorted.end());
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    return tabulate(g, index, no_index, [&](const vertex_t<Graph>& v) {
        if constexpr (std::integral<label_type>) {
            if (is_no_index(label_of(v))) return no_index;
        }
        const auto place = std::lower_bound(sorted.begin(), sorted.end(), label_of(v));
        return static_cast<index_type>(place - sorted.begin());
    });
}

}  // namespace detail

/// The values of `map`, converted to `T`, by vertex index.
template <class T, class Graph, class Map, class IndexMap>
[[nodiscard]] std::vector<T> vertex_values(const Graph& g, Map map, IndexMap index) {
    if constexpr (detail::check_readable_vertex_map<Graph, Map>()) {
        using boost::get;
        return detail::tabulate(g, index, T(), [&](const detail::vertex_t<Graph>& v) {
            return static_cast<T>(get(map, v));
        });
    } else {
        return {};
    }
}

template <class T, class Graph, class Map>
[[nodiscard]] std::vector<T> vertex_values(const Graph& g, Map map) {
    return circlet::vertex_values<T>(g, map, detail::default_index(g));
}

/// The labels of `community` by vertex index. They may be of any ordered type. Integers from 0 to
/// `no_index` stay as they are; any other labels are numbered from 0 in ascending order.
template <class Graph, class CommunityMap, class IndexMap>
[[nodiscard]] partition to_partition(const Graph& g, CommunityMap community, IndexMap index) {
    if constexpr (detail::check_readable_vertex_map<Graph, CommunityMap>()) {
        return detail::read_labels(g, community, index, no_index);
    } else {
        return {};
    }
}

template <class Graph, class CommunityMap>
[[nodiscard]] partition to_partition(const Graph& g, CommunityMap community) {
    return circlet::to_partition(g, community, detail::default_index(g));
}

}  // namespace circlet

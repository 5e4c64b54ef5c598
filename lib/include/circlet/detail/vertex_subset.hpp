#pragma once

#include <cstddef>
#include <vector>

#include <boost/range/iterator_range_core.hpp>

#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/vertex_numbering.hpp>

namespace circlet::detail {

/// Some vertices of a caller's graph, numbered from 0 in order of index.
template <class Graph, class IndexMap>
class vertex_subset {
public:
    using vertex = vertex_t<Graph>;

    template <class Predicate>
    vertex_subset(const Graph& g, IndexMap index, const Predicate& is_wanted)
        : index_(index),
          numbering_(indices(g, is_wanted), num_vertices(g)),
          list_(numbering_.member_count()) {
        for (const vertex v : boost::make_iterator_range(vertices(g))) {
            if (is_wanted(v)) list_[number_of(v)] = v;
        }
    }

    [[nodiscard]] const std::vector<vertex>& list() const noexcept { return list_; }
    [[nodiscard]] const vertex_numbering& numbering() const noexcept { return numbering_; }

    [[nodiscard]] std::size_t index_of(const vertex& v) const {
        using boost::get;
        return static_cast<std::size_t>(get(index_, v));
    }
    /// `no_index` for a vertex outside the subset.
    [[nodiscard]] index_type number_of(const vertex& v) const {
        return numbering_.member_of(index_of(v));
    }

private:
    template <class Predicate>
    [[nodiscard]] std::vector<std::size_t> indices(const Graph& g,
                                                   const Predicate& is_wanted) const {
        std::vector<std::size_t> wanted;
        for (const vertex v : boost::make_iterator_range(vertices(g))) {
            if (is_wanted(v)) wanted.push_back(index_of(v));
        }
        return wanted;
    }

    IndexMap index_;
    vertex_numbering numbering_;
    std::vector<vertex> list_;
};

}  // namespace circlet::detail

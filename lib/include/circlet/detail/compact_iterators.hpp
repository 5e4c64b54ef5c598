#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <boost/iterator/iterator_facade.hpp>

#include <circlet/compact_graph.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// The edge descriptor of a `compact_graph`. Two vertices have at most one edge, so its ends
/// identify it.
struct compact_edge {
    index_type source = 0;
    index_type target = 0;
    double weight = 0.0;

    friend bool operator==(const compact_edge& left, const compact_edge& right) {
        return std::minmax(left.source, left.target) == std::minmax(right.source, right.target);
    }
};

namespace detail {

template <class Iterator>
using compact_edge_facade =
    boost::iterator_facade<Iterator, compact_edge, boost::forward_traversal_tag, compact_edge>;

/// The arcs of a vertex's row, and then its loop, at the position after the last of them.
class compact_out_edge_iterator : public compact_edge_facade<compact_out_edge_iterator> {
public:
    compact_out_edge_iterator() = default;
    compact_out_edge_iterator(const compact_graph& g, index_type vertex, std::uint64_t arc)
        : graph_(&g), vertex_(vertex), arc_(arc) {}

    /// The position after the last edge of `vertex`.
    [[nodiscard]] static std::uint64_t end_of(const compact_graph& g, index_type vertex) {
        const bool has_loop = !g.loops().empty() && g.loops()[vertex] > 0;
        return g.offsets()[vertex + 1] + (has_loop ? 1 : 0);
    }

private:
    friend class boost::iterator_core_access;

    [[nodiscard]] compact_edge dereference() const {
        if (arc_ == graph_->offsets()[vertex_ + 1]) {
            return {vertex_, vertex_, graph_->loops()[vertex_]};
        }
        const std::span<const double> weights = graph_->weights();
        return {vertex_, graph_->targets()[arc_], weights.empty() ? 1.0 : weights[arc_]};
    }
    [[nodiscard]] bool equal(const compact_out_edge_iterator& other) const {
        return arc_ == other.arc_;
    }
    void increment() { ++arc_; }

    const compact_graph* graph_ = nullptr;
    index_type vertex_ = 0;
    std::uint64_t arc_ = 0;
};

/// Each edge once, from its lower end.
class compact_edge_iterator : public compact_edge_facade<compact_edge_iterator> {
public:
    compact_edge_iterator() = default;
    /// Starts at the first edge of `vertex`; at `g.vertex_count()` it is the end.
    compact_edge_iterator(const compact_graph& g, index_type vertex)
        : graph_(&g), vertex_(vertex), arc_(g.offsets()[vertex]) {
        settle();
    }

private:
    friend class boost::iterator_core_access;

    [[nodiscard]] compact_edge dereference() const {
        return *compact_out_edge_iterator(*graph_, vertex_, arc_);
    }
    [[nodiscard]] bool equal(const compact_edge_iterator& other) const {
        return vertex_ == other.vertex_ && arc_ == other.arc_;
    }
    void increment() {
        ++arc_;
        settle();
    }

    void settle() {
        for (; vertex_ < graph_->vertex_count(); arc_ = graph_->offsets()[++vertex_]) {
            for (; arc_ < compact_out_edge_iterator::end_of(*graph_, vertex_); ++arc_) {
                if (dereference().target >= vertex_) return;
            }
        }
    }

    const compact_graph* graph_ = nullptr;
    index_type vertex_ = 0;
    std::uint64_t arc_ = 0;
};

}  // namespace detail
}  // namespace circlet

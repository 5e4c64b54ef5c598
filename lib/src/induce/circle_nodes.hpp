#pragma once

#include <span>

#include <circlet/detail/buffer.hpp>

#include "induce/circle_graph.hpp"
#include "model/twin_classes.hpp"

namespace circlet::detail {

/// The circles of each node, where nodes are the twin classes of `graph` or parts of them. Members
/// whom `graph` does not have are in no circle.
class circle_nodes {
public:
    circle_nodes(const circle_graph& graph, const twin_classes& nodes)
        : graph_(graph), nodes_(nodes), class_of_node_(nodes.count(), no_index) {
        const twin_classes& whole = graph.classes();
        for (index_type node = 0; node < nodes.count(); ++node) {
            const index_type member = nodes.member_of(node);
            if (member < whole.member_count()) class_of_node_[node] = whole.class_of(member);
        }
    }

    [[nodiscard]] const circle_graph& graph() const noexcept { return graph_; }
    [[nodiscard]] const twin_classes& nodes() const noexcept { return nodes_; }
    [[nodiscard]] std::size_t count() const noexcept { return nodes_.count(); }

    [[nodiscard]] std::span<const index_type> circles_of(std::size_t node) const noexcept {
        if (class_of_node_[node] == no_index) return {};
        return graph_.index().circles_of(class_of_node_[node]);
    }
    /// In the node's `nth` circle.
    [[nodiscard]] double strength(std::size_t node, std::size_t nth) const noexcept {
        const circle_index& index = graph_.index();
        return index.has_strengths() ? index.strengths_of(class_of_node_[node])[nth] : 1.0;
    }
    /// As in `circle_graph::totals`.
    [[nodiscard]] double total(std::size_t node) const noexcept {
        return class_of_node_[node] == no_index ? 0.0 : graph_.totals()[class_of_node_[node]];
    }

private:
    const circle_graph& graph_;
    const twin_classes& nodes_;
    buffer<index_type> class_of_node_;
};

}  // namespace circlet::detail

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/graph_collector.hpp"

namespace circlet::detail {

struct node_attributes {
    std::string label;
    std::string name;
    std::string community;
};

using node_attribute = std::string node_attributes::*;

/// The graph of one file whose nodes have attributes. Many writers number the nodes afresh and keep
/// each node's own id in an attribute, so only the whole file shows who its members are.
class node_graph {
public:
    /// With the vertices under the ids that the file's edges use.
    [[nodiscard]] graph_collector& edges() noexcept { return edges_; }

    [[nodiscard]] node_attributes& attributes(index_type vertex) {
        if (vertex >= nodes_.size()) nodes_.resize(edges_.vertices().size());
        return nodes_[vertex];
    }

    /// Whether the ids only count the nodes from 0, each after `prefix`.
    [[nodiscard]] bool has_serial_ids(std::string_view prefix);

    /// A value of `attribute` that is the id of another node; empty if there is none.
    [[nodiscard]] std::string_view value_like_another_id(node_attribute attribute);

    /// Makes `attribute` the members' ids, if each node has a value of its own, and tells whether.
    bool identify_by(node_attribute attribute);

    /// The id of each vertex as a member.
    [[nodiscard]] const name_table& members() {
        return own_ids_.empty() ? edges_.vertices().names() : own_ids_;
    }

    void add_to(graph_collector& graph) &&;

private:
    graph_collector edges_;
    std::vector<node_attributes> nodes_;
    name_table own_ids_;
};

}  // namespace circlet::detail

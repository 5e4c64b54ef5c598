#include <circlet/detail/vertex_numbering.hpp>

#include <fmt/core.h>

#include <utility>

#include <circlet/cluster_options.hpp>
#include <circlet/detail/graph_errors.hpp>
#include <circlet/error.hpp>
#include <circlet/name_table.hpp>

namespace circlet::detail {

vertex_numbering::vertex_numbering(std::span<const std::size_t> indices, std::size_t bound)
    : member_count_(indices.size()) {
    if (bound > max_id_count) {
        throw limit_error(
            fmt::format("the graph has {} vertices; the limit is {}", bound, max_id_count));
    }
    std::vector<bool> taken(bound, false);
    for (const std::size_t index : indices) {
        require_index_below(index, bound);
        if (taken[index]) {
            throw input_error(fmt::format(
                "two vertices have index {}; the index map must give each a number of its own",
                index));
        }
        taken[index] = true;
    }
    if (member_count_ == bound) return;

    members_.reserve(bound);
    index_type next = 0;
    for (const bool is_vertex : taken) members_.push_back(is_vertex ? next++ : no_index);
}

template <class T>
void vertex_numbering::close_gaps(std::vector<T>& values, const char* name) const {
    if (!has_gaps() || values.empty()) return;
    if (values.size() != members_.size()) {
        throw option_error(
            fmt::format("{} has {} values; it needs one for each of the {} vertex indices", name,
                        values.size(), members_.size()));
    }
    for (std::size_t index = 0; index < members_.size(); ++index) {
        if (members_[index] != no_index) values[members_[index]] = values[index];
    }
    values.resize(member_count_);
}

cluster_options vertex_numbering::by_member(cluster_options by_index) const {
    close_gaps(by_index.vertex_weights, "vertex_weights");
    close_gaps(by_index.initial, "initial");
    close_gaps(by_index.fixed, "fixed");
    return by_index;
}

partition vertex_numbering::by_member(partition by_index) const {
    close_gaps(by_index, "the partition");
    return by_index;
}

partition vertex_numbering::by_index(partition by_member) const {
    if (!has_gaps()) return by_member;
    partition labels = members_;
    for (index_type& label : labels) {
        if (label != no_index) label = by_member[label];
    }
    return labels;
}

}  // namespace circlet::detail

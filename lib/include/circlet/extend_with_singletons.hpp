#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <circlet/detail/graph_errors.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// `labels`, followed by a new label for each further vertex up to `vertex_count`: a partition of
/// the members as one of a graph that has other vertices after them, as `read_graph` makes.
/// Throws `option_error` if `Label` has too few values.
template <std::integral Label>
[[nodiscard]] std::vector<Label> extend_with_singletons(std::vector<Label> labels,
                                                        std::size_t vertex_count) {
    if (vertex_count <= labels.size()) return labels;
    std::uint64_t next = 0;
    for (const Label label : labels) {
        const auto number = static_cast<std::uint64_t>(std::max<Label>(label, 0));
        // A member at `no_index` is alone already.
        if (number != no_index) next = std::max(next, number + 1);
    }
    detail::require_label_fits(next + (vertex_count - labels.size() - 1),
                               std::numeric_limits<Label>::max());
    while (labels.size() < vertex_count) labels.push_back(static_cast<Label>(next++));
    return labels;
}

}  // namespace circlet

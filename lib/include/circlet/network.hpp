#pragma once

#include <cstddef>

#include <circlet/detail/network_parts.hpp>

namespace circlet {

class compact_graph;

/// A weighted graph over members, whose edges need not be stored: those of circles or
/// cascades are worked out when they are read. Clustering, scoring and writing all take one.
/// Only that of a directed `compact_graph` is directed, and of the scores only modularity heeds it.
/// It is immutable, cheap to copy, and safe to share between threads.
class network : public detail::network_parts {
public:
    using network_parts::network_parts;
    /// Shares the rows of `graph`, and keeps them alive.
    network(const compact_graph& graph);

    [[nodiscard]] std::size_t member_count() const noexcept;
    [[nodiscard]] bool is_directed() const noexcept;
};

}  // namespace circlet

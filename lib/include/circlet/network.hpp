#pragma once

#include <cstddef>
#include <memory>

namespace circlet {

class compact_graph;

namespace detail {
class row_source;
class communicator;
}  // namespace detail

/// A weighted graph over members, whose edges need not be stored: those of circles or
/// cascades are worked out when they are read. Clustering, scoring and writing all take one.
/// Only that of a directed `compact_graph` is directed, and only modularity looks at direction.
/// It is immutable, cheap to copy, and safe to share between threads.
class network {
public:
    /// Shares the rows of `graph`, and keeps them alive.
    network(const compact_graph& graph);
    explicit network(std::shared_ptr<const detail::row_source> rows,
                     std::shared_ptr<detail::communicator> communicator = nullptr);

    [[nodiscard]] std::size_t member_count() const noexcept;

    [[nodiscard]] const detail::row_source& rows() const noexcept { return *rows_; }
    [[nodiscard]] const std::shared_ptr<const detail::row_source>& shared_rows() const noexcept {
        return rows_;
    }
    /// The processes that share the work on the rows.
    [[nodiscard]] detail::communicator& communicator() const noexcept;

private:
    std::shared_ptr<const detail::row_source> rows_;
    std::shared_ptr<detail::communicator> communicator_;
};

}  // namespace circlet

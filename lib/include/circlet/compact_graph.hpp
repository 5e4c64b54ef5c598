#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// The two ends of an edge. Their order counts only in a directed graph.
struct edge_ends {
    index_type source;
    index_type target;
};

/// What a pair that is listed more than once weighs.
enum class repeats { sum, once };

class compact_graph;

namespace detail {

/// Row `v` is the range from `offsets[v]` to `offsets[v + 1]`. No weights stand for a weight of 1.
struct graph_rows {
    buffer<std::uint64_t> offsets;
    buffer<index_type> targets;
    buffer<double> weights;
};

/// From rows that list each edge from both ends, in one order, with no loop and only positive,
/// finite weights. Repeats add up.
[[nodiscard]] compact_graph graph_from_rows(graph_rows listed, const run_limits& limits);

}  // namespace detail

/// An immutable graph in compressed rows: the form that the algorithms run on.
/// A row holds each neighbour once, with a positive weight. Loops are kept apart from the rows.
/// Copies share the rows, and so are cheap.
///
/// The rows are symmetric even if the graph is directed: a pair then weighs the sum of its arcs in
/// both directions, and what modularity needs beyond that is in `imbalances`.
class compact_graph {
public:
    compact_graph() = default;
    /// There is no move, which would leave the spans pointing into rows that it gave away.
    compact_graph(const compact_graph&) = default;
    compact_graph& operator=(const compact_graph&) = default;

    /// `weights` is empty, for a weight of 1 each, or holds one for each edge. An edge of weight 0
    /// is no edge. Throws `input_error` for a weight that is negative or not finite.
    compact_graph(std::size_t vertex_count, std::span<const edge_ends> edges,
                  std::span<const double> weights = {}, repeats repeated = repeats::sum,
                  const run_limits& limits = {});

    /// A graph of arcs from `source` to `target`. Only an arc of the same direction is a repeat.
    [[nodiscard]] static compact_graph directed(std::size_t vertex_count,
                                                std::span<const edge_ends> arcs,
                                                std::span<const double> weights = {},
                                                repeats repeated = repeats::sum,
                                                const run_limits& limits = {});

    [[nodiscard]] std::size_t vertex_count() const noexcept { return offsets_.size() - 1; }
    /// Each pair once, loops included.
    [[nodiscard]] std::size_t edge_count() const noexcept { return edge_count_; }

    /// Row `v` is the range from `offsets()[v]` to `offsets()[v + 1]` of targets and weights.
    [[nodiscard]] std::span<const std::uint64_t> offsets() const noexcept { return offsets_; }
    [[nodiscard]] std::span<const index_type> targets() const noexcept { return targets_; }
    /// Empty when every weight is 1.
    [[nodiscard]] std::span<const double> weights() const noexcept { return weights_; }
    /// The weight of each vertex's loop; empty when there is none.
    [[nodiscard]] std::span<const double> loops() const noexcept { return loops_; }

    [[nodiscard]] bool is_directed() const noexcept { return out_rows_ != nullptr; }
    /// Whether it is directed, and no vertex has arcs both in and out.
    [[nodiscard]] bool is_two_mode() const noexcept;
    /// Each vertex's out-weight less its in-weight; empty unless the graph is directed.
    [[nodiscard]] std::span<const double> imbalances() const noexcept { return imbalances_; }
    /// Each ordered pair once if the graph is directed, and otherwise `edge_count()`.
    [[nodiscard]] std::size_t arc_count() const noexcept;

    /// Calls `visit(ends, weight)` once for each edge, or each arc if the graph is directed.
    template <class Visit>
    void for_each_edge(const Visit& visit) const {
        const std::span offsets = is_directed() ? out_rows_->offsets : offsets_;
        const std::span targets = is_directed() ? out_rows_->targets : targets_;
        const std::span weights = is_directed() ? out_rows_->weights : weights_;
        for (index_type vertex = 0; vertex < vertex_count(); ++vertex) {
            if (!loops_.empty() && loops_[vertex] > 0)
                visit(edge_ends{vertex, vertex}, loops_[vertex]);
            for (auto arc = offsets[vertex]; arc < offsets[vertex + 1]; ++arc) {
                if (targets[arc] < vertex && !is_directed()) continue;
                visit(edge_ends{vertex, targets[arc]}, weights.empty() ? 1.0 : weights[arc]);
            }
        }
    }

private:
    friend compact_graph detail::graph_from_rows(detail::graph_rows listed,
                                                 const run_limits& limits);

    struct storage;
    static constexpr std::uint64_t no_arcs = 0;

    void take(storage parts);

    std::shared_ptr<const storage> storage_;
    std::span<const std::uint64_t> offsets_{&no_arcs, 1};
    std::span<const index_type> targets_;
    std::span<const double> weights_;
    std::span<const double> loops_;
    std::span<const double> imbalances_;
    /// The arcs that leave each vertex. Null unless the graph is directed.
    const detail::graph_rows* out_rows_ = nullptr;
    std::size_t edge_count_ = 0;
};

}  // namespace circlet

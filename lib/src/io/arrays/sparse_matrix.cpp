// A symmetric matrix with no loop, zero or repeat already is a graph's rows, so one parallel pass
// checks and copies it. Any other matrix goes through a list of edges.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <functional>
#include <utility>

#include <circlet/arrays.hpp>
#include <circlet/error.hpp>

#include "io/read/graphs/numbered_edges.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace {

template <class Value>
class matrix_entries {
public:
    matrix_entries(const sparse_matrix& matrix, std::span<const Value> values)
        : offsets_(matrix.offsets), columns_(matrix.columns), values_(values) {
        if (offsets_.empty() || offsets_.front() != 0 || offsets_.back() != columns_.size() ||
            !std::ranges::is_sorted(offsets_) || (is_weighted() && values.size() != size())) {
            throw input_error("the matrix's offsets, columns and values do not fit each other");
        }
        if (std::ranges::all_of(values, [](Value value) { return value == 1; })) values_ = {};
    }

    [[nodiscard]] std::span<const std::uint64_t> offsets() const { return offsets_; }
    [[nodiscard]] std::size_t row_count() const { return offsets_.size() - 1; }
    [[nodiscard]] std::size_t size() const { return columns_.size(); }
    [[nodiscard]] bool is_weighted() const { return !values_.empty(); }

    /// Calls `visit(entry, ends, value)` for each entry of these rows, once it is checked.
    template <class Visit>
    void for_each(std::size_t begin, std::size_t end, const Visit& visit) const {
        for (auto row = static_cast<index_type>(begin); row < end; ++row) {
            for (auto entry = offsets_[row]; entry < offsets_[row + 1]; ++entry) {
                const edge_ends ends{row, columns_[entry]};
                const double value = is_weighted() ? values_[entry] : 1;
                if (ends.target >= row_count() || value < 0 || !std::isfinite(value)) {
                    refuse(ends, value);
                }
                visit(entry, ends, value);
            }
        }
    }

private:
    [[noreturn]] void refuse(edge_ends ends, double value) const {
        if (ends.target >= row_count()) {
            throw input_error(fmt::format("a square matrix of {} rows has no column {}",
                                          row_count(), ends.target));
        }
        throw input_error(
            fmt::format("the matrix has {} at ({}, {}); weights must be finite, and zero or more",
                        value, ends.source, ends.target));
    }

    std::span<const std::uint64_t> offsets_;
    std::span<const index_type> columns_;
    std::span<const Value> values_;
};

struct copied_matrix {
    detail::graph_rows rows;
    bool is_symmetric = false;
    bool has_loop_or_zero = false;
};

template <class Entries>
copied_matrix copy_matrix(const Entries& entries, const run_limits& limits) {
    detail::graph_rows rows{{entries.offsets().begin(), entries.offsets().end()},
                            detail::buffer<index_type>(entries.size()),
                            detail::buffer<double>(entries.is_weighted() ? entries.size() : 0)};
    const detail::workers pool(detail::is_worth_threads(entries.size()) ? limits.threads : 1,
                               limits.stop);
    // Each task fills whole huge pages, or the threads would wait for each other's page faults.
    const std::size_t grain = 1 + (1U << 19U) * entries.row_count() / (entries.size() + 1);
    std::vector<detail::symmetry_check> checks(entries.row_count() / grain + 1);
    std::atomic<bool> has_loop_or_zero = false;
    pool.for_each_range(
        entries.row_count(), grain, [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
            detail::symmetry_check check;
            bool found = false;
            entries.for_each(begin, end, [&](std::uint64_t entry, edge_ends ends, double value) {
                rows.targets[entry] = ends.target;
                if (entries.is_weighted()) rows.weights[entry] = value;
                check.add(ends.source, ends.target, value);
                found = found || ends.source == ends.target || value == 0;
            });
            checks[begin / grain] = check;
            if (found) has_loop_or_zero = true;
        });
    detail::symmetry_check whole;
    for (const detail::symmetry_check& part : checks) whole.add(part);
    return {std::move(rows), whole.holds(), has_loop_or_zero};
}

/// The graph with an edge for each entry that is `wanted`.
template <class Entries, class Wanted>
compact_graph graph_of_entries(const Entries& entries, const Wanted& wanted, bool directed,
                               const run_limits& limits) {
    detail::buffer<edge_ends> edges;
    detail::buffer<double> weights;
    edges.reserve(entries.size());
    weights.reserve(entries.is_weighted() ? entries.size() : 0);
    entries.for_each(0, entries.row_count(), [&](std::uint64_t, edge_ends ends, double value) {
        if (!wanted(ends)) return;
        edges.push_back(ends);
        if (entries.is_weighted()) weights.push_back(value);
    });
    const std::size_t count = entries.row_count();
    return directed ? compact_graph::directed(count, edges, weights, repeats::sum, limits)
                    : compact_graph(count, edges, weights, repeats::sum, limits);
}

/// Throws, with the first pair that shows it, if the triangles differ by more than rounding.
void check_triangles_alike(const compact_graph& lower, const compact_graph& upper) {
    const std::array<const compact_graph*, 2> triangles{&upper, &lower};
    std::vector<std::array<double, 2>> pairs(lower.vertex_count());
    for (index_type row = 0; row < pairs.size(); ++row) {
        const auto for_each_arc = [&](const auto& visit) {
            for (std::size_t side = 0; side < 2; ++side) {
                const compact_graph& graph = *triangles[side];
                for (auto arc = graph.offsets()[row]; arc < graph.offsets()[row + 1]; ++arc) {
                    visit(side, graph.targets()[arc],
                          graph.weights().empty() ? 1.0 : graph.weights()[arc]);
                }
            }
        };
        for_each_arc([&](std::size_t side, index_type column, double weight) {
            pairs[column][side] = weight;
        });
        for_each_arc([&](std::size_t /*side*/, index_type column, double /*weight*/) {
            const auto [above, below] = std::exchange(pairs[column], {});
            if (std::abs(above - below) <= 1e-6 * std::max(above, below)) return;
            throw input_error(
                message(fmt::format("the matrix is not symmetric: it has {0} at ({2}, {3}), but "
                                    "{1} at ({3}, {2}); add its transpose to it, or give ",
                                    above, below, row, column)) +
                setting{"directed", "true"});
        });
    }
}

template <class Entries>
compact_graph undirected_graph_of(const Entries& entries, const run_limits& limits) {
    copied_matrix copy = copy_matrix(entries, limits);
    if (copy.is_symmetric && !copy.has_loop_or_zero) {
        compact_graph graph = detail::graph_from_rows(std::move(copy.rows), limits);
        // Repeats might have been added in another order at the edge's other end.
        if (graph.targets().size() == entries.size()) return graph;
    }
    copy.rows = {};
    const auto is_lower = [](edge_ends ends) { return ends.source >= ends.target; };
    compact_graph lower = graph_of_entries(entries, is_lower, false, limits);
    if (!copy.is_symmetric) {
        check_triangles_alike(lower,
                              graph_of_entries(entries, std::not_fn(is_lower), false, limits));
    }
    return lower;
}

}  // namespace

compact_graph graph_from_matrix(const sparse_matrix& matrix, bool directed,
                                const run_limits& limits) {
    if (matrix.offsets.size() > max_id_count) {
        throw limit_error(
            fmt::format("the matrix has more rows than the limit of {}", max_id_count));
    }
    const auto build = [&]<class Value>(std::span<const Value> values) {
        const matrix_entries<Value> entries(matrix, values);
        if (!directed) return undirected_graph_of(entries, limits);
        return graph_of_entries(
            entries, [](edge_ends) { return true; }, true, limits);
    };
    return std::visit(build, matrix.values);
}

}  // namespace circlet

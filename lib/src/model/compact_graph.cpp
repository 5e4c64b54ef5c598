// Rows are built by a stable counting sort, so each row lists its neighbours in the order of the
// edges. That order, and so every sum of repeated weights, is the same for any number of threads.
//
// A directed graph first gets two rows for each vertex, of its arcs out and its arcs in. Once
// repeats are merged within each, the two are joined.

#include <circlet/compact_graph.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>
#include <circlet/name_table.hpp>

#include "support/prefetch.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace {

using detail::buffer;
using detail::graph_rows;
using detail::workers;

constexpr std::size_t arcs_per_task = 32768;

struct edge_list {
    std::size_t vertex_count;
    std::span<const edge_ends> ends;
    std::span<const double> weights;
    /// 2 for a directed graph.
    std::size_t rows_each = 1;

    [[nodiscard]] std::size_t row_count() const { return rows_each * vertex_count; }
    [[nodiscard]] std::size_t out_row(std::size_t vertex) const { return rows_each * vertex; }
    [[nodiscard]] std::size_t in_row(std::size_t vertex) const { return out_row(vertex + 1) - 1; }

    [[nodiscard]] double weight(std::size_t edge) const {
        return weights.empty() ? 1.0 : weights[edge];
    }

    [[nodiscard]] bool is_valid(std::size_t edge) const {
        return std::max(ends[edge].source, ends[edge].target) < vertex_count && weight(edge) >= 0 &&
               std::isfinite(weight(edge));
    }

    [[noreturn]] void refuse(std::size_t edge) const {
        const auto name =
            fmt::format("edge {} ({}-{})", edge, ends[edge].source, ends[edge].target);
        if (std::max(ends[edge].source, ends[edge].target) >= vertex_count) {
            throw input_error(
                fmt::format("{} leaves the graph of {} vertices", name, vertex_count));
        }
        throw input_error(fmt::format("{} has weight {}; weights must be finite, and zero or more",
                                      name, weight(edge)));
    }
};

/// A stretch of the edges, which one thread counts and then deals into the rows.
struct share {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// For each row, first its arcs in this share, and then where the next of them goes.
    buffer<std::uint64_t> cursors;
    std::vector<std::size_t> loops;
    bool valid = true;

    /// Stops at an invalid edge, and leaves `end` there.
    void count(const edge_list edges) {
        cursors.resize(edges.row_count());
        std::ranges::fill(cursors, 0);
        for (std::size_t edge = begin, last = end; edge < last; ++edge) {
            if (!edges.is_valid(edge)) {
                valid = false;
                end = edge;
                return;
            }
            if (edges.weight(edge) == 0) continue;
            const edge_ends ends = edges.ends[edge];
            if (ends.source == ends.target) {
                loops.push_back(edge);
            } else {
                ++cursors[edges.out_row(ends.source)];
                ++cursors[edges.in_row(ends.target)];
            }
        }
    }

    void deal(const edge_list edges, graph_rows& dealt) {
        // Writes that miss the cache wait for each other, and prefetches do not.
        constexpr std::size_t edges_ahead = 16;
        const auto expect = [&](std::uint64_t arc) {
            detail::prefetch(dealt.targets.data() + arc);
            if (!edges.weights.empty()) detail::prefetch(dealt.weights.data() + arc);
        };
        for (std::size_t edge = begin, last = end; edge < last; ++edge) {
            if (edge + edges_ahead < last) {
                expect(cursors[edges.out_row(edges.ends[edge + edges_ahead].source)]);
                expect(cursors[edges.in_row(edges.ends[edge + edges_ahead].target)]);
            }
            const edge_ends ends = edges.ends[edge];
            if (ends.source == ends.target || edges.weight(edge) == 0) continue;
            const std::uint64_t forward = cursors[edges.out_row(ends.source)]++;
            const std::uint64_t backward = cursors[edges.in_row(ends.target)]++;
            dealt.targets[forward] = ends.target;
            dealt.targets[backward] = ends.source;
            if (edges.weights.empty()) continue;
            dealt.weights[forward] = dealt.weights[backward] = edges.weights[edge];
        }
    }
};

std::vector<share> count_arcs(const edge_list& edges, const workers& pool) {
    // A share has a cursor for every row, so it must have edges enough to pay for them.
    const std::size_t size = edges.ends.size();
    const std::size_t worthwhile = size / std::max(arcs_per_task, edges.row_count() / 2);
    std::vector<share> shares(std::clamp<std::size_t>(worthwhile, 1, pool.count()));
    pool.for_each(shares.size(), [&](std::size_t task, unsigned /*worker*/) {
        shares[task].begin = size * task / shares.size();
        shares[task].end = size * (task + 1) / shares.size();
        shares[task].count(edges);
    });
    for (const share& each : shares) {
        if (!each.valid) edges.refuse(each.end);
    }
    return shares;
}

graph_rows deal_arcs(const edge_list& edges, std::vector<share> shares, const workers& pool) {
    graph_rows dealt;
    dealt.offsets.resize(edges.row_count() + 1);
    const auto length_of = [&](std::size_t row) {
        std::uint64_t length = 0;
        for (const share& each : shares) length += each.cursors[row];
        return length;
    };
    const std::uint64_t arcs =
        pool.scan(edges.row_count(), length_of, [&](std::size_t row, std::uint64_t start) {
            dealt.offsets[row] = start;
            for (share& each : shares) start += std::exchange(each.cursors[row], start);
        });
    dealt.offsets.back() = arcs;
    dealt.targets.resize(arcs);
    dealt.weights.resize(edges.weights.empty() ? 0 : arcs);
    pool.for_each(shares.size(),
                  [&](std::size_t task, unsigned /*worker*/) { shares[task].deal(edges, dealt); });
    return dealt;
}

/// Calls `body(vertex, marks)` for each row, where `marks` is the thread's own index by vertex.
template <class Body>
void for_each_row(const graph_rows& graph, const workers& pool, const Body& body) {
    const std::size_t vertex_count = graph.offsets.size() - 1;
    const std::size_t grain = 1 + arcs_per_task * vertex_count / (graph.targets.size() + 1);
    detail::per_worker<buffer<index_type>> all_marks(pool);
    pool.for_each_range(
        vertex_count, grain, [&](std::size_t begin, std::size_t end, unsigned worker) {
            const std::span<index_type> marks =
                all_marks.get(worker, [&] { return buffer<index_type>(vertex_count, no_index); });
            for (std::size_t vertex = begin; vertex < end; ++vertex) {
                body(static_cast<index_type>(vertex), marks);
            }
        });
}

/// The offsets of the rows once each holds a neighbour only once.
buffer<std::uint64_t> distinct_offsets(const graph_rows& listed, const workers& pool) {
    buffer<std::uint64_t> offsets(listed.offsets.size());
    offsets[0] = 0;
    for_each_row(listed, pool, [&](index_type vertex, std::span<index_type> last_row) {
        std::uint64_t distinct = 0;
        for (auto arc = listed.offsets[vertex]; arc < listed.offsets[vertex + 1]; ++arc) {
            distinct += std::exchange(last_row[listed.targets[arc]], vertex) != vertex ? 1 : 0;
        }
        offsets[vertex + 1] = distinct;
    });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    return offsets;
}

/// Copies the row of `vertex` if it has no repeat, as most have not, and tells whether it did.
bool copy_if_distinct(index_type vertex, const graph_rows& listed, graph_rows& merged) {
    const std::uint64_t from = listed.offsets[vertex];
    const std::uint64_t to = merged.offsets[vertex];
    const std::uint64_t length = merged.offsets[vertex + 1] - to;
    if (from + length != listed.offsets[vertex + 1]) return false;
    std::copy_n(listed.targets.data() + from, length, merged.targets.data() + to);
    if (!listed.weights.empty()) {
        std::copy_n(listed.weights.data() + from, length, merged.weights.data() + to);
    } else if (!merged.weights.empty()) {
        std::fill_n(merged.weights.data() + to, length, 1.0);
    }
    return true;
}

/// Without a branch, since whether a neighbour is new cannot be predicted.
void keep_first_arcs(const graph_rows& listed, graph_rows& merged, const workers& pool) {
    for_each_row(listed, pool, [&](index_type vertex, std::span<index_type> last_row) {
        if (copy_if_distinct(vertex, listed, merged)) return;
        const index_type* next = listed.targets.data() + listed.offsets[vertex];
        const std::uint64_t end = merged.offsets[vertex + 1];
        for (auto arc = merged.offsets[vertex]; arc < end; ++next) {
            merged.targets[arc] = *next;
            arc += std::exchange(last_row[*next], vertex) != vertex ? 1 : 0;
        }
    });
}

void merge_weights(const graph_rows& listed, graph_rows& merged, repeats repeated,
                   const workers& pool) {
    merged.weights.resize(merged.targets.size());
    for_each_row(listed, pool, [&](index_type vertex, std::span<index_type> places) {
        if (copy_if_distinct(vertex, listed, merged)) return;
        const std::uint64_t start = merged.offsets[vertex];
        index_type size = 0;
        for (auto arc = listed.offsets[vertex]; arc < listed.offsets[vertex + 1]; ++arc) {
            const index_type target = listed.targets[arc];
            const double weight = listed.weights.empty() ? 1.0 : listed.weights[arc];
            if (places[target] == no_index) {
                places[target] = size;
                merged.weights[start + size] = weight;
                merged.targets[start + size++] = target;
            } else if (repeated == repeats::sum) {
                merged.weights[start + places[target]] += weight;
            }
        }
        for (auto arc = start; arc < start + size; ++arc) {
            places[merged.targets[arc]] = no_index;
            if (!std::isfinite(merged.weights[arc]))
                throw input_error(
                    "the weights of a repeated edge add up to infinity; scale them down");
        }
    });
}

graph_rows merge_repeats(graph_rows listed, repeats repeated, const workers& pool) {
    graph_rows merged{distinct_offsets(listed, pool), {}, {}};
    if (merged.offsets.back() == listed.targets.size()) return listed;

    merged.targets.resize(merged.offsets.back());
    if (listed.weights.empty() && repeated == repeats::once) {
        keep_first_arcs(listed, merged, pool);
    } else {
        merge_weights(listed, merged, repeated, pool);
    }
    return merged;
}

buffer<double> sum_loops(const edge_list& edges, std::span<const share> shares, repeats repeated) {
    buffer<double> loops;
    for (const share& each : shares) {
        for (const std::size_t edge : each.loops) {
            loops.resize(edges.vertex_count, 0.0);
            double& loop = loops[edges.ends[edge].source];
            if (loop == 0 || repeated == repeats::sum) loop += edges.weight(edge);
            if (!std::isfinite(loop)) {
                throw input_error("the weights of a loop add up to infinity; scale them down");
            }
        }
    }
    return loops;
}

bool all_one(std::span<const double> weights) {
    return std::ranges::all_of(weights, [](double weight) { return weight == 1; });
}

workers pool_for(std::size_t arc_count, std::size_t vertex_count, const run_limits& limits) {
    if (!detail::is_worth_threads(arc_count)) return workers(1, limits.stop);
    // Each thread has a mark for every vertex, and together they may take as much as the arcs do.
    const std::size_t most = std::max<std::size_t>(arc_count / (vertex_count + 1), 4);
    const std::size_t threads = std::min<std::size_t>(workers(limits).count(), most);
    return workers(static_cast<unsigned>(threads), limits.stop);
}

struct rows_and_loops {
    graph_rows rows;
    buffer<double> loops;
};

rows_and_loops build_rows(edge_list edges, repeats repeated, const workers& pool) {
    if (edges.vertex_count > max_id_count) {
        throw limit_error(fmt::format("the graph has {} vertices; the limit is {}",
                                      edges.vertex_count, max_id_count));
    }
    if (!edges.weights.empty() && edges.weights.size() != edges.ends.size()) {
        throw input_error(fmt::format("there are {} edges but {} weights", edges.ends.size(),
                                      edges.weights.size()));
    }
    if (all_one(edges.weights)) edges.weights = {};
    std::vector<share> shares = count_arcs(edges, pool);
    buffer<double> loops = sum_loops(edges, shares, repeated);
    return {merge_repeats(deal_arcs(edges, std::move(shares), pool), repeated, pool),
            std::move(loops)};
}

/// From two rows for each vertex.
buffer<double> imbalances_of(const graph_rows& rows) {
    const auto weight_of = [&](std::size_t row) {
        const std::uint64_t length = rows.offsets[row + 1] - rows.offsets[row];
        if (rows.weights.empty()) return static_cast<double>(length);
        const double* const first = rows.weights.data() + rows.offsets[row];
        return std::accumulate(first, first + length, 0.0);
    };
    buffer<double> imbalances(rows.offsets.size() / 2);
    for (std::size_t vertex = 0; vertex < imbalances.size(); ++vertex) {
        imbalances[vertex] = weight_of(2 * vertex) - weight_of(2 * vertex + 1);
    }
    return imbalances;
}

/// From two rows for each vertex.
graph_rows out_rows_of(const graph_rows& rows) {
    graph_rows out{buffer<std::uint64_t>(rows.offsets.size() / 2 + 1),
                   buffer<index_type>(rows.targets.size() / 2),
                   buffer<double>(rows.weights.size() / 2)};
    out.offsets[0] = 0;
    for (std::size_t vertex = 0; vertex + 1 < out.offsets.size(); ++vertex) {
        const std::uint64_t from = rows.offsets[2 * vertex];
        const std::uint64_t length = rows.offsets[2 * vertex + 1] - from;
        const std::uint64_t to = out.offsets[vertex];
        out.offsets[vertex + 1] = to + length;
        std::copy_n(rows.targets.data() + from, length, out.targets.data() + to);
        if (rows.weights.empty()) continue;
        std::copy_n(rows.weights.data() + from, length, out.weights.data() + to);
    }
    return out;
}

/// Makes one row of each vertex's two.
graph_rows join_rows(graph_rows rows, const workers& pool) {
    buffer<std::uint64_t> offsets(rows.offsets.size() / 2 + 1);
    for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
        offsets[vertex] = rows.offsets[2 * vertex];
    }
    rows.offsets = std::move(offsets);
    return merge_repeats(std::move(rows), repeats::sum, pool);
}

}  // namespace

struct compact_graph::storage {
    graph_rows rows;
    buffer<double> loops{};
    buffer<double> imbalances{};
    /// It has no offsets unless the graph is directed.
    graph_rows out_rows{};
};

compact_graph::compact_graph(std::size_t vertex_count, std::span<const edge_ends> edges,
                             std::span<const double> weights, repeats repeated,
                             const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    auto [rows, loops] = build_rows({vertex_count, edges, weights}, repeated,
                                    pool_for(2 * edges.size(), vertex_count, limits));
    take({std::move(rows), std::move(loops)});
}

compact_graph detail::graph_from_rows(graph_rows listed, const run_limits& limits) {
    const workers pool = pool_for(listed.targets.size(), listed.offsets.size(), limits);
    compact_graph graph;
    graph.take({merge_repeats(std::move(listed), repeats::sum, pool)});
    return graph;
}

compact_graph compact_graph::directed(std::size_t vertex_count, std::span<const edge_ends> arcs,
                                      std::span<const double> weights, repeats repeated,
                                      const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    const workers pool = pool_for(2 * arcs.size(), vertex_count, limits);
    auto [rows, loops] = build_rows({vertex_count, arcs, weights, 2}, repeated, pool);
    storage parts{{}, std::move(loops), imbalances_of(rows), out_rows_of(rows)};
    parts.rows = join_rows(std::move(rows), pool);
    compact_graph graph;
    graph.take(std::move(parts));
    return graph;
}

bool compact_graph::is_two_mode() const noexcept {
    if (!is_directed() || !loops_.empty()) return false;
    return std::ranges::all_of(out_rows_->targets, [&](index_type target) {
        return out_rows_->offsets[target] == out_rows_->offsets[target + 1];
    });
}

std::size_t compact_graph::arc_count() const noexcept {
    return is_directed() ? edge_count_ - targets_.size() / 2 + out_rows_->targets.size()
                         : edge_count_;
}

void compact_graph::take(storage parts) {
    if (all_one(parts.rows.weights)) parts.rows.weights = buffer<double>();
    storage_ = std::make_shared<storage>(std::move(parts));
    offsets_ = storage_->rows.offsets;
    targets_ = storage_->rows.targets;
    weights_ = storage_->rows.weights;
    loops_ = storage_->loops;
    imbalances_ = storage_->imbalances;
    out_rows_ = storage_->out_rows.offsets.empty() ? nullptr : &storage_->out_rows;
    edge_count_ = targets_.size() / 2 + loops_.size() -
                  static_cast<std::size_t>(std::ranges::count(loops_, 0.0));
}

}  // namespace circlet

// Rows are built by a stable counting sort, so each row lists its neighbours in the order of the
// edges. That order, and so every sum of repeated weights, is the same for any number of threads.

#include <circlet/compact_graph.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/name_table.hpp>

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
    /// For each vertex, first its arcs in this share, and then where the next of them goes.
    buffer<std::uint64_t> cursors;
    std::vector<std::size_t> loops;
    bool valid = true;

    /// Stops at an invalid edge, and leaves `end` there.
    void count(const edge_list& edges) {
        cursors.assign(edges.vertex_count, 0);
        for (std::size_t edge = begin; edge < end; ++edge) {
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
                ++cursors[ends.source];
                ++cursors[ends.target];
            }
        }
    }

    void deal(const edge_list edges, graph_rows& dealt) {
        for (std::size_t edge = begin; edge < end; ++edge) {
            const edge_ends ends = edges.ends[edge];
            if (ends.source == ends.target || edges.weight(edge) == 0) continue;
            const std::uint64_t forward = cursors[ends.source]++;
            const std::uint64_t backward = cursors[ends.target]++;
            dealt.targets[forward] = ends.target;
            dealt.targets[backward] = ends.source;
            if (edges.weights.empty()) continue;
            dealt.weights[forward] = dealt.weights[backward] = edges.weights[edge];
        }
    }
};

std::vector<share> count_arcs(const edge_list& edges, const workers& pool) {
    // A share has a cursor for every vertex, so it must have edges enough to pay for them.
    const std::size_t size = edges.ends.size();
    const std::size_t worthwhile = size / std::max(arcs_per_task, edges.vertex_count / 2);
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
    dealt.offsets.resize(edges.vertex_count + 1);
    std::uint64_t arcs = 0;
    for (std::size_t vertex = 0; vertex < edges.vertex_count; ++vertex) {
        dealt.offsets[vertex] = arcs;
        for (share& each : shares) arcs += std::exchange(each.cursors[vertex], arcs);
    }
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

/// Without a branch, since whether a neighbour is new cannot be predicted.
void keep_first_arcs(const graph_rows& listed, graph_rows& merged, const workers& pool) {
    for_each_row(listed, pool, [&](index_type vertex, std::span<index_type> last_row) {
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
        for (auto arc = start; arc < start + size; ++arc) places[merged.targets[arc]] = no_index;
    });
    if (!std::ranges::all_of(merged.weights, [](double sum) { return std::isfinite(sum); })) {
        throw input_error("the weights of a repeated edge add up to infinity; scale them down");
    }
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

}  // namespace

compact_graph::compact_graph(std::size_t vertex_count, std::span<const edge_ends> edges,
                             std::span<const double> weights, repeats repeated, unsigned threads) {
    if (vertex_count > max_id_count) {
        throw limit_error(
            fmt::format("the graph has {} vertices; the limit is {}", vertex_count, max_id_count));
    }
    if (!weights.empty() && weights.size() != edges.size()) {
        throw input_error(
            fmt::format("there are {} edges but {} weights", edges.size(), weights.size()));
    }
    const workers pool(detail::is_worth_threads(2 * edges.size()) ? threads : 1);
    const edge_list list{vertex_count, edges, all_one(weights) ? weights.first(0) : weights};
    std::vector<share> shares = count_arcs(list, pool);
    buffer<double> loops = sum_loops(list, shares, repeated);
    take(merge_repeats(deal_arcs(list, std::move(shares), pool), repeated, pool), std::move(loops));
}

compact_graph::compact_graph(graph_rows listed, unsigned threads) {
    const workers pool(detail::is_worth_threads(listed.targets.size()) ? threads : 1);
    take(merge_repeats(std::move(listed), repeats::sum, pool));
}

struct compact_graph::storage {
    graph_rows rows;
    buffer<double> loops;
};

void compact_graph::take(graph_rows merged, buffer<double> loops) {
    if (all_one(merged.weights)) merged.weights = buffer<double>();
    storage_ = std::make_shared<storage>(storage{std::move(merged), std::move(loops)});
    offsets_ = storage_->rows.offsets;
    targets_ = storage_->rows.targets;
    weights_ = storage_->rows.weights;
    loops_ = storage_->loops;
    edge_count_ = targets_.size() / 2 + loops_.size() -
                  static_cast<std::size_t>(std::ranges::count(loops_, 0.0));
}

}  // namespace circlet

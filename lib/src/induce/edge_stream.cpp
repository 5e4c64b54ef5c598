// A network's edges, member by member. Blocks of members are worked out in parallel, a round of
// them at a time, and handed over in order.

#include <circlet/edge_stream.hpp>

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include <circlet/memory_limit.hpp>

#include "model/each_class.hpp"
#include "model/row_source.hpp"
#include "support/communicator.hpp"
#include "support/memory.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace {

using edge_list = detail::buffer<weighted_edge>;

constexpr std::uint64_t block_work = 1U << 16U;

std::uint32_t count_member_ends(const detail::row_source& rows, detail::row_reader& reader,
                                index_type twin_class) {
    const detail::twin_classes& classes = rows.classes();
    std::uint32_t degree = rows.loop_weight(twin_class) > 0 ? 2 : 0;
    if (rows.weight_within(twin_class) > 0) degree += classes.size_of(twin_class) - 1;
    for (const index_type target : reader.read(twin_class).targets) {
        degree += classes.size_of(target);
    }
    return degree;
}

/// Lists a member's edges to itself and to later members, in order.
class edge_lister {
public:
    explicit edge_lister(const detail::row_source& rows)
        : rows_(rows),
          reader_(rows.reader()),
          weights_(rows.classes().count()),
          marks_(weights_.size() / word_bits + 1, 0) {}

    void append(index_type source, edge_list& edges) {
        if (const double loop = rows_.loop_weight(source); loop > 0) {
            edges.push_back({source, source, loop});
        }
        const detail::class_row row = reader_->read(source);
        const std::size_t start = edges.size();
        edges.resize(start + row.size());
        std::size_t end = start;
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            edges[end] = {source, row.targets[arc], row.weight(arc)};
            end += row.targets[arc] > source ? 1 : 0;
        }
        edges.resize(end);
        sort(std::span(edges).subspan(start));
    }

private:
    static constexpr index_type word_bits = 64;

    /// Where there are enough edges to pay for reading it, a bit set does the sorting.
    void sort(std::span<weighted_edge> edges) {
        if (edges.size() * 16 < marks_.size()) {
            std::sort(edges.begin(), edges.end(),
                      [](const auto& one, const auto& other) { return one.target < other.target; });
            return;
        }
        for (const weighted_edge& edge : edges) {
            marks_[edge.target / word_bits] |= std::uint64_t{1} << (edge.target % word_bits);
            weights_[edge.target] = edge.weight;
        }
        auto next = edges.begin();
        for (index_type word = 0; next != edges.end(); ++word) {
            for (auto bits = std::exchange(marks_[word], 0); bits != 0; bits &= bits - 1, ++next) {
                next->target = word * word_bits + static_cast<index_type>(std::countr_zero(bits));
                next->weight = weights_[next->target];
            }
        }
    }

    const detail::row_source& rows_;
    std::unique_ptr<detail::row_reader> reader_;
    detail::buffer<double> weights_;
    std::vector<std::uint64_t> marks_;
};

void stream_arcs(const compact_graph& graph,
                 detail::function_ref<void(std::span<const weighted_edge>)> receive) {
    edge_list batch;
    const auto hand_over = [&] {
        std::sort(batch.begin(), batch.end(), [](const auto& one, const auto& other) {
            return std::pair(one.source, one.target) < std::pair(other.source, other.target);
        });
        if (!batch.empty()) receive(batch);
        batch.clear();
    };
    graph.for_each_edge([&](edge_ends arc, double weight) {
        if (batch.size() >= block_work && batch.back().source != arc.source) hand_over();
        batch.push_back({arc.source, arc.target, weight});
    });
    hand_over();
}

}  // namespace

std::vector<std::uint32_t> count_degrees(const network& graph, const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    const detail::row_source& rows = graph.rows();
    const detail::twin_classes& classes = rows.classes();
    const auto by_class = detail::value_by_class<std::uint32_t>(
        graph, detail::workers(limits), [&] { return rows.reader(); },
        [&](index_type twin_class, const std::unique_ptr<detail::row_reader>& reader) {
            return count_member_ends(rows, *reader, twin_class);
        });
    std::vector<std::uint32_t> degrees(classes.member_count());
    for (index_type member = 0; member < degrees.size(); ++member) {
        degrees[member] = by_class[classes.class_of(member)];
    }
    return degrees;
}

std::uint64_t count_edges(const network& graph, const run_limits& limits) {
    const std::vector<std::uint32_t> degrees = count_degrees(graph, limits);
    return std::accumulate(degrees.begin(), degrees.end(), std::uint64_t{0}) / 2;
}

void stream_edges(const network& graph,
                  const std::function<void(std::span<const weighted_edge>)>& receive,
                  const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    if (graph.is_directed()) return stream_arcs(*graph.rows().stored(), receive);
    const auto rows = split_rows(graph.shared_rows(), detail::twin_classes(graph.member_count()));
    const detail::blocks cuts(
        graph.member_count(), [&](index_type member) { return rows->work(member); },
        detail::lone_worker(), block_work);
    const std::size_t block_count = cuts.count();
    const detail::workers pool(limits);
    detail::per_worker<edge_lister> listers(pool);
    std::vector<edge_list> blocks;
    const std::size_t blocks_per_round = detail::batch_size(32, block_work * sizeof(weighted_edge));

    for (std::size_t first = 0; first < block_count; first += blocks_per_round) {
        blocks.resize(std::min(blocks_per_round, block_count - first));
        pool.for_each(blocks.size(), [&](std::size_t slot, unsigned worker) {
            const std::size_t block = first + slot;
            // Neighbouring slots share a cache line, so the list grows elsewhere.
            edge_list edges = std::move(blocks[slot]);
            edges.clear();
            if (graph.communicator().owns(block)) {
                edge_lister& lister = listers.get(worker, [&] { return edge_lister(*rows); });
                for (index_type member = cuts.begin(block); member < cuts.end(block); ++member) {
                    lister.append(member, edges);
                }
            }
            blocks[slot] = std::move(edges);
        });
        for (edge_list& edges : blocks) {
            graph.communicator().share(edges);
            if (!edges.empty()) receive(edges);
        }
    }
}

}  // namespace circlet

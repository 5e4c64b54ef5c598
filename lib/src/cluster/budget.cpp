#include "cluster/budget.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "induce/circle_graph.hpp"
#include "model/each_class.hpp"
#include "model/row_source.hpp"
#include "support/communicator.hpp"
#include "support/memory.hpp"
#include "support/workers.hpp"

namespace circlet::detail {
namespace {

// Labels and results; bounds, volumes, groups and margins on every level, and the log of moves; a
// thread's community state, counters and row buffers; its stack and heap.
constexpr std::size_t bytes_per_member = 24;
constexpr std::size_t bytes_per_node = 128;
constexpr std::size_t thread_bytes_per_node = 64;
constexpr std::size_t bytes_per_thread = mebibyte;
// The part of `bytes_per_node` that is for the levels above.
constexpr std::size_t bytes_per_coarse_node = 80;
// For whatever the figures above miss.
constexpr std::size_t slack_bytes = 4 * mebibyte;
// Without room for even the smallest levels, each sweep of theirs would cost as much as the first.
constexpr std::size_t least_row_bytes = mebibyte;

constexpr std::size_t few_threads = 4;

// Asking the system what is free takes longer than clustering a small graph does.
constexpr std::size_t always_free = 64 * mebibyte;
constexpr std::size_t small_node_count = 1U << 16U;
constexpr std::size_t small_arc_count = 1U << 20U;

std::size_t allowance(const network& graph, std::size_t node_count, std::size_t max_memory) {
    if (max_memory != 0 || memory_limit::current() != 0) return spare_memory(max_memory);
    const compact_graph* const stored = graph.rows().stored();
    const std::size_t arc_bound = stored ? stored->targets().size() : node_count * node_count;
    if (graph.member_count() <= small_node_count && arc_bound <= small_arc_count)
        return always_free;
    return spare_memory(0) / graph.communicator().ranks_on_machine();
}

/// Every thread holds the communities and replays each move, so on a sparse graph many threads do
/// no better than a dozen. These many together hold less than the graph and the search share.
std::size_t most_useful_threads(const row_source& rows, std::size_t shared_bytes,
                                std::size_t node_count) {
    // A label, an entry and a pressure, and some more for the levels above.
    constexpr std::size_t filled_bytes_per_node = 16;
    const circle_layers layers = rows.layers();
    const bool few_stored = layers.circles != nullptr &&
                            layers.circles->has_tallies(layers.theta) &&
                            row_work(rows) > quick_work;
    const std::uint64_t most_arcs_per_node = few_stored ? 32 : 1024;
    std::uint64_t arcs = 0;
    for (index_type node = 0; node < rows.classes().count(); ++node)
        arcs += std::min(rows.work(node), most_arcs_per_node);
    const std::size_t room = shared_bytes + arcs * sizeof(index_type);
    return std::max(room / (filled_bytes_per_node * node_count + 1), few_threads);
}

}  // namespace

budget plan_memory(const network& graph, const twin_classes& classes,
                   const cluster_options& options, std::size_t held_bytes) {
    const std::size_t shared =
        classes.member_count() * bytes_per_member + classes.count() * bytes_per_node;
    const std::size_t each = classes.count() * thread_bytes_per_node + bytes_per_thread;
    const std::size_t spare = allowance(graph, classes.count(), options.max_memory) + held_bytes;
    if (spare < shared + each) {
        throw_short_of_memory(fmt::format("clustering {} members", classes.member_count()),
                              shared + each - spare);
    }
    std::size_t threads =
        std::min<std::size_t>(workers(options.threads).count(), (spare - shared) / each);
    if (threads > few_threads)
        threads = std::min(threads, most_useful_threads(graph.rows(), shared, classes.count()));
    const std::size_t left = spare - shared - threads * each;
    return {static_cast<unsigned>(threads),
            std::max(left - std::min(left, slack_bytes + left / 8), least_row_bytes)};
}

std::size_t level_budget::admit_level(std::size_t node_count) {
    const std::size_t planned = std::min(node_count, planned_nodes_);
    planned_nodes_ -= planned;
    const std::size_t unplanned_bytes = (node_count - planned) * bytes_per_coarse_node;
    require_spare_memory("the next level of communities", unplanned_bytes, max_memory_);
    spend(unplanned_bytes);
    // A third is left for the levels above, where a stored row saves the most work.
    return row_bytes_ / 3 * 2;
}

}  // namespace circlet::detail

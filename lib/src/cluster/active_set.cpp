#include "cluster/active_set.hpp"

#include "cluster/null_term.hpp"

namespace circlet::detail {
namespace {

/// A hub's row takes this many times the mean work.
constexpr std::uint64_t hub_factor = 8;

buffer<std::uint8_t> zeros(std::size_t size) {
    buffer<std::uint8_t> counts(size);
    std::ranges::fill(counts, 0);
    return counts;
}

}  // namespace

void active_set::activate_all(const level_graph& graph) {
    graph_ = &graph;
    slack_.resize(graph.node_count());
    std::ranges::fill(slack_, 0);
}

void active_set::deactivate_hubs() {
    const level_rows& rows = *graph_->rows;
    const std::uint64_t longest = hub_factor * rows.cuts().total_work() / (slack_.size() + 1);
    pool_.for_each_index(slack_.size(), [&](std::size_t node) {
        slack_[node] = rows.length(static_cast<index_type>(node)) > longest ? 1 : 0;
    });
}

void active_set::deactivate_by_margin(std::size_t block, std::span<const margin> margins,
                                      const community_state& state, double null_factor) {
    const level_graph& graph = *graph_;
    const bool directed = graph.is_directed();
    std::uint8_t* const slack = slack_.data();
    const index_type end = graph_->rows->cuts().end(block);
    for (index_type node = graph_->rows->cuts().begin(block); node < end; ++node) {
        const double expected = directed
                                    ? null_term<true>(graph, state, node, null_factor).staying()
                                    : null_term<false>(graph, state, node, null_factor).staying();
        slack[node] = slack_for((margins[node].excess - expected) / margins[node].typical_weight);
    }
}

std::span<index_type> active_set::nodes_of(std::size_t block, unsigned worker) {
    worker_notes& own = workers_[worker];
    if (own.pressure.size() < slack_.size()) own.pressure = zeros(slack_.size());

    const index_type begin = graph_->rows->cuts().begin(block);
    const index_type end = graph_->rows->cuts().end(block);
    own.active.resize(end - begin);
    index_type* const active = own.active.data();
    const std::uint8_t* const slack = slack_.data();
    std::size_t count = 0;
    for (index_type node = begin; node < end; ++node) {
        active[count] = node;
        count += slack[node] == 0 ? 1 : 0;
    }
    return {active, count};
}

void active_set::finish_sweep() {
    const std::size_t size = slack_.size();
    if (workers_[0].pressure.size() < size) workers_[0].pressure = zeros(size);
    const std::span total(workers_[0].pressure.data(), size);
    pool_.for_each_run(size, workers::indices_per_task, [&](std::size_t begin, std::size_t end) {
        for (worker_notes& other : std::span(workers_).subspan(1)) {
            if (other.pressure.size() < size) continue;
            add_counts(&other.pressure[begin], total.subspan(begin, end - begin));
            std::fill_n(&other.pressure[begin], end - begin, 0);
        }
    });
    graph_->rows->ranks().add_up(total);
    std::transform(slack_.begin(), slack_.end(), total.begin(), slack_.begin(),
                   [](std::uint8_t slack, std::uint8_t push) -> std::uint8_t {
                       return slack - std::min(slack, push);
                   });
    std::ranges::fill(total, 0);
}

}  // namespace circlet::detail

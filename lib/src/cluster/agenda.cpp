#include "cluster/agenda.hpp"

namespace circlet::detail {
namespace {

/// A hub's row takes this many times the mean work.
constexpr std::uint64_t hub_factor = 8;

void fill_with_zeros(buffer<std::uint8_t>& counts, std::size_t size) {
    counts.resize(size);
    std::ranges::fill(counts, 0);
}

}  // namespace

void agenda::start(const level_graph& graph) {
    graph_ = &graph;
    fill_with_zeros(slack_, graph.node_count());
    for (worker_notes& each : workers_) each.pressure.clear();
}

void agenda::put_off_hubs() {
    const level_rows& rows = *graph_->rows;
    for (index_type node = 0; node < slack_.size(); ++node) {
        slack_[node] =
            rows.length(node) * slack_.size() > hub_factor * rows.cuts().total_work() ? 1 : 0;
    }
}

void agenda::trust_holds(std::size_t block, std::span<const hold> holds, const ledger& books,
                         double penalty) {
    const double* const weights = graph_->weights.data();
    std::uint8_t* const slack = slack_.data();
    const index_type end = graph_->rows->cuts().end(block);
    for (index_type node = graph_->rows->cuts().begin(block); node < end; ++node) {
        const double lead = holds[node].lead - penalty * weights[node] * books.company(node);
        slack[node] = slack_for(lead / holds[node].typical_weight);
    }
}

std::span<index_type> agenda::due_nodes(std::size_t block, unsigned worker) {
    worker_notes& own = workers_[worker];
    if (own.pressure.empty()) fill_with_zeros(own.pressure, slack_.size());

    const index_type begin = graph_->rows->cuts().begin(block);
    const index_type end = graph_->rows->cuts().end(block);
    own.due.resize(end - begin);
    index_type* const due = own.due.data();
    const std::uint8_t* const slack = slack_.data();
    std::size_t count = 0;
    for (index_type node = begin; node < end; ++node) {
        due[count] = node;
        count += slack[node] == 0 ? 1 : 0;
    }
    return {due, count};
}

void agenda::spend_slack() {
    buffer<std::uint8_t>& total = workers_[0].pressure;
    if (total.empty()) fill_with_zeros(total, slack_.size());
    for (worker_notes& other : std::span(workers_).subspan(1)) {
        if (!other.pressure.empty()) add_counts(other.pressure.data(), total);
    }
    graph_->rows->ranks().add_up(total);
    std::transform(slack_.begin(), slack_.end(), total.begin(), slack_.begin(),
                   [](std::uint8_t slack, std::uint8_t push) -> std::uint8_t {
                       return slack - std::min(slack, push);
                   });
    for (worker_notes& each : workers_) each.pressure.clear();
}

}  // namespace circlet::detail

#include "cluster/mover.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cluster/knob.hpp"
#include "cluster/move_rules.hpp"

namespace circlet::detail {
namespace {

/// A gain must be clear of rounding, or two nodes that tie could swap for ever.
bool is_real(double gain, const proposal& wish) noexcept {
    return gain > 0x1p-40 * std::abs(static_cast<double>(wish.link_gain));
}

}  // namespace

mover::mover(const goal& target, const workers& pool, std::uint64_t seed)
    : goal_(target), pool_(pool), random_(seed), workers_(pool.count()) {}

void mover::start(const level_graph& graph, labels communities) {
    graph_ = &graph;
    start_ = std::move(communities);
    log_.clear();
    log_.reserve(2 * graph.node_count());
    active_.assign(graph.node_count(), 1);
    empty_search_ = 0;
    sweeps_ = 0;
    for (worker_state& each : workers_) each.rows.reset();
}

const labels& mover::communities() const noexcept {
    return log_.empty() ? start_ : workers_[0].books.communities();
}

sweep_outcome mover::improve() {
    if (goal_.max_size == no_index) return sweep(improving<no_size_limit>{});
    return sweep(improving<size_limit>{{*graph_, goal_.max_size}});
}

sweep_outcome mover::merge_within(const labels& parents) {
    return sweep(refining{parents});
}

sweep_outcome mover::merge_undersized() {
    return sweep(absorbing{{*graph_, goal_.max_size}, goal_.min_size});
}

template <class Rule>
sweep_outcome mover::sweep(const Rule& rule) {
    // A forced merge may lean on another, so none may be turned down at the commit.
    deal_blocks(!Rule::needs_gain);
    const std::size_t first_move = log_.size();
    double gain = 0.0;
    for (std::size_t round = 0; round * turns_ < schedule_.size(); ++round) {
        pool_.for_each(turns_, [&](std::size_t turn, unsigned worker) {
            propose(rule, static_cast<index_type>(turn), round, up_to_date(worker));
        });
        gain += commit(rule, collect_proposals());
    }
    if (Rule::repeats) choose_next_visits();
    ++sweeps_;
    return {std::span(log_).subspan(first_move), gain};
}

/// Turn `t` of every round gets a block whose number is `t` modulo the turns. Ranks own blocks by
/// number too, so each has a fair share of each round.
void mover::deal_blocks(bool one_at_a_time) {
    const std::size_t count = graph_->rows->cuts().count();
    const std::size_t wanted = std::max<std::size_t>(count / KNOB(ROUNDS, 16), KNOB(MINTURNS, 4));
    turns_ = one_at_a_time || count < KNOB(SERIAL, 16) ? 1 : std::bit_floor(wanted);
    const std::size_t rounds = (count + turns_ - 1) / turns_;
    proposals_.resize(std::max(turns_, proposals_.size()));

    schedule_.resize(rounds * turns_);
    std::vector<index_type> order(rounds);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t turn = 0; turn < turns_; ++turn) {
        if (sweeps_ == 0 || KNOB(REDEAL, 1)) random_.shuffle(std::span(order));
        for (std::size_t round = 0; round < rounds; ++round) {
            const std::size_t block = order[round] * turns_ + turn;
            schedule_[round * turns_ + turn] =
                block < count ? static_cast<index_type>(block) : no_index;
        }
    }
    order_seed_ = random_.next();
}

mover::worker_state& mover::up_to_date(unsigned worker) {
    worker_state& own = workers_[worker];
    if (!own.rows) {
        own.rows.emplace(*graph_->rows);
        own.books.reset(*graph_, start_);
        own.disturbed.assign(graph_->node_count(), 0);
        own.replayed = 0;
    }
    for (; own.replayed < log_.size(); ++own.replayed) {
        own.books.move(log_[own.replayed].node, log_[own.replayed].to);
    }
    return own;
}

std::span<const index_type> mover::visiting_order(index_type block, worker_state& own) const {
    const blocks& cuts = graph_->rows->cuts();
    own.visits.resize(cuts.end(block) - cuts.begin(block));
    std::size_t count = 0;
    for (index_type node = cuts.begin(block); node < cuts.end(block); ++node) {
        own.visits[count] = node;
        count += active_[node];
    }
    const std::span visits(own.visits.data(), count);
    if (turns_ == 1 || KNOB(SHUFFLE, 0)) random_stream(order_seed_ + block).shuffle(visits);
    return visits;
}

template <class Rule>
void mover::propose(const Rule& rule, index_type turn, std::size_t round, worker_state& own) {
    buffer<proposal>& wishes = proposals_[turn].wishes;
    wishes.clear();
    const index_type block = schedule_[round * turns_ + turn];
    if (block == no_index || !graph_->rows->ranks().owns(block)) return;

    ledger& books = own.books;
    for (const index_type node : visiting_order(block, own)) {
        if (graph_->is_fixed(node) || !rule.may_move(books, node)) continue;
        const arcs row = own.rows->read(node);
        const ledger::choice best = books.best_neighbour(
            node, row, goal_.penalty,
            [&](index_type community) { return rule.admits(books, node, community); });

        const index_type from = books.communities()[node];
        proposal wish{node, best.community, from, turn, best.link - best.own_link};
        double gain = books.gain(wish, goal_.penalty);
        if (Rule::repeats) {
            const proposal leave{node, no_index, from, turn, -best.own_link};
            const double gain_alone = books.gain(leave, goal_.penalty);
            if (gain_alone > gain) std::tie(wish, gain) = std::pair(leave, gain_alone);
        }
        if (Rule::needs_gain ? !is_real(gain, wish) : wish.to == no_index) continue;

        wishes.push_back(wish);
        if (wish.to != no_index) books.move(node, wish.to);
        if (Rule::repeats) {
            const auto stamp = static_cast<std::uint8_t>(round + 1);
            std::uint8_t* const disturbed = own.disturbed.data();
            const index_type* const communities = books.communities().data();
            for (const index_type target : std::span(row.targets, row.size)) {
                disturbed[target] = communities[target] != wish.to ? stamp : disturbed[target];
            }
        }
    }
    for (const proposal& wish : wishes) books.move(wish.node, wish.from);
}

std::span<const proposal> mover::collect_proposals() {
    round_proposals_.clear();
    for (const turn_proposals& each : std::span(proposals_.data(), turns_)) {
        round_proposals_.insert(round_proposals_.end(), each.wishes.begin(), each.wishes.end());
    }
    if (team& ranks = graph_->rows->ranks(); ranks.size() > 1) {
        ranks.share(round_proposals_);
        std::stable_sort(
            round_proposals_.begin(), round_proposals_.end(),
            [](const proposal& left, const proposal& right) { return left.turn < right.turn; });
    }
    return round_proposals_;
}

template <class Rule>
double mover::commit(const Rule& rule, std::span<const proposal> wishes) {
    worker_state& own = up_to_date(0);
    ledger& books = own.books;
    double total = 0.0;
    for (const proposal& wish : wishes) {
        const double gain = books.gain(wish, goal_.penalty);
        // Of two nodes that would swap places, the second finds the community empty.
        const bool possible =
            wish.to == no_index ? !books.is_alone(wish.node)
                                : books.mass(wish.to) > 0 && rule.admits(books, wish.node, wish.to);
        if (!possible || !rule.may_move(books, wish.node) || (Rule::needs_gain && gain <= 0)) {
            own.disturbed[wish.node] = std::numeric_limits<std::uint8_t>::max();
            continue;
        }
        const index_type to = wish.to == no_index ? empty_community() : wish.to;
        books.move(wish.node, to);
        log_.push_back({wish.node, wish.from, to});
        total += gain;
    }
    own.replayed = log_.size();
    return total;
}

/// There is one whenever two nodes share a community.
index_type mover::empty_community() {
    while (workers_[0].books.mass(empty_search_) != 0) {
        empty_search_ = static_cast<index_type>((empty_search_ + 1) % graph_->node_count());
    }
    return empty_search_;
}

void mover::choose_next_visits() {
    buffer<std::uint8_t>& disturbed = workers_[0].disturbed;
    const auto merge = [&](const std::uint8_t* other) {
        std::transform(disturbed.begin(), disturbed.end(), other, disturbed.begin(),
                       [](std::uint8_t left, std::uint8_t right) { return std::max(left, right); });
    };
    for (worker_state& other : std::span(workers_).subspan(1)) {
        if (!other.rows) continue;
        merge(other.disturbed.data());
        std::fill(other.disturbed.begin(), other.disturbed.end(), 0);
    }
    if (team& ranks = graph_->rows->ranks(); ranks.size() > 1) {
        buffer<std::uint8_t> all = disturbed;
        ranks.share(all);
        for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
            merge(all.data() + rank * disturbed.size());
        }
    }

    const blocks& cuts = graph_->rows->cuts();
    for (std::size_t place = 0; place < schedule_.size(); ++place) {
        const index_type block = schedule_[place];
        if (block == no_index) continue;
        // A node that was visited has seen the moves of earlier rounds.
        const auto seen = static_cast<std::uint8_t>(place / turns_);
        const auto active = active_.begin() + cuts.begin(block);
        std::transform(active, active_.begin() + cuts.end(block),
                       disturbed.begin() + cuts.begin(block), active,
                       [seen](std::uint8_t visited, std::uint8_t stamp) -> std::uint8_t {
                           return stamp > (visited != 0 ? seen : 0) ? 1 : 0;
                       });
    }
    std::fill(disturbed.begin(), disturbed.end(), 0);
}

}  // namespace circlet::detail

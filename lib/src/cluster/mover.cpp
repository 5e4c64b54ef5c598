#include "cluster/mover.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "cluster/move_rules.hpp"

namespace circlet::detail {
namespace {

// The more nodes move, the staler a round's view gets, so early sweeps have more rounds.
constexpr std::size_t rounds_from_singletons = 16;
constexpr std::size_t rounds_of_second_sweep = 8;
constexpr std::size_t rounds_when_settled = 4;
constexpr std::size_t one_block_at_a_time = std::numeric_limits<std::size_t>::max();

/// Fewer moves than this may leave their nodes alone by chance.
constexpr std::size_t shortest_chase = 32;

bool are_singletons(const labels& communities) {
    index_type node = 0;
    return std::all_of(communities.begin(), communities.end(),
                       [&node](index_type community) { return community == node++; });
}

}  // namespace

mover::mover(const goal& target, const workers& pool, std::uint64_t seed)
    : goal_(target), pool_(pool), random_(seed), workers_(pool.count()), agenda_(pool.count()) {}

void mover::start(const level_graph& graph, labels communities, std::span<const hold> holds) {
    graph_ = &graph;
    holds_ = holds;
    start_ = std::move(communities);
    started_alone_ = are_singletons(start_);
    chased_ = false;
    sweeps_ = 0;
    log_.clear();
    log_.reserve(2 * graph.node_count());
    agenda_.start(graph);
    empty_search_ = 0;
    for (worker_state& each : workers_) each.rows.reset();
}

const labels& mover::communities() const noexcept {
    return log_.empty() ? start_ : workers_[0].books.communities();
}

sweep_outcome mover::improve(bool hubs_wait) {
    if (goal_.max_size == no_index) return improve(no_size_limit{}, hubs_wait);
    return improve(size_limit{*graph_, goal_.max_size}, hubs_wait);
}

template <class Limit>
sweep_outcome mover::improve(const Limit& limit, bool hubs_wait) {
    if (started_alone_ && sweeps_ == 0) {
        if (hubs_wait && !graph_->rows->weighted()) agenda_.put_off_hubs();
        const sweep_outcome outcome =
            sweep(improving<Limit, false>{goal_.penalty, limit}, rounds_from_singletons);
        agenda_.start(*graph_);
        return outcome;
    }
    return sweep(improving<Limit, true>{goal_.penalty, limit},
                 started_alone_ && sweeps_ == 1 ? rounds_of_second_sweep : rounds_when_settled);
}

bool mover::break_up_chase(std::span<const node_move> moves) {
    if (chased_ || moves.size() < shortest_chase) return false;
    const auto left_alone = std::ranges::count_if(
        moves, [&](const node_move& move) { return workers_[0].books.is_alone(move.node); });
    chased_ = 2 * left_alone > std::ssize(moves);
    return chased_;
}

sweep_outcome mover::merge_within(const labels& parents) {
    return sweep(refining{goal_.penalty, parents.data()}, rounds_from_singletons);
}

sweep_outcome mover::merge_undersized() {
    // One merge may lean on another for its connection, so none may be turned down at the commit.
    return sweep(absorbing{{*graph_, goal_.max_size}, goal_.min_size}, one_block_at_a_time);
}

template <class Rule>
sweep_outcome mover::sweep(const Rule& rule, std::size_t least_rounds) {
    const level_rows& rows = *graph_->rows;
    const schedule order(rows.cuts().count(), least_rounds, random_);
    proposals_.resize(std::max(order.turns(), proposals_.size()));
    const std::span turns(proposals_.data(), order.turns());
    const std::size_t first_move = log_.size();
    double gain = 0.0;
    for (std::size_t round = 0; round < order.rounds(); ++round) {
        pool_.for_each(turns.size(), [&](std::size_t turn, unsigned worker) {
            buffer<proposal>& wishes = turns[turn].wishes;
            wishes.clear();
            const std::size_t block = order.block(round, turn);
            if (block >= rows.cuts().count() || !rows.ranks().owns(block)) return;

            worker_state& own = up_to_date(worker);
            if (!holds_.empty()) agenda_.trust_holds(block, holds_, own.books, goal_.penalty);
            const std::span<index_type> nodes = agenda_.due_nodes(block, worker);
            if (chased_ || order.is_small()) order.shuffle(block, nodes);
            rows.with_weight_type([&]<class Weights>(std::type_identity<Weights>) {
                visit_all<Weights>(rule, nodes, worker, wishes);
            });
            for (const node_move& move : own.trial_moves) own.books.move(move.node, move.from);
            own.trial_moves.clear();
        });
        if (rows.ranks().size() > 1) exchange_proposals(turns);
        for (const turn_proposals& turn : turns) gain += commit(rule, turn.wishes);
    }
    if (Rule::settled) agenda_.spend_slack();
    holds_ = {};
    ++sweeps_;
    return {std::span(log_).subspan(first_move), gain};
}

template <class Weights, class Rule>
void mover::visit_all(const Rule& rule, std::span<const index_type> nodes, unsigned worker,
                      buffer<proposal>& wishes) {
    const ledger& books = workers_[worker].books;
    for (const index_type node : nodes) {
        if (graph_->is_fixed(node) || !rule.may_move(books, node)) continue;
        visit<Weights>(rule, node, worker, wishes);
    }
}

template <class Weights, class Rule>
[[gnu::always_inline]] inline void mover::visit(const Rule& rule, index_type node, unsigned worker,
                                                buffer<proposal>& wishes) {
    worker_state& own = workers_[worker];
    const arcs row = own.rows->read(node);
    const auto weights = row.weights_as<Weights>();
    ledger& books = own.books;
    const auto shift = is_plain<Weights> ? 0 : static_cast<int>(row.shift);
    const double price = rule.penalty * graph_->weights[node] * power_of_two(-shift);
    const auto admits = [&](index_type community) { return rule.admits(books, node, community); };
    const option best = Rule::settled
                            ? books.best_option_if_settled(node, row, weights, price, admits)
                            : books.best_option(node, row, weights, price, admits);
    if (!(best.gain > 0)) {
        if (!Rule::settled) return;
        agenda_.note_stay(node,
                          -best.gain / typical_weight<Weights>(row.targets.size(), best.total));
        return;
    }

    const double link_gain = best.gain + price * books.added_company(node, best.community);
    wishes.push_back({node, best.community, static_cast<float>(link_gain * power_of_two(shift))});
    const node_move move{node, books.communities()[node], best.community};
    if (move.to != no_index) {
        books.move(node, move.to);
        own.trial_moves.push_back(move);
    }
    if (Rule::settled) agenda_.note_move(move, row.targets, books.communities().data(), worker);
}

template <class Rule>
double mover::commit(const Rule& rule, std::span<const proposal> wishes) {
    worker_state& own = up_to_date(0);
    ledger& books = own.books;
    double total = 0.0;
    for (const proposal& wish : wishes) {
        const double price = rule.penalty * graph_->weights[wish.node];
        const double gain = wish.link_gain - price * books.added_company(wish.node, wish.to);
        // Of two nodes that would swap places, the second finds the community empty.
        const bool possible =
            wish.to == no_index ? !books.is_alone(wish.node)
                                : books.mass(wish.to) > 0 && rule.admits(books, wish.node, wish.to);
        if (!possible || !rule.may_move(books, wish.node) || gain <= 0) {
            agenda_.note_refusal(wish.node);
            continue;
        }
        const index_type to = wish.to == no_index ? empty_community() : wish.to;
        log_.push_back({wish.node, books.communities()[wish.node], to});
        books.move(wish.node, to);
        total += gain;
    }
    own.replayed = log_.size();
    return total;
}

mover::worker_state& mover::up_to_date(unsigned worker) {
    worker_state& own = workers_[worker];
    if (!own.rows) {
        own.rows.emplace(*graph_->rows);
        own.books.reset(*graph_, start_);
        own.replayed = 0;
    }
    for (const node_move& move : std::span(log_).subspan(own.replayed))
        own.books.move(move.node, move.to);
    own.replayed = log_.size();
    return own;
}

/// Leaves every rank with every turn's proposals.
void mover::exchange_proposals(std::span<turn_proposals> turns) const {
    buffer<proposal> all;
    for (turn_proposals& turn : turns) {
        all.insert(all.end(), turn.wishes.begin(), turn.wishes.end());
        turn.wishes.clear();
    }
    graph_->rows->ranks().share(all);
    for (const proposal& wish : all) {
        turns[graph_->rows->cuts().block_of(wish.node) % turns.size()].wishes.push_back(wish);
    }
}

/// There is one whenever two nodes share a community.
index_type mover::empty_community() {
    while (workers_[0].books.mass(empty_search_) != 0) {
        empty_search_ = static_cast<index_type>((empty_search_ + 1) % graph_->node_count());
    }
    return empty_search_;
}

}  // namespace circlet::detail

// The shares are sorted by community, and each is weighed against all later ones in a dense array.
// So nobody keeps a list of neighbours, each pair is met once, and the weight to a community is the
// sum of one stretch of the array.

#include "score/all_pairs.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <type_traits>
#include <utility>

#include "induce/circle_graph.hpp"
#include "support/communicator.hpp"
#include "support/counting_sort.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t pair_task_count = 64;

/// The shares that are in any circle, by rank: in order of community.
struct ranked_shares {
    ranked_shares(const circle_graph& graph, const class_shares& shares) {
        std::vector<index_type> class_of_share;
        std::vector<index_type> community_of_share;
        for (index_type twin_class = 0; twin_class < graph.classes().count(); ++twin_class) {
            for (const share& part : shares[twin_class]) {
                class_of_share.push_back(twin_class);
                community_of_share.push_back(part.community);
            }
        }
        const grouping by_community(community_of_share, shares.community_count());
        for (std::size_t community = 0; community < by_community.size(); ++community) {
            for (const index_type nth : by_community[community]) {
                if (graph.totals()[class_of_share[nth]] == 0) continue;
                classes.push_back(class_of_share[nth]);
                communities.push_back(community_of_share[nth]);
                counts.push_back(shares.all()[nth].count);
                totals.push_back(graph.totals()[class_of_share[nth]]);
            }
            community_ends.push_back(static_cast<index_type>(classes.size()));
        }
        list_by_circle(graph.index());
    }

    void list_by_circle(const circle_index& index) {
        const auto for_each_membership = [&](std::size_t /*share*/, const auto& visit) {
            for (index_type rank = 0; rank < classes.size(); ++rank) {
                index.for_each_circle_of(classes[rank], [&](index_type circle, double strength) {
                    visit(circle, rank, strength);
                });
            }
        };
        const auto make_room = [&](index_type total) {
            ranks.resize(total);
            strengths.resize(index.has_strengths() ? total : 0);
        };
        starts = counting_sort(index.circle_count(), for_each_membership, make_room,
                               [&](index_type place, index_type rank, double strength) {
                                   ranks[place] = rank;
                                   if (index.has_strengths()) strengths[place] = strength;
                               });
    }

    std::vector<index_type> classes;
    std::vector<index_type> communities;
    std::vector<double> counts;
    std::vector<double> totals;
    std::vector<index_type> community_ends;
    /// For each circle, the ascending ranks of its shares.
    buffer<index_type> starts;
    buffer<index_type> ranks;
    buffer<double> strengths;
};

/// The edges from one member to a stretch of shares.
struct stretch_sums {
    double weight;
    double edges;
};

/// Independent lanes let the compiler vectorise the sums without changing their order.
stretch_sums sum_stretch(std::span<const double> weights, const double* counts) noexcept {
    constexpr std::size_t lanes = 8;
    std::array<double, lanes> weight{};
    std::array<double, lanes> edges{};
    const auto add = [&](std::size_t lane, std::size_t at) {
        const double count = counts[at];
        weight[lane] += count * weights[at];
        edges[lane] += weights[at] != 0 ? count : 0.0;
    };
    std::size_t at = 0;
    for (; at + lanes <= weights.size(); at += lanes) {
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < lanes; ++lane) add(lane, at + lane);
    }
    for (; at < weights.size(); ++at) add(0, at);
    return {std::accumulate(weight.begin(), weight.end(), 0.0),
            std::accumulate(edges.begin(), edges.end(), 0.0)};
}

template <class Term>
class pair_scanner {
public:
    pair_scanner(const row_source& rows, const ranked_shares& shares)
        : rows_(rows),
          layers_(rows.layers()),
          shares_(shares),
          sums_(shares.classes.size(), 0),
          weights_(sums_.size()) {}

    /// Adds the edges inside a share, and from it to every later one.
    void scan(index_type rank, partition_totals& totals) {
        weigh_later(rank);
        const index_type own = shares_.communities[rank];
        const double count = shares_.counts[rank];
        const auto add = [&](index_type community, double weight, double edges) {
            totals.volumes[own] += weight;
            totals.volumes[community] += weight;
            if (community == own) totals.inner_weight += 2 * weight;
            totals.end_count += 2 * static_cast<std::uint64_t>(edges);
        };
        if (const double twin = rows_.twin_weight(shares_.classes[rank]); twin > 0) {
            const double pairs = count * (count - 1) / 2;
            add(own, twin * pairs, pairs);
        }
        for (index_type begin = rank + 1; begin < weights_.size();) {
            const index_type community = shares_.communities[begin];
            const index_type end = shares_.community_ends[community];
            const stretch_sums sums = sum_stretch(std::span(weights_).subspan(begin, end - begin),
                                                  &shares_.counts[begin]);
            add(community, count * sums.weight, count * sums.edges);
            begin = end;
        }
    }

private:
    void weigh_later(index_type rank) {
        const circle_graph& graph = *layers_.circles;
        graph.index().for_each_circle_of(shares_.classes[rank], [&](index_type circle,
                                                                    double strength) {
            const index_type* const ranks = shares_.ranks.data();
            const std::size_t end = shares_.starts[circle + 1];
            const double factor = graph.factor_of(circle);
            auto* const sums = sums_.data();
#pragma GCC unroll 4
            for (std::size_t at =
                     std::upper_bound(ranks + shares_.starts[circle], ranks + end, rank) - ranks;
                 at < end; ++at) {
                sums[ranks[at]] +=
                    Term::of(factor, strength, strength_at<Term>(shares_.strengths.data(), at));
            }
        });
        const std::span later = std::span(sums_).subspan(rank + 1);
        const std::span weights = std::span(weights_).subspan(rank + 1);
        std::ranges::copy(later, weights.begin());
        std::ranges::fill(later, 0);
        graph.weigh(weights, shares_.totals[rank], shares_.totals.data() + rank + 1);
    }

    const row_source& rows_;
    circle_layers layers_;
    const ranked_shares& shares_;
    /// Processors convert signed integers faster.
    buffer<std::conditional_t<std::is_integral_v<typename Term::sum_type>, int, double>> sums_;
    buffer<double> weights_;
};

/// At theta 0, those whose circles hold nobody else.
std::size_t count_isolated(const circle_index& index) {
    std::size_t isolated = 0;
    for (index_type twin_class = 0; twin_class < index.classes().count(); ++twin_class) {
        const bool alone =
            std::ranges::all_of(index.circles_of(twin_class),
                                [&](index_type circle) { return index.size_of(circle) == 1; });
        if (alone) isolated += index.classes().size_of(twin_class);
    }
    return isolated;
}

/// Makes the totals that one rank worked out known to all.
void share_totals(partition_totals& totals, bool is_own, communicator& ranks) {
    std::vector<double> inner;
    std::vector<std::uint64_t> ends;
    if (is_own) {
        inner.push_back(totals.inner_weight);
        ends.push_back(totals.end_count);
    }
    ranks.share(totals.volumes);
    ranks.share(inner);
    ranks.share(ends);
    totals.inner_weight = inner.front();
    totals.end_count = ends.front();
}

}  // namespace

std::optional<std::uint64_t> all_pairs_work(const row_source& rows, const class_shares& shares,
                                            std::uint64_t row_work) noexcept {
    const circle_layers layers = rows.layers();
    // Counts of edges pass through doubles, which must hold them exactly.
    constexpr std::size_t most_members = 1U << 26U;
    if (layers.circles == nullptr || layers.theta > 0 || layers.circles->has_own_similarity() ||
        &rows.classes() != &layers.circles->classes() ||
        rows.classes().member_count() > most_members) {
        return std::nullopt;
    }
    // As measured: an arc of a row costs as much as four pairs, or twelve entries of a list here.
    const std::uint64_t count = shares.all().size();
    const std::uint64_t stretches = count * shares.community_count();
    const double splitting =
        static_cast<double>(count) / static_cast<double>(rows.classes().count());
    return count * count / 4 + stretches +
           static_cast<std::uint64_t>(static_cast<double>(row_work) * splitting / 12);
}

partition_totals sum_all_pairs(const network& graph, const class_shares& shares,
                               const workers& pool) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): all_pairs_work has found circles
    const circle_graph& circles = *graph.rows().layers().circles;
    const ranked_shares ranked(circles, shares);
    std::vector<partition_totals> tasks(pair_task_count);
    circles.with_term([&]<class Term>(Term) {
        per_worker<pair_scanner<Term>> scanners(pool);
        pool.for_each(tasks.size(), [&](std::size_t task, unsigned worker) {
            if (!graph.communicator().owns(task)) return;
            auto& scanner =
                scanners.get(worker, [&] { return pair_scanner<Term>(graph.rows(), ranked); });
            partition_totals totals{std::vector(shares.community_count(), 0.0)};
            for (std::size_t rank = task; rank < ranked.classes.size(); rank += tasks.size()) {
                pool.throw_if_cancelled();
                scanner.scan(static_cast<index_type>(rank), totals);
            }
            tasks[task] = std::move(totals);
        });
    });

    partition_totals totals{.volumes = std::vector(shares.community_count(), 0.0),
                            .isolated = count_isolated(circles.index())};
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        share_totals(tasks[task], graph.communicator().owns(task), graph.communicator());
        std::ranges::transform(totals.volumes, tasks[task].volumes, totals.volumes.begin(),
                               std::plus());
        totals.inner_weight += tasks[task].inner_weight;
        totals.end_count += tasks[task].end_count;
    }
    return totals;
}

}  // namespace circlet::detail

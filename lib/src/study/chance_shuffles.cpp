// Shuffles that keep every degree, of a graph or of the bipartite graph of circles and members. Two
// edges a-b and c-d become a-d and c-b, again and again, unless that would make a loop or join a
// pair twice. Such swaps reach every graph with the same degrees (Ryser 1957, Hakimi 1963), and
// each is as likely as its reverse, so in the limit the draw is uniform. Where no swap is refused,
// it is so after one round.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <circlet/chance.hpp>
#include <circlet/error.hpp>

#include "support/prefetch.hpp"
#include "support/random.hpp"

namespace circlet {
namespace {

using detail::buffer;

/// A round that refuses a share of its swaps leaves about that share of the edges as they were.
/// Rounds follow until so few are left, or until each edge has had some twenty offers.
constexpr double negligible_share = 1.0 / 20'000;
constexpr int most_rounds = 10;

/// An adjacency matrix of the vertices of highest degree, so that no long row is ever searched.
/// It takes two bytes for each arc of the graph at most.
class hub_matrix {
public:
    explicit hub_matrix(std::span<const index_type> offsets) : hub_of_(offsets.size() - 1) {
        const auto most_hubs = static_cast<std::size_t>(4 * std::sqrt(offsets.back()));
        for (index_type least_degree = 32;; least_degree *= 2) {
            count_ = 0;
            for (std::size_t vertex = 0; vertex < hub_of_.size(); ++vertex) {
                const bool is_hub = offsets[vertex + 1] - offsets[vertex] >= least_degree;
                hub_of_[vertex] = is_hub ? count_++ : no_index;
            }
            if (count_ <= most_hubs) break;
        }
        joined_.resize(std::size_t{count_} * count_);
    }

    [[nodiscard]] bool covers(index_type u, index_type v) const noexcept {
        return count_ > 1 && hub_of_[u] != no_index && hub_of_[v] != no_index;
    }
    [[nodiscard]] bool joined(index_type u, index_type v) const { return joined_[cell(u, v)]; }
    void expect(index_type vertex) const noexcept { detail::prefetch(&hub_of_[vertex]); }
    void set(index_type u, index_type v, bool joined) {
        if (covers(u, v)) joined_[cell(u, v)] = joined;
    }

private:
    [[nodiscard]] std::size_t cell(index_type u, index_type v) const noexcept {
        return std::size_t{count_} * std::min(hub_of_[u], hub_of_[v]) +
               std::max(hub_of_[u], hub_of_[v]);
    }

    buffer<index_type> hub_of_;
    index_type count_ = 0;
    std::vector<bool> joined_;
};

/// A graph in compressed rows whose edges can be swapped. Each edge is an arc in two rows.
class swappable_graph {
public:
    /// With no edges yet: `add_edge` must then fill every row.
    /// A directed graph of n vertices has 2n here: v for its arcs out, and `in_offset` + v for its
    /// arcs in.
    swappable_graph(buffer<index_type> offsets, bool weighted, index_type in_offset = 0)
        : offsets_(std::move(offsets)),
          next_arc_(offsets_),
          targets_(offsets_.back()),
          arcs_(offsets_.back()),
          weights_(weighted ? offsets_.back() : 0),
          hubs_(offsets_),
          in_offset_(in_offset) {}

    void add_edge(index_type u, index_type v, double weight) {
        const index_type out = next_arc_[u]++;
        const index_type back = next_arc_[v]++;
        arcs_[out].source = u;
        arcs_[back].source = v;
        join(out, back, v);
        if (!weights_.empty()) weights_[out] = weights_[back] = weight;
        hubs_.set(u, v, true);
    }

    /// Deals the targets of the vertices from `begin` to `end` out again among them. A weight goes
    /// with its target.
    void shuffle(std::size_t begin, std::size_t end, detail::random_stream& random) {
        const index_type first = offsets_[begin];
        const index_type count = offsets_[end] - first;
        // The number of rounds is fixed by the first. If it depended on later rounds, the
        // shuffle would end more often on some graphs than on others.
        double refused = (deal(first, count, random) + 1.0) / (count + 1.0);
        // Where both arcs of every edge are dealt, an edge stays only if both are refused.
        if (count == targets_.size()) refused *= refused;
        double unmoved = refused;
        for (int round = 1; round < most_rounds && unmoved > negligible_share; ++round) {
            deal(first, count, random);
            unmoved *= refused;
        }
    }

    [[nodiscard]] std::span<index_type> targets() noexcept { return targets_; }
    /// Empty if the graph is not weighted.
    [[nodiscard]] std::span<const double> weights() const noexcept { return weights_; }

private:
    struct arc {
        index_type source;
        index_type reverse;
    };

    /// Fisher and Yates's shuffle, less the swaps that are refused. Returns how many those are.
    std::size_t deal(index_type first, index_type count, detail::random_stream& random) {
        std::size_t refused = 0;
        // A swap touches memory all over, so the draws are made ahead and it is asked for early.
        constexpr std::size_t lead = 16;
        std::array<index_type, 2 * lead> drawn{};
        const auto other_at = [&](std::size_t nth) -> index_type& {
            return drawn[nth % drawn.size()];
        };
        for (std::size_t nth = 1; nth < count + lead; ++nth) {
            if (nth < count) {
                other_at(nth) = first + random.below(nth + 1);
                prefetch_arc(other_at(nth));
            }
            if (const std::size_t soon = nth - lead / 2; nth > lead / 2 && soon < count) {
                prefetch_target(first + soon);
                prefetch_target(other_at(soon));
            }
            if (nth > lead) refused += try_swap(first + nth - lead, other_at(nth - lead)) ? 0 : 1;
        }
        return refused;
    }

    void prefetch_arc(index_type place) const noexcept {
        detail::prefetch(&arcs_[place]);
        detail::prefetch(&targets_[place]);
    }

    void prefetch_target(index_type place) const noexcept {
        prefetch_arc(arcs_[place].reverse);
        detail::prefetch(&offsets_[targets_[place]]);
        hubs_.expect(targets_[place]);
    }

    bool try_swap(index_type one, index_type other) {
        const auto [a, one_back] = arcs_[one];
        const auto [c, other_back] = arcs_[other];
        const index_type b = targets_[one];
        const index_type d = targets_[other];
        // Edges that share an end only trade places.
        if (a != c && b != d) {
            if (a + in_offset_ == d || c + in_offset_ == b || joined(a, d) || joined(c, b))
                return false;
            hubs_.set(a, b, false);
            hubs_.set(c, d, false);
            hubs_.set(a, d, true);
            hubs_.set(c, b, true);
        }
        join(one, other_back, d);
        join(other, one_back, b);
        if (!weights_.empty()) std::swap(weights_[one], weights_[other]);
        return true;
    }

    void join(index_type out, index_type back, index_type target) noexcept {
        targets_[out] = target;
        targets_[back] = arcs_[out].source;
        arcs_[out].reverse = back;
        arcs_[back].reverse = out;
    }

    [[nodiscard]] bool joined(index_type u, index_type v) const {
        if (hubs_.covers(u, v)) return hubs_.joined(u, v);
        if (offsets_[u + 1] - offsets_[u] > offsets_[v + 1] - offsets_[v]) std::swap(u, v);
        const index_type* const row = targets_.data();
        return std::find(row + offsets_[u], row + offsets_[u + 1], v) != row + offsets_[u + 1];
    }

    buffer<index_type> offsets_;
    buffer<index_type> next_arc_;
    buffer<index_type> targets_;
    buffer<arc> arcs_;
    buffer<double> weights_;
    hub_matrix hubs_;
    index_type in_offset_;
};

void require_shufflable(std::size_t arc_count) {
    if (arc_count < no_index) return;
    throw limit_error("no more than 2,147,483,647 edges or memberships can be shuffled");
}

/// The circles are the first vertices, and the members follow.
swappable_graph membership_graph(const circle_set& circles) {
    require_shufflable(2 * circles.membership_count());
    const auto first_member = static_cast<index_type>(circles.circle_count());
    buffer<index_type> offsets(first_member + circles.member_count() + 1, 0);
    for (index_type circle = 0; circle < first_member; ++circle) {
        offsets[circle + 1] = static_cast<index_type>(circles.members_of(circle).size());
        for (const index_type member : circles.members_of(circle)) {
            ++offsets[first_member + member + 1];
        }
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

    swappable_graph graph(std::move(offsets), circles.has_strengths());
    for (index_type circle = 0; circle < first_member; ++circle) {
        const std::span<const index_type> members = circles.members_of(circle);
        const std::span<const double> strengths = circles.strengths_of(circle);
        for (std::size_t nth = 0; nth < members.size(); ++nth) {
            graph.add_edge(circle, first_member + members[nth],
                           strengths.empty() ? 1.0 : strengths[nth]);
        }
    }
    return graph;
}

/// Calls `visit(u, v, weight)` for each edge of some rows, from its lower end.
template <class Visit>
void for_each_edge(std::span<const std::uint64_t> offsets, std::span<const index_type> targets,
                   std::span<const double> weights, const Visit& visit) {
    for (index_type u = 0; u + 1 < offsets.size(); ++u) {
        for (std::uint64_t arc = offsets[u]; arc < offsets[u + 1]; ++arc) {
            if (u < targets[arc]) visit(u, targets[arc], weights.empty() ? 1.0 : weights[arc]);
        }
    }
}

/// Keeps each vertex's loop, and its numbers of arcs out and in.
compact_graph shuffle_arcs(const compact_graph& graph, std::uint64_t seed) {
    require_shufflable(2 * graph.arc_count());
    const auto count = static_cast<index_type>(graph.vertex_count());
    buffer<edge_ends> arcs;
    buffer<double> weights;
    buffer<index_type> offsets(2 * graph.vertex_count() + 1, 0);
    graph.for_each_edge([&](edge_ends arc, double /*weight*/) {
        if (arc.source == arc.target) return;
        ++offsets[arc.source + 1];
        ++offsets[count + arc.target + 1];
    });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

    swappable_graph swapped(offsets, true, count);
    graph.for_each_edge([&](edge_ends arc, double weight) {
        if (arc.source != arc.target)
            return swapped.add_edge(arc.source, count + arc.target, weight);
        arcs.push_back(arc);
        weights.push_back(weight);
    });
    detail::random_stream random(seed);
    swapped.shuffle(0, count, random);
    for (index_type source = 0; source < count; ++source) {
        for (index_type arc = offsets[source]; arc < offsets[source + 1]; ++arc) {
            arcs.push_back({source, swapped.targets()[arc] - count});
            weights.push_back(swapped.weights()[arc]);
        }
    }
    return compact_graph::directed(count, arcs, weights, repeats::sum, {.threads = 1});
}

}  // namespace

circle_set shuffle_circles(const circle_set& circles, std::uint64_t seed) {
    swappable_graph graph = membership_graph(circles);
    detail::random_stream random(seed);
    std::size_t begin = 0;
    for (std::size_t end = 1; end <= circles.circle_count(); ++end) {
        if (end < circles.circle_count() && circles.owner_of(end) == circles.owner_of(begin)) {
            continue;
        }
        if (end - begin > 1) graph.shuffle(begin, end, random);
        begin = end;
    }
    const std::span<index_type> members = graph.targets().first(circles.membership_count());
    for (index_type& member : members) member -= static_cast<index_type>(circles.circle_count());
    return circles.with_memberships(members, graph.weights().first(graph.weights().size() / 2));
}

compact_graph shuffle_edges(const compact_graph& graph, std::uint64_t seed) {
    if (graph.is_directed()) return shuffle_arcs(graph, seed);
    require_shufflable(graph.targets().size());
    const bool weighted = !graph.weights().empty() || !graph.loops().empty();
    buffer<edge_ends> edges;
    buffer<double> weights;
    const auto keep = [&](index_type u, index_type v, double weight) {
        edges.push_back({u, v});
        if (weighted) weights.push_back(weight);
    };
    {
        swappable_graph swapped({graph.offsets().begin(), graph.offsets().end()},
                                !graph.weights().empty());
        for_each_edge(
            graph.offsets(), graph.targets(), graph.weights(),
            [&](index_type u, index_type v, double weight) { swapped.add_edge(u, v, weight); });
        detail::random_stream random(seed);
        swapped.shuffle(0, graph.vertex_count(), random);
        edges.reserve(graph.edge_count());
        weights.reserve(weighted ? graph.edge_count() : 0);
        for_each_edge(graph.offsets(), swapped.targets(), swapped.weights(), keep);
    }
    for (index_type u = 0; u < graph.loops().size(); ++u) {
        if (graph.loops()[u] > 0) keep(u, u, graph.loops()[u]);
    }
    return {graph.vertex_count(), edges, weights, repeats::sum, {.threads = 1}};
}

}  // namespace circlet

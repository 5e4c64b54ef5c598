#include "support/plain_graph.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <string>

#include "support/random.hpp"

namespace circlet::test {
namespace {

/// A member's strength in each of their circles.
using profile = std::map<std::size_t, double>;

double plain_weight(const circle_set& circles, const profile& left, const profile& right,
                    circle_weight measure) {
    double minima = 0.0;
    double maxima = 0.0;
    double products = 0.0;
    double newman = 0.0;
    for (const auto& [circle, x] : left) {
        const double y = right.contains(circle) ? right.at(circle) : 0.0;
        minima += std::min(x, y);
        maxima += std::max(x, y);
        products += x * y;
        if (y > 0) newman += x * y / static_cast<double>(circles.members_of(circle).size() - 1);
    }
    if (minima == 0) return 0.0;
    for (const auto& [circle, y] : right) maxima += left.contains(circle) ? 0.0 : y;
    const auto sum = [](const profile& member, int power) {
        double total = 0.0;
        for (const auto& [circle, x] : member) total += power == 1 ? x : x * x;
        return total;
    };
    const std::map<circle_weight, double> weights{
        {circle_weight::jaccard, minima / maxima},
        {circle_weight::cosine, products / std::sqrt(sum(left, 2) * sum(right, 2))},
        {circle_weight::overlap, minima / std::min(sum(left, 1), sum(right, 1))},
        {circle_weight::count, products},
        {circle_weight::newman, newman}};
    return weights.at(measure);
}

}  // namespace

void plain_graph::add(index_type source, index_type target, double weight) {
    vertex_count = std::max<std::size_t>(vertex_count, std::max(source, target) + 1);
    ends.push_back({source, target});
    weights.push_back(weight);
}

plain_graph bridge(double weight) {
    return {6, {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {3, 5}, {4, 5}}, std::vector(7, weight)};
}

plain_graph planted_graph(std::uint64_t seed, index_type vertex_count, index_type groups,
                          index_type edges_each, double mixing, bool weighted) {
    detail::random_stream random(seed);
    plain_graph graph{vertex_count};
    for (index_type vertex = 0; vertex < vertex_count; ++vertex) {
        for (index_type edge = 0; edge < edges_each; ++edge) {
            const index_type other =
                random.fraction() < mixing
                    ? random.below(vertex_count)
                    : random.below(vertex_count / groups) * groups + vertex % groups;
            graph.add(vertex, other, weighted ? 2 - 2 * random.fraction() : 1.0);
        }
    }
    return graph;
}

circle_set random_circles(std::uint64_t seed, index_type member_count, index_type circle_count,
                          index_type largest) {
    detail::random_stream random(seed);
    std::vector<circle> circles(circle_count);
    for (circle& each : circles) {
        index_type member = random.below(member_count);
        for (index_type left = 1 + random.below(largest); left > 0; --left) {
            each.members.push_back(std::to_string(member));
            member = (member + 1 + random.below(10) / 8) % member_count;
        }
    }
    return circle_set(circles);
}

circle_set liked_items(std::uint64_t seed, index_type member_count, bool strengths) {
    constexpr index_type tastes = 5;
    detail::random_stream random(seed);
    circle_set_builder builder;
    for (index_type member = 0; member < member_count; ++member) {
        std::set<index_type> items;
        for (index_type left = 3 + random.below(12); left > 0; --left) {
            const index_type rank = random.below(1 + random.below(1 + random.below(40)));
            items.insert(rank * tastes +
                         (random.below(3) == 0 ? random.below(tastes) : member % tastes));
        }
        for (const index_type item : items) {
            builder.add_membership(builder.add_circle({}, std::to_string(item)),
                                   std::to_string(member), strengths ? 1 + random.below(5) : 1);
        }
    }
    return std::move(builder).build();
}

circle_set one_circle(std::size_t size) {
    circle everyone;
    for (std::size_t member = 0; member < size; ++member) {
        everyone.members.push_back(std::to_string(member));
    }
    return circle_set({everyone});
}

plain_graph plain_induce(const circle_set& circles, const induce_options& options) {
    std::vector<profile> circles_of(circles.member_count());
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        const auto members = circles.members_of(circle);
        if (options.max_circle_size != 0 && members.size() > options.max_circle_size) continue;
        for (std::size_t nth = 0; nth < members.size(); ++nth) {
            circles_of[members[nth]][circle] =
                circles.has_strengths() ? circles.strengths_of(circle)[nth] : 1.0;
        }
    }
    plain_graph graph{circles.member_count()};
    for (index_type left = 0; left < circles_of.size(); ++left) {
        for (index_type right = left + 1; right < circles_of.size(); ++right) {
            const double weight =
                plain_weight(circles, circles_of[left], circles_of[right], options.weight);
            if (weight > options.theta) graph.add(left, right, weight);
        }
    }
    return graph;
}

double plain_modularity(const plain_graph& graph, const partition& communities, double resolution) {
    const double total = std::accumulate(graph.weights.begin(), graph.weights.end(), 0.0);
    if (total == 0) return 0.0;
    double result = 0.0;
    std::map<index_type, double> volumes;
    for (std::size_t edge = 0; edge < graph.ends.size(); ++edge) {
        const index_type left = communities.at(graph.ends[edge].source);
        const index_type right = communities.at(graph.ends[edge].target);
        if (left == right) result += graph.weights[edge] / total;
        volumes[left] += graph.weights[edge];
        volumes[right] += graph.weights[edge];
    }
    for (const auto& entry : volumes)
        result -= resolution * std::pow(entry.second / (2 * total), 2);
    return result;
}

double plain_directed_modularity(const plain_graph& graph, const partition& communities,
                                 double resolution) {
    std::vector<double> out(graph.vertex_count, 0.0);
    std::vector<double> in(graph.vertex_count, 0.0);
    double total = 0.0;
    double sum = 0.0;
    for (std::size_t arc = 0; arc < graph.ends.size(); ++arc) {
        const auto [source, target] = graph.ends[arc];
        out[source] += graph.weights[arc];
        in[target] += graph.weights[arc];
        total += graph.weights[arc];
        if (communities[source] == communities[target]) sum += graph.weights[arc];
    }
    for (std::size_t source = 0; source < graph.vertex_count; ++source) {
        for (std::size_t target = 0; target < graph.vertex_count; ++target) {
            if (communities[source] != communities[target]) continue;
            sum -= resolution * out[source] * in[target] / total;
        }
    }
    return sum / total;
}

std::size_t connected_part_count(const plain_graph& graph, const partition& communities) {
    std::vector<index_type> lowest(graph.vertex_count);
    std::iota(lowest.begin(), lowest.end(), 0);
    for (bool changed = true; changed;) {
        changed = false;
        for (const edge_ends edge : graph.ends) {
            if (communities[edge.source] != communities[edge.target]) continue;
            changed = changed || lowest[edge.source] != lowest[edge.target];
            lowest[edge.source] = lowest[edge.target] =
                std::min(lowest[edge.source], lowest[edge.target]);
        }
    }
    return std::set(lowest.begin(), lowest.end()).size();
}

}  // namespace circlet::test

#include "report/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/fruchterman_reingold.hpp>
#include <boost/graph/topology.hpp>

namespace circlet::detail {
namespace {

using spring_graph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, double>;

/// Boost's lengths guard against overflow, which takes most of a layout's time.
struct plane : boost::rectangle_topology<> {
    using rectangle_topology::rectangle_topology;

    static double norm(const point_difference& step) { return std::sqrt(dot(step, step)); }
    [[nodiscard]] double distance(const point_type& one, const point_type& other) const {
        return norm(difference(one, other));
    }
};

/// The clear space between two discs, for discs of mean radius 1.
constexpr double clearance = 1.1;
constexpr double margin = 6;

/// A spring is as strong as its share of its two ends' weight, so that light parts hold together
/// too.
void add_springs(spring_graph& springs, std::span<const weighted_edge> edges) {
    std::vector<double> degrees(num_vertices(springs), 0.0);
    for (const weighted_edge& edge : edges) {
        degrees[edge.source] += edge.weight;
        degrees[edge.target] += edge.weight;
    }
    for (const weighted_edge& edge : edges) {
        add_edge(edge.source, edge.target,
                 edge.weight / std::sqrt(degrees[edge.source]) / std::sqrt(degrees[edge.target]),
                 springs);
    }
}

/// Fruchterman and Reingold's method, from a sunflower with the first disc in the middle.
void relax(std::vector<disc>& discs, const spring_graph& springs) {
    const auto count = static_cast<double>(discs.size());
    const double reach = 2 * std::sqrt(count);
    std::vector<plane::point_type> places(discs.size());
    for (std::size_t nth = 0; nth < discs.size(); ++nth) {
        const double angle = static_cast<double>(nth) * 2 * std::numbers::pi / std::numbers::phi;
        places[nth][0] = 2 * std::sqrt(nth) * std::cos(angle);
        places[nth][1] = 2 * std::sqrt(nth) * std::sin(angle);
    }
    // Many discs push harder than a few, and groups show only if the springs keep up.
    const double stiffness = std::max(1.5, count / 25);
    const double spread = std::sqrt(stiffness / 1.5);
    const auto pull = [&](auto edge, double, double distance, const spring_graph&) {
        return stiffness * springs[edge] * distance;
    };
    // From afar any two discs attract a little, or parts with no edge between them would fly off.
    const auto push = [&](auto one, auto other, double, double distance, const spring_graph&) {
        const double mass = discs[one].radius * discs[other].radius;
        return mass * (1.5 / distance - 0.5 * distance / count);
    };
    boost::fruchterman_reingold_force_directed_layout(
        springs,
        boost::make_iterator_property_map(places.begin(), get(boost::vertex_index, springs)),
        plane(-10 * reach, -10 * reach, 10 * reach, 10 * reach),
        boost::attractive_force(pull)
            .repulsive_force(push)
            .force_pairs(boost::all_force_pairs())
            .cooling(boost::linear_cooling<double>(300, reach / 4)));
    for (std::size_t nth = 0; nth < discs.size(); ++nth) {
        discs[nth].centre = {places[nth][0] * spread, places[nth][1] * spread};
    }
}

/// Pushes apart each pair that is too close, the smaller disc the more. False if there was none.
bool separate(std::vector<disc>& discs) {
    bool moved = false;
    for (auto one = discs.begin(); one != discs.end(); ++one) {
        for (auto other = discs.begin(); other != one; ++other) {
            const point apart{one->centre.x - other->centre.x, one->centre.y - other->centre.y};
            const double radii = one->radius + other->radius;
            const double distance = std::sqrt(apart.x * apart.x + apart.y * apart.y);
            const double lacking = radii + clearance - distance;
            if (lacking < clearance / 10) continue;
            const double angle = std::atan2(apart.y, apart.x);
            const auto shift = [&](disc& each, double share) {
                each.centre.x += std::cos(angle) * lacking * share;
                each.centre.y += std::sin(angle) * lacking * share;
            };
            shift(*one, other->radius / radii);
            shift(*other, -one->radius / radii);
            moved = true;
        }
    }
    return moved;
}

void fit_into(std::vector<disc>& discs, point size, double largest) {
    point low = discs.front().centre;
    point high = low;
    double widest = 0.0;
    for (const auto& [centre, radius] : discs) {
        low = {std::min(low.x, centre.x - radius), std::min(low.y, centre.y - radius)};
        high = {std::max(high.x, centre.x + radius), std::max(high.y, centre.y + radius)};
        widest = std::max(widest, radius);
    }
    const double zoom = std::min((size.x - 2 * margin) / (high.x - low.x),
                                 (size.y - 2 * margin) / (high.y - low.y));
    for (disc& each : discs) {
        each = {{size.x / 2 + (each.centre.x - (low.x + high.x) / 2) * zoom,
                 size.y / 2 + (each.centre.y - (low.y + high.y) / 2) * zoom},
                each.radius * std::min(zoom, largest / widest)};
    }
}

}  // namespace

std::vector<disc> lay_out(std::span<const double> radii, std::span<const weighted_edge> edges,
                          point size, double largest) {
    if (radii.empty()) return {};
    const double mean =
        std::accumulate(radii.begin(), radii.end(), 0.0) / static_cast<double>(radii.size());
    std::vector<disc> discs;
    for (const double radius : radii) discs.push_back({{}, radius / mean});
    spring_graph springs(discs.size());
    add_springs(springs, edges);
    relax(discs, springs);
    for (int round = 0; round < 300 && separate(discs); ++round) {
    }
    fit_into(discs, size, largest);
    return discs;
}

}  // namespace circlet::detail

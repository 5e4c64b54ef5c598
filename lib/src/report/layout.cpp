// Springs say where each disc would like to be. The discs are then put down one at a time, the
// largest first, each at the nearest place where it and its label are clear of the others.

#include "report/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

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

/// In pixels: the clear space at the edge of the picture, and the smallest disc.
constexpr double margin = 10;
constexpr double least_radius = 5;

/// A spring is as strong as its share of its two ends' weight, so that light parts hold together
/// too.
spring_graph make_springs(std::size_t count, std::span<const weighted_edge> edges) {
    spring_graph springs(count);
    std::vector<double> degrees(count, 0.0);
    for (const weighted_edge& edge : edges) {
        degrees[edge.source] += edge.weight;
        degrees[edge.target] += edge.weight;
    }
    for (const weighted_edge& edge : edges) {
        add_edge(edge.source, edge.target,
                 edge.weight / std::sqrt(degrees[edge.source]) / std::sqrt(degrees[edge.target]),
                 springs);
    }
    return springs;
}

/// Fruchterman and Reingold's method, from a sunflower with the first disc in the middle.
std::vector<point> relax(std::span<const labelled_disc> items, const spring_graph& springs) {
    const auto count = static_cast<double>(items.size());
    const double reach = 2 * std::sqrt(count);
    std::vector<point> centres = sunflower({{}, reach}, items.size());
    std::vector<plane::point_type> places(items.size());
    std::vector<double> masses;
    for (std::size_t nth = 0; nth < items.size(); ++nth) {
        places[nth][0] = centres[nth].x;
        places[nth][1] = centres[nth].y;
        masses.push_back(0.6 + std::sqrt(items[nth].amount / items.front().amount));
    }
    const auto pull = [&](auto edge, double, double distance, const spring_graph&) {
        return 1.5 * springs[edge] * distance;
    };
    // From afar any two discs attract a little, or parts with no edge between them would fly off.
    const auto push = [&](auto one, auto other, double, double distance, const spring_graph&) {
        return masses[one] * masses[other] * (1.5 / distance - 0.7 * distance / count);
    };
    boost::fruchterman_reingold_force_directed_layout(
        springs,
        boost::make_iterator_property_map(places.begin(), get(boost::vertex_index, springs)),
        plane(-10 * reach, -10 * reach, 10 * reach, 10 * reach),
        boost::attractive_force(pull)
            .repulsive_force(push)
            .force_pairs(boost::all_force_pairs())
            .cooling(boost::linear_cooling<double>(200, reach / 4)));
    for (std::size_t nth = 0; nth < items.size(); ++nth) {
        centres[nth] = {places[nth][0], places[nth][1]};
    }
    return centres;
}

/// Turns the points so that they are most spread along the longer side of `size`, and stretches
/// each direction to run from -1 to 1.
void normalise(std::vector<point>& points, point size) {
    point mean;
    for (const point each : points) mean = mean + each * (1.0 / static_cast<double>(points.size()));
    point twice_the_axis;
    for (const point each : points) {
        const point offset = each - mean;
        twice_the_axis = twice_the_axis +
                         point{offset.x * offset.x - offset.y * offset.y, 2 * offset.x * offset.y};
    }
    const double angle = std::atan2(twice_the_axis.y, twice_the_axis.x) / 2 +
                         (size.y > size.x ? std::numbers::pi / 2 : 0.0);
    for (point& each : points) {
        each = {each.x * std::cos(angle) + each.y * std::sin(angle),
                each.y * std::cos(angle) - each.x * std::sin(angle)};
    }
    for (const auto along : {&point::x, &point::y}) {
        const auto [low, high] = std::ranges::minmax(points, {}, along);
        const double half = std::max((high.*along - low.*along) / 2, 0.5);
        for (point& each : points)
            each.*along = (each.*along - (low.*along + high.*along) / 2) / half;
    }
}

/// A disc or a label: all points within `radius` of a rectangle.
struct rounded_box {
    point centre;
    point half;
    double radius;

    [[nodiscard]] bool meets(const rounded_box& other, double clearance) const {
        const point apart = centre - other.centre;
        const point gap{std::max(std::abs(apart.x) - half.x - other.half.x, 0.0),
                        std::max(std::abs(apart.y) - half.y - other.half.y, 0.0)};
        const double needed = radius + other.radius + clearance;
        return gap.x * gap.x + gap.y * gap.y < needed * needed;
    }
};

class canvas {
public:
    explicit canvas(const layout_options& options)
        : options_(options), steps_(sunflower({{}, length(options.size)}, 24'000)) {}

    void clear() { taken_.clear(); }

    /// Puts a disc at the free place that is nearest to `wanted`, which runs from -1 to 1.
    std::optional<disc> put(double radius, point label, point wanted) {
        if (options_.holds_label(radius, label)) label = {};
        const point low{margin + std::max(radius, label.x / 2), margin + radius};
        const point high = options_.size - low - point{0, label.y + label_gap};
        const point middle = (low + high) * 0.5;
        const point start =
            middle + point{wanted.x * (high.x - low.x), wanted.y * (high.y - low.y)} * spread;
        for (const point step : steps_) {
            const point at = start + step - steps_.front();
            if (at.x < low.x || at.x > high.x || at.y < low.y || at.y > high.y) continue;
            const rounded_box round{at, {}, radius};
            const rounded_box text{at + point{0, radius + label_gap + label.y / 2}, label * 0.5, 0};
            const auto is_met = [&](const rounded_box& other) {
                return round.meets(other, options_.clearance) ||
                       text.meets(other, options_.clearance);
            };
            if (std::ranges::any_of(taken_, is_met)) continue;
            taken_.insert(taken_.end(), {round, text});
            return disc{at, radius};
        }
        return std::nullopt;
    }

    /// The step that brings all that has been put down to the middle of the picture.
    [[nodiscard]] point centring() const {
        point low = options_.size;
        point high;
        for (const rounded_box& each : taken_) {
            for (const auto along : {&point::x, &point::y}) {
                const double reach = each.half.*along + each.radius;
                low.*along = std::min(low.*along, each.centre.*along - reach);
                high.*along = std::max(high.*along, each.centre.*along + reach);
            }
        }
        return (options_.size - low - high) * 0.5;
    }

private:
    /// Below a half, so that the discs keep off the corners unless they need them.
    static constexpr double spread = 0.44;

    const layout_options& options_;
    std::vector<point> steps_;
    std::vector<rounded_box> taken_;
};

}  // namespace

bool layout_options::holds_label(double radius, point label) const {
    return labels_inside && length(label) / 2 <= radius;
}

std::vector<disc> lay_out(std::span<const labelled_disc> items,
                          std::span<const weighted_edge> edges, const layout_options& options) {
    if (items.empty()) return {};
    std::vector<point> wanted = relax(items, make_springs(items.size(), edges));
    normalise(wanted, options.size);

    double total = 0.0;
    for (const labelled_disc& item : items) total += item.amount;
    double zoom = std::min(
        std::sqrt(options.cover * options.size.x * options.size.y / std::numbers::pi / total),
        options.largest_radius / std::sqrt(items.front().amount));
    canvas picture(options);
    std::vector<disc> discs;
    for (int attempt = 0; attempt < 8 && discs.size() < items.size(); ++attempt) {
        picture.clear();
        discs.clear();
        for (const labelled_disc& item : items) {
            const double radius = std::max(least_radius, zoom * std::sqrt(item.amount));
            const std::optional<disc> placed =
                picture.put(radius, item.label, wanted[discs.size()]);
            if (!placed) break;
            discs.push_back(*placed);
        }
        zoom *= 0.92;
    }
    const point step = picture.centring();
    for (disc& each : discs) each.centre = each.centre + step;
    return discs;
}

std::vector<point> sunflower(const disc& area, std::size_t count) {
    if (count == 1) return {area.centre};
    std::vector<point> points;
    for (std::size_t nth = 0; nth < count; ++nth) {
        const auto place = static_cast<double>(nth);
        const double angle = place * 2 * std::numbers::pi / std::numbers::phi;
        const double out = area.radius * std::sqrt((place + 0.5) / static_cast<double>(count));
        points.push_back(area.centre + point{std::cos(angle), std::sin(angle)} * out);
    }
    return points;
}

}  // namespace circlet::detail

#include "report/maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include <circlet/wording.hpp>
#include "report/layout.hpp"
#include "report/svg.hpp"

namespace circlet::detail {
namespace {

constexpr point map_size{460, 400};
constexpr std::size_t most_named_members = 40;
/// Of a byte of text, at the size of the labels. Other scripts take more bytes, and so fit too.
constexpr double letter_width = 6.3;

/// The heaviest `most` of `edges`, as lines whose width is in proportion to their weight. They
/// bend a little, so that one that passes behind a disc does not seem to end at it.
markup draw_edges(std::vector<weighted_edge> edges, std::span<const disc> discs, std::size_t most,
                  double widest) {
    std::ranges::stable_sort(edges, std::greater(), &weighted_edge::weight);
    edges.resize(std::min(edges.size(), most));
    markup lines;
    for (const weighted_edge& edge : edges) {
        const point from = discs[edge.source].centre;
        const point to = discs[edge.target].centre;
        const point bend{(from.x + to.x) / 2 + (to.y - from.y) / 7,
                         (from.y + to.y) / 2 - (to.x - from.x) / 7};
        lines += empty_element(
            "path",
            {{"d", fmt::format("M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}", from.x, from.y, bend.x,
                               bend.y, to.x, to.y)},
             {"stroke-width", std::max(0.25, widest * edge.weight / edges.front().weight)}});
    }
    return element("g", {{"fill", "none"}, {"stroke", faint_ink}, {"stroke-opacity", 0.45}}, lines);
}

markup draw_disc(const disc& place, std::string_view fill, std::string_view outline) {
    return empty_element("circle", {{"cx", place.centre.x},
                                    {"cy", place.centre.y},
                                    {"r", place.radius},
                                    {"fill", fill},
                                    {"stroke", outline},
                                    {"stroke-width", 1.2}});
}

markup draw_community(const findings& found, std::size_t rank, const disc& place) {
    const explanation& reasons = found.explanations[rank];
    const std::string number = std::to_string(found.numbers[rank]);
    const std::string word = reasons.words.empty() ? "" : reasons.words.front().label;
    const bool word_fits = !word.empty() && place.radius >= 19 &&
                           static_cast<double>(word.size()) * letter_width <= 1.9 * place.radius;
    const auto [x, y] = place.centre;
    markup text =
        element("g", {{"font-weight", "bold"}, {"font-size", place.radius < 10 ? 10.0 : 13.0}},
                label({x, word_fits ? y - 7 : y}, "middle", number));
    if (word_fits) text += element("g", {{"font-size", 12}}, label({x, y + 7}, "middle", word));
    return element(
        "g", {{"class", "community"}},
        element("title", fmt::format("Community {}: {}", number, counted(reasons.size, "member"))) +
            draw_disc(place, "#fff", "none") +
            element("g", {{"fill-opacity", 0.3}},
                    draw_disc(place, colour_of(rank), colour_of(rank))) +
            text);
}

/// Seven colours and three shapes tell 21 communities apart, and neighbours in rank even in grey.
markup draw_member(const disc& place, std::size_t rank) {
    if (rank % 3 == 0) return draw_disc(place, colour_of(rank), "#fff");
    const double side = 1.75 * place.radius;
    return empty_element(
        "rect", {{"x", -side / 2},
                 {"y", -side / 2},
                 {"width", side},
                 {"height", side},
                 {"fill", colour_of(rank)},
                 {"stroke", "#fff"},
                 {"transform", fmt::format("translate({:.1f} {:.1f}) rotate({})", place.centre.x,
                                           place.centre.y, rank % 3 == 1 ? 0 : 45)}});
}

/// Each name that has room below its member, clear of the names before it.
markup name_members(const name_table& names, std::span<const disc> discs) {
    std::vector<disc> taken;
    markup labels;
    for (std::size_t member = 0; member < discs.size(); ++member) {
        const double half = static_cast<double>(names[member].size()) * letter_width * 0.45;
        if (half > map_size.x / 8) continue;
        const point at{std::clamp(discs[member].centre.x, half, map_size.x - half),
                       discs[member].centre.y + discs[member].radius + 6};
        const auto collides = [&](const disc& other) {
            return std::abs(other.centre.x - at.x) < other.radius + half &&
                   std::abs(other.centre.y - at.y) < 11;
        };
        if (std::ranges::any_of(taken, collides)) continue;
        taken.push_back({at, half});
        labels += label(at, "middle", names[member]);
    }
    // A white edge lets them be read over lines.
    return element("g",
                   {{"font-size", 11},
                    {"stroke", "#fff"},
                    {"stroke-width", 2.5},
                    {"stroke-linejoin", "round"},
                    {"paint-order", "stroke"}},
                   labels);
}

/// Each community's number, in the midst of its members.
markup number_communities(const findings& found, std::span<const disc> discs) {
    std::vector<point> sums(found.numbers.size());
    for (std::size_t member = 0; member < discs.size(); ++member) {
        sums[found.ranks[member]].x += discs[member].centre.x;
        sums[found.ranks[member]].y += discs[member].centre.y;
    }
    markup labels;
    for (std::size_t rank = 0; rank < std::min(found.numbers.size(), most_mapped_communities);
         ++rank) {
        const auto size = static_cast<double>(found.explanations[rank].size);
        if (size < 5) break;
        const point midst{sums[rank].x / size, sums[rank].y / size};
        labels += draw_disc({midst, 9}, "#fff", colour_of(rank)) +
                  label(midst, "middle", std::to_string(found.numbers[rank]));
    }
    return element("g", {{"font-weight", "bold"}, {"font-size", 12}}, labels);
}

}  // namespace

std::string_view colour_of(std::size_t rank) {
    return palette[rank % palette.size()];
}

markup community_map(const findings& found) {
    std::vector<double> radii;
    for (const explanation& each : found.explanations) {
        if (radii.size() == most_mapped_communities) break;
        radii.push_back(std::sqrt(each.size));
    }
    // A disc must hold its number.
    for (double& radius : radii) radius = std::max(radius, radii.front() / 7);
    std::vector<weighted_edge> links;
    for (const auto& [first, second, weight] : found.links)
        links.push_back({first, second, weight});

    const std::vector<disc> discs = lay_out(radii, links, map_size, 62);
    markup content = draw_edges(links, discs, most_drawn_links, 8);
    for (std::size_t rank = 0; rank < discs.size(); ++rank) {
        content += draw_community(found, rank, discs[rank]);
    }
    return picture("A map of the communities and the weight between them", map_size, content);
}

markup member_map(const findings& found) {
    const std::vector<disc> discs = lay_out(std::vector(found.ranks.size(), 1.0), found.edges,
                                            {map_size.x, map_size.y - 12}, 6.5);
    markup content = draw_edges(found.edges, discs, most_drawn_edges, 1.6);
    for (std::size_t member = 0; member < discs.size(); ++member) {
        const index_type rank = found.ranks[member];
        content +=
            element("g", {{"class", "member"}},
                    element("title", fmt::format("{}, in community {}", (*found.members)[member],
                                                 found.numbers[rank])) +
                        draw_member(discs[member], rank));
    }
    content += discs.size() <= most_named_members ? name_members(*found.members, discs)
                                                  : number_communities(found, discs);
    return picture("A map of the members and their edges", map_size, content);
}

}  // namespace circlet::detail

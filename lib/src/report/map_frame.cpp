#include "report/map_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <circlet/detail/wording.hpp>

#include "score/label_words.hpp"

namespace circlet::detail {
namespace {

constexpr double line_spacing = 1.2;
constexpr double note_size = 12;
/// A community's lines go to this many of its neighbours, and to those that have it among theirs.
constexpr std::size_t lines_each = 3;

/// The height that is kept for notes at the foot of a map.
double footer_height(const map_format& format) {
    return format.size.x > format.size.y ? 24 : 52;
}

}  // namespace

map_frame::map_frame(const roster& shown, const map_format& format, double cover, bool hollow)
    : shown_(shown),
      format_(format),
      layout_{format.size - point{0, footer_height(format)}, cover,
              cover * std::min(format.size.x, format.size.y) * 0.9, !hollow,
              shown.communities().size() > few_communities ? 9 : format.size.x / 36} {
    choose_islands();
    link_neighbours();
    std::vector<labelled_disc> items;
    for (const island& each : islands_) {
        items.push_back({static_cast<double>(each.members.size()), label_size(each)});
    }
    const std::vector<disc> discs = lay_out(items, links_, layout_);
    islands_.resize(discs.size());
    for (std::size_t nth = 0; nth < discs.size(); ++nth) islands_[nth].area = discs[nth];
    std::erase_if(links_, [&](const weighted_edge& link) { return link.target >= discs.size(); });
}

void map_frame::choose_islands() {
    const std::span<const explanation> communities = shown_.communities();
    const std::size_t count = std::min(communities.size(), format_.most_communities);
    const double width = format_.font_size * (count > few_communities ? 6 : 11);
    const std::size_t longest = format_.size.x < format_.size.y ? 24 : 36;
    for (index_type rank = 0; rank < count; ++rank) {
        const std::span<const index_type> members = shown_.members_of(rank);
        const std::string name = shortened(communities[rank].name, longest);
        islands_.push_back(
            {{}, rank, {members.begin(), members.end()}, wrap(name, format_.font_size, width)});
    }
    if (count < communities.size() || shown_.alone().empty()) return;
    island alone{{}, no_index, {}, {"Alone"}};
    for (std::size_t nth = 0; nth < shown_.alone().size(); ++nth) {
        alone.members.push_back(shown_.members_of(count + nth).front());
    }
    islands_.push_back(std::move(alone));
    std::ranges::stable_sort(islands_, std::greater(),
                             [](const island& each) { return each.members.size(); });
}

void map_frame::link_neighbours() {
    const auto place_of = [&](index_type rank) {
        return static_cast<index_type>(std::ranges::find(islands_, rank, &island::rank) -
                                       islands_.begin());
    };
    for (index_type own = 0; own < islands_.size(); ++own) {
        if (islands_[own].rank == no_index) continue;
        std::size_t drawn = 0;
        for (const neighbour& next : shown_.communities()[islands_[own].rank].neighbours) {
            const index_type other = place_of(shown_.rank_of(next.community));
            if (other == islands_.size() || ++drawn > lines_each) continue;
            const weighted_edge link{std::min(own, other), std::max(own, other), next.reach};
            const auto is_same = [&](const weighted_edge& each) {
                return each.source == link.source && each.target == link.target;
            };
            if (std::ranges::none_of(links_, is_same)) links_.push_back(link);
        }
    }
}

std::string map_frame::size_text(const island& place) const {
    const std::size_t size = place.members.size();
    return shown_.communities().size() > few_communities ? grouped(size) : counted(size, "member");
}

point map_frame::label_size(const island& place) const {
    double width = text_width(size_text(place), format_.font_size);
    for (const std::string& text : place.name) {
        width = std::max(width, text_width(text, format_.font_size));
    }
    return {width, static_cast<double>(place.name.size() + 1) * line_spacing * format_.font_size};
}

std::string_view map_frame::colour(const island& place) {
    return place.rank == no_index ? "#8a94a3" : colour_of(place.rank);
}

markup map_frame::draw_label(const island& place) const {
    const point size = label_size(place);
    const bool inside = layout_.holds_label(place.area.radius, size);
    const point down{0, line_spacing * format_.font_size};
    point at = place.area.centre + down * 0.5 +
               point{0, inside ? -size.y / 2 : place.area.radius + label_gap};
    markup name;
    for (const std::string& text : place.name) {
        name += label(std::exchange(at, at + down), "middle", text);
    }
    const markup lines =
        element("g", {{"font-size", format_.font_size}, {"font-weight", "bold"}}, name) +
        element("g", {{"font-size", format_.font_size - 1}, {"fill", faint_ink}},
                label(at, "middle", size_text(place)));
    return inside ? lines : with_halo(lines);
}

markup map_frame::draw(const island& place, const markup& content) const {
    const bool alone = place.rank == no_index;
    const std::string title =
        fmt::format("{}: {}", alone ? "Alone" : shown_.communities()[place.rank].name,
                    counted(place.members.size(), "member"));
    const markup round = draw_dot(place.area.centre, place.area.radius);
    const markup drawn = element("title", title) + element("g", {{"fill", "#fff"}}, round) +
                         element("g",
                                 {{"class", "disc"},
                                  {"fill", colour(place)},
                                  {"fill-opacity", layout_.labels_inside ? 0.22 : 0.11},
                                  {"stroke", colour(place)},
                                  {"stroke-width", 1.5},
                                  {"stroke-dasharray", alone ? "4 4" : "none"}},
                                 round) +
                         element("g", {{"fill", colour(place)}}, content) + draw_label(place);
    if (!format_.linked) return element("g", {{"class", "community"}}, drawn);
    return element("a", {{"class", "community"}, {"href", address(place)}, {"aria-label", title}},
                   drawn);
}

std::string map_frame::address(const island& place) const {
    if (place.rank == no_index) return "#alone";
    return fmt::format("#community-{}", shown_.communities()[place.rank].community);
}

markup map_frame::finish(std::string_view title, const markup& content,
                         std::vector<std::string> notes) const {
    std::size_t members = 0;
    std::size_t communities = 0;
    for (const island& each : islands_) {
        members += each.members.size();
        communities += each.rank == no_index ? 0 : 1;
    }
    if (members < shown_.ranks().size()) {
        const double share =
            static_cast<double>(members) / static_cast<double>(shown_.ranks().size());
        notes.insert(notes.begin(), fmt::format("{} of {}, with {} of the members.", communities,
                                                counted(shown_.communities().size(), "community"),
                                                percent(share)));
    }
    if (format_.size.x > format_.size.y) notes = {fmt::to_string(fmt::join(notes, " "))};
    markup footer;
    point at{format_.size.x / 2, format_.size.y - 14};
    std::reverse(notes.begin(), notes.end());
    for (const std::string& text : notes) {
        footer += label(at, "middle", text);
        at.y -= 15;
    }
    return picture(title, format_.size,
                   content + element("g", {{"font-size", note_size}, {"fill", faint_ink}}, footer),
                   format_.linked ? "group" : "img");
}

markup draw_edges(std::span<const weighted_edge> edges, std::span<const point> places,
                  double widest, double opacity) {
    if (edges.empty()) return {};
    const double heaviest = std::ranges::max(edges, {}, &weighted_edge::weight).weight;
    markup lines;
    for (const weighted_edge& edge : edges) {
        const point from = places[edge.source];
        const point to = places[edge.target];
        // With a bend, a line that passes behind a disc does not seem to end at it.
        const point bend = (from + to) * 0.5 + point{to.y - from.y, from.x - to.x} * 0.12;
        lines += empty_element(
            "path", {{"d", fmt::format("M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}", from.x, from.y,
                                       bend.x, bend.y, to.x, to.y)},
                     {"stroke-width", widest * std::max(0.1, edge.weight / heaviest)}});
    }
    return element("g",
                   {{"fill", "none"},
                    {"stroke", faint_ink},
                    {"stroke-opacity", opacity},
                    {"pointer-events", "none"}},
                   lines);
}

markup draw_dot(point at, double radius, const markup& content) {
    return element("circle", {{"cx", at.x}, {"cy", at.y}, {"r", radius}}, content);
}

markup with_halo(const markup& labels) {
    return element("g",
                   {{"stroke", "#fff"},
                    {"stroke-width", 3},
                    {"stroke-opacity", 0.85},
                    {"stroke-linejoin", "round"},
                    {"paint-order", "stroke"}},
                   labels);
}

}  // namespace circlet::detail

#include "report/maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/detail/wording.hpp>
#include <circlet/edge_stream.hpp>

#include "report/map_frame.hpp"
#include "score/key_members.hpp"
#include "score/label_words.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t most_dots = 1500;
constexpr std::size_t most_drawn_edges = 1500;
constexpr std::size_t longest_id = 14;
constexpr double id_size = 12;

using island = map_frame::island;

/// The radius of a dot for which every island has room.
double dot_radius(std::span<const island> islands, double largest) {
    for (const island& each : islands) {
        largest = std::min(largest, 0.5 * each.area.radius / std::sqrt(each.members.size()));
    }
    return largest;
}

/// A place for each member, well inside the island's edge.
std::vector<point> seats_in(const island& place, double dot) {
    const double inset =
        std::max(1.6 * dot, 0.5 * place.area.radius / std::sqrt(place.members.size()));
    return sunflower({place.area.centre, place.area.radius - inset}, place.members.size());
}

/// The members of a map, and where each is drawn.
class seating {
public:
    seating(const roster& shown, const map_frame& frame)
        : dot_(dot_radius(frame.islands(), 5)),
          homes_(shown.ranks().size(), nullptr),
          places_(homes_.size()) {
        for (const island& each : frame.islands()) {
            for (const index_type member : each.members) homes_[member] = &each;
        }
        stream_edges(shown.found().graph, [&](std::span<const weighted_edge> some) {
            for (const weighted_edge& edge : some) {
                if (homes_[edge.source] && homes_[edge.target] && edge.source != edge.target) {
                    edges_.push_back(edge);
                }
            }
        });
        const std::vector<point> pulls = find_pulls();
        for (const island& each : frame.islands()) seat(each, pulls);
    }

    [[nodiscard]] double dot() const noexcept { return dot_; }
    [[nodiscard]] std::span<const point> places() const noexcept { return places_; }
    [[nodiscard]] const std::vector<weighted_edge>& edges() const noexcept { return edges_; }

private:
    /// By member: the directions of their edges to other islands, each by its share of the weight.
    [[nodiscard]] std::vector<point> find_pulls() const {
        std::vector<point> pulls(homes_.size());
        buffer<double> degrees(homes_.size(), 0.0);
        for (const auto& [source, target, weight] : edges_) {
            degrees[source] += weight;
            degrees[target] += weight;
        }
        for (const auto& [source, target, weight] : edges_) {
            if (homes_[source] == homes_[target]) continue;
            const point way = homes_[target]->area.centre - homes_[source]->area.centre;
            pulls[source] = pulls[source] + way * (weight / degrees[source] / length(way));
            pulls[target] = pulls[target] - way * (weight / degrees[target] / length(way));
        }
        return pulls;
    }

    /// Those who are pulled hardest choose first, and sit on the side that they are pulled to.
    void seat(const island& place, std::span<const point> pulls) {
        std::vector<index_type> members = place.members;
        std::ranges::stable_sort(members, std::greater(),
                                 [&](index_type member) { return length(pulls[member]); });
        std::vector<point> seats = seats_in(place, dot_);
        // A little upwards, since each id goes below its dot.
        for (point& at : seats) at.y -= 0.4 * dot_;
        for (const index_type member : members) {
            const point wanted = place.area.centre + pulls[member] * (10 * place.area.radius);
            const auto nearest =
                std::ranges::min_element(seats, {}, [&](point at) { return length(at - wanted); });
            places_[member] = *nearest;
            seats.erase(nearest);
        }
    }

    double dot_;
    std::vector<const island*> homes_;
    std::vector<point> places_;
    std::vector<weighted_edge> edges_;
};

/// The ids that there is room for, each below its member.
class id_labels {
public:
    id_labels(const seating& seats, const map_format& format) : seats_(seats), size_(format.size) {}

    void add(index_type member, std::string_view id) {
        if (std::ranges::find(tried_, member) != tried_.end()) return;
        tried_.push_back(member);
        const std::string text = shortened(id, longest_id);
        const double half = text_width(text, id_size) * 0.46;
        const point at = seats_.places()[member] + point{0, seats_.dot() + 7};
        const auto meets = [&](const disc& other) {
            return std::abs(other.centre.x - at.x) < other.radius + half &&
                   std::abs(other.centre.y - at.y) < id_size;
        };
        const auto covers = [&](point dot) {
            return std::abs(dot.x - at.x) < half && std::abs(dot.y - at.y) < id_size / 2;
        };
        if (at.x < half || at.x + half > size_.x || std::ranges::any_of(taken_, meets) ||
            std::ranges::any_of(seats_.places(), covers)) {
            return;
        }
        taken_.push_back({at, half});
        any_cut_ = any_cut_ || text != id;
        drawn_ += label(at, "middle", text);
    }

    [[nodiscard]] markup drawn() const {
        return element("g", {{"font-size", id_size}, {"pointer-events", "none"}},
                       with_halo(drawn_));
    }

    /// Empty if every id is there in full.
    [[nodiscard]] std::string note() const {
        if (taken_.size() == tried_.size()) return any_cut_ ? "Long ids are cut short." : "";
        return fmt::format("Room for {} of {} ids{}.", taken_.size(), tried_.size(),
                           any_cut_ ? "; long ones are cut short" : "");
    }

private:
    const seating& seats_;
    point size_;
    std::vector<index_type> tried_;
    /// A centre and half a width for each.
    std::vector<disc> taken_;
    bool any_cut_ = false;
    markup drawn_;
};

/// The core members choose first.
id_labels label_members(const roster& shown, const map_frame& frame, const seating& seats,
                        const map_format& format) {
    id_labels labels(seats, format);
    if (!shown.names_members()) return labels;
    const evidence& given = shown.found().given;
    for (const island& each : frame.islands()) {
        if (each.rank == no_index) continue;
        for (const index_type member : shown.communities()[each.rank].central) {
            labels.add(member, member_label(given, member));
        }
    }
    for (const island& each : frame.islands()) {
        for (const index_type member : each.members)
            labels.add(member, member_label(given, member));
    }
    return labels;
}

}  // namespace

markup community_map(const roster& shown, const map_format& format) {
    const bool dotted = shown.ranks().size() <= most_dots;
    map_format fitted = format;
    if (shown.communities().size() <= few_communities) fitted.font_size *= 1.15;
    const map_frame frame(shown, fitted, dotted ? 0.27 : 0.3, dotted);
    const double dot = dot_radius(frame.islands(), 8);
    std::vector<point> centres;
    markup discs;
    for (const island& each : frame.islands()) {
        centres.push_back(each.area.centre);
        markup dots;
        if (dotted) {
            for (const point at : seats_in(each, dot)) dots += draw_dot(at, dot);
        }
        discs += frame.draw(each, dots);
    }
    // On the page, the caption says this.
    std::vector<std::string> key;
    if (!format.linked) {
        key.emplace_back(dotted ? "Each dot is a member." : "Numbers count members.");
        if (!frame.links().empty()) key.emplace_back("Wider lines join closer communities.");
    }
    return frame.finish("A map of the communities",
                        draw_edges(frame.links(), centres, 12, 0.2) + discs, key);
}

markup member_map(const roster& shown, const map_format& format) {
    const map_frame frame(shown, format, 0.42, true);
    const seating seats(shown, frame);
    markup discs;
    markup dots;
    for (const island& each : frame.islands()) {
        discs += frame.draw(each);
        markup own;
        for (const index_type member : each.members) {
            const markup id = shown.names_members()
                                  ? element("title", member_label(shown.found().given, member))
                                  : "";
            own += draw_dot(seats.places()[member], seats.dot(), id);
        }
        dots += element("a",
                        {{"class", "members"},
                         {"href", frame.address(each)},
                         {"tabindex", "-1"},
                         {"fill", map_frame::colour(each)}},
                        own);
    }

    const id_labels labels = label_members(shown, frame, seats, format);
    std::vector<std::string> notes;
    if (!labels.note().empty()) notes.push_back(labels.note());
    std::vector<weighted_edge> edges = seats.edges();
    if (edges.size() > most_drawn_edges) {
        notes.push_back(fmt::format("The {} heaviest of {} edges.", grouped(most_drawn_edges),
                                    grouped(edges.size())));
        std::ranges::stable_sort(edges, std::greater(), &weighted_edge::weight);
        edges.resize(most_drawn_edges);
    }
    const double opacity = edges.size() > 400 ? 0.14 : 0.32;
    return frame.finish(
        "A map of the members and their edges",
        discs + draw_edges(edges, seats.places(), edges.size() > 400 ? 1.4 : 2.2, opacity) + dots +
            labels.drawn(),
        notes);
}

}  // namespace circlet::detail

#include "cluster/tallies.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cluster/tallied_level.hpp"
#include "support/counting_sort.hpp"

namespace circlet::detail {
namespace {

/// Slots are read this many at a time, which is a cache line.
constexpr std::size_t slots_at_once = 4;
/// A heavy community costs every visit, so it must hold this share of the volume.
constexpr double least_heavy_share = 1.0 / 512;
constexpr double much_light_share = 0.02;

/// The place of the last of `circles` that is at most `circle`, or else 0. With no branch to
/// mispredict, several of these searches run at once.
std::size_t last_up_to(std::span<const index_type> circles, index_type circle) noexcept {
    std::size_t place = 0;
    for (std::size_t size = circles.size(); size > 1; size -= size / 2)
        place += circles[place + size / 2] <= circle ? size / 2 : 0;
    return place;
}

}  // namespace

tallies::tallies(const level_graph& graph, const labels& communities, const workers& pool)
    : graph_(graph),
      nodes_(*graph.circles),
      volumes_(sum_by_group(graph.volumes, communities, communities.size(), pool)),
      started_(are_singletons(communities, pool)
                   ? graph.circles
                   : std::make_shared<circle_lists>(
                         sum_lists(nodes_, communities, communities.size(), pool))),
      slots_(communities.size(), most_heavy),
      changed_of_(communities.size(), no_index) {
    choose_heavy();
    width_ = (heavy_.size() + slots_at_once - 1) / slots_at_once * slots_at_once;
    table_.assign(nodes_.circle_count() * width_, amount{});
    for (const index_type community : heavy_) add((*started_)[community], 1, community);
    for (index_type community = 0; community < slots_.size(); ++community) {
        if (slots_[community] == most_heavy && is_long(started_->length(community)))
            list_to_change(community).complete(nodes_.circle_count());
    }
    list_light_nodes(communities);
}

void tallies::choose_heavy() {
    double total = 0.0;
    for (index_type community = 0; community < volumes_.size(); ++community)
        total += started_->length(community) > 0 ? volumes_[community] : 0.0;
    for (index_type community = 0; community < volumes_.size(); ++community) {
        if (started_->length(community) > 0 && volumes_[community] > least_heavy_share * total)
            heavy_.push_back(community);
    }
    std::ranges::stable_sort(heavy_, std::greater(),
                             [&](index_type each) { return volumes_[each]; });
    // The table must stay linear in the lists.
    const std::size_t room = (2 * nodes_.circles.size() + 2'000'000) / nodes_.circle_count();
    heavy_.resize(std::min({heavy_.size(), most_heavy, room}));

    double light = total;
    for (std::size_t slot = 0; slot < heavy_.size(); ++slot) {
        slots_[heavy_[slot]] = static_cast<std::uint8_t>(slot);
        light -= volumes_[heavy_[slot]];
    }
    much_light_ = light > much_light_share * total;
}

void tallies::list_light_nodes(const labels& communities) {
    const auto for_each_entry = [&](std::size_t /*share*/, const auto& visit) {
        for (index_type node = 0; node < communities.size(); ++node) {
            if (slots_[communities[node]] < most_heavy) continue;
            for (const index_type circle : nodes_[node].circles) visit(circle, node);
        }
    };
    light_starts_ = counting_sort<std::uint64_t>(
        nodes_.circle_count(), for_each_entry,
        [&](std::size_t total) { light_nodes_.resize(total); },
        [&](std::size_t place, index_type node) { light_nodes_[place] = node; });
}

circle_list tallies::list_of(index_type community) const noexcept {
    if (changed_of_[community] == no_index) return (*started_)[community];
    const changed_list& list = changed_[changed_of_[community]];
    return {list.circles, list.amounts.data()};
}

double tallies::link(const circle_list& list, index_type community) const noexcept {
    amount sum{};
    if (const std::size_t slot = slots_[community]; slot < most_heavy) {
        for (std::size_t nth = 0; nth < list.size(); ++nth)
            sum.terms += list[nth].terms * table_[list.circles[nth] * width_ + slot].terms;
        return nodes_.unit * sum.sum();
    }
    if (list.size() == 0) return 0.0;
    const circle_list tally = list_of(community);
    if (tally.size() == nodes_.circle_count()) {
        for (std::size_t nth = 0; nth < list.size(); ++nth) {
            const index_type circle = list.circles[nth];
            sum.terms += list[nth].terms * tally[circle].terms * (*nodes_.factors)[circle];
        }
        return nodes_.unit * sum.sum();
    }
    const auto& [shorter, longer] =
        list.size() < tally.size() ? std::pair(list, tally) : std::pair(tally, list);
    for (std::size_t nth = 0; nth < shorter.size(); ++nth) {
        const index_type circle = shorter.circles[nth];
        const std::size_t place = last_up_to(longer.circles, circle);
        const float factor = longer.circles[place] == circle ? (*nodes_.factors)[circle] : 0.0F;
        sum.terms += shorter[nth].terms * longer[place].terms * factor;
    }
    return nodes_.unit * sum.sum();
}

void tallies::link_heavy(const circle_list& list, heavy_links& links) const noexcept {
    for (std::size_t first = 0; first < width_; first += slots_at_once) {
        std::array<amount, slots_at_once> sums{};
        for (std::size_t nth = 0; nth < list.size(); ++nth) {
            const amount* const tally = &table_[list.circles[nth] * width_ + first];
            const amount own = list[nth];
            for (std::size_t slot = 0; slot < slots_at_once; ++slot)
                sums[slot].terms += own.terms * tally[slot].terms;
        }
        for (std::size_t slot = 0; slot < slots_at_once; ++slot)
            links[first + slot] = nodes_.unit * sums[slot].sum();
    }
}

double tallies::score_of_staying(index_type node, index_type community, double link,
                                 double null_factor) const noexcept {
    const double own = graph_.volumes[node];
    // Rounded up a little, so that a node stays where rounding alone would break a tie.
    return link * (1 + 0x1p-22) - nodes_.self_weight(nodes_[node]) -
           null_factor * own * (volumes_[community] - own);
}

double tallies::gain(node_move move, bool is_alone, double null_factor) const noexcept {
    const circle_list list = nodes_[move.node];
    const double joining =
        move.to == no_index
            ? 0.0
            : link(list, move.to) - null_factor * graph_.volumes[move.node] * volumes_[move.to];
    return is_alone ? joining
                    : joining - score_of_staying(move.node, move.from, link(list, move.from),
                                                 null_factor);
}

void tallies::move(node_move move, bool was_alone) {
    const circle_list list = nodes_[move.node];
    volumes_[move.to] += graph_.volumes[move.node];
    volumes_[move.from] = was_alone ? 0.0 : volumes_[move.from] - graph_.volumes[move.node];
    add(list, 1, move.to);
    if (!was_alone || slots_[move.from] < most_heavy) return add(list, -1, move.from);
    index_type& changed = changed_of_[move.from];
    if (changed != no_index) changed_[changed] = {};
    changed = 0;
}

void tallies::add(const circle_list& list, float sign, index_type community) {
    if (const std::size_t slot = slots_[community]; slot < most_heavy) {
        for (std::size_t nth = 0; nth < list.size(); ++nth) {
            const index_type circle = list.circles[nth];
            table_[circle * width_ + slot].terms +=
                list[nth].terms * (sign * (*nodes_.factors)[circle]);
        }
        return;
    }
    if (list.size() == 0) return;

    changed_list& changed = list_to_change(community);
    changed.add(list, sign);
    if (is_long(changed.circles.size())) changed.complete(nodes_.circle_count());
}

tallies::changed_list& tallies::list_to_change(index_type community) {
    index_type& changed = changed_of_[community];
    if (changed == no_index || changed == 0) {
        const circle_list before = list_of(community);
        changed_list copy{{before.circles.begin(), before.circles.end()},
                          std::vector<amount>(before.size())};
        for (std::size_t nth = 0; nth < before.size(); ++nth) copy.amounts[nth] = before[nth];
        changed = static_cast<index_type>(changed_.size());
        changed_.push_back(std::move(copy));
    }
    return changed_[changed];
}

void tallies::changed_list::complete(std::size_t circle_count) {
    if (circles.size() == circle_count) return;
    std::vector<amount> all(circle_count);
    for (std::size_t nth = 0; nth < circles.size(); ++nth) all[circles[nth]] = amounts[nth];
    amounts = std::move(all);
    circles.resize(circle_count);
    std::iota(circles.begin(), circles.end(), 0);
}

/// In place, from the back, so that only the entries above the first new circle are shifted.
void tallies::changed_list::add(const circle_list& list, float sign) {
    std::size_t missing = 0;
    auto found = circles.begin();
    for (std::size_t nth = 0; nth < list.size(); ++nth) {
        found = std::lower_bound(found, circles.end(), list.circles[nth]);
        const bool present = found != circles.end() && *found == list.circles[nth];
        if (present) amounts[found - circles.begin()].terms += list[nth].terms * sign;
        missing += present ? 0 : 1;
    }

    std::size_t end = circles.size();
    circles.resize(end + missing);
    amounts.resize(end + missing);
    for (std::size_t nth = list.size() - 1; missing > 0; --nth) {
        const index_type circle = list.circles[nth];
        const std::size_t place =
            std::lower_bound(circles.data(), circles.data() + end, circle) - circles.data();
        if (place < end && circles[place] == circle) continue;
        std::copy_backward(circles.data() + place, circles.data() + end,
                           circles.data() + end + missing);
        std::copy_backward(amounts.data() + place, amounts.data() + end,
                           amounts.data() + end + missing);
        --missing;
        circles[place + missing] = circle;
        amounts[place + missing] = {list[nth].terms * sign};
        end = place;
    }
}

}  // namespace circlet::detail

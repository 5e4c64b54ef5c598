// Who is at the core of each community, and who reaches out of it. No pair of members is ever
// listed: a circle is tallied by community once, and keeps only the few communities in which it is
// most at home, so that a circle of a million members costs a million steps.

#include "score/key_members.hpp"

#include <algorithm>
#include <array>
#include <compare>
#include <functional>
#include <tuple>
#include <vector>

#include <circlet/detail/buffer.hpp>

#include "support/accumulator.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

/// What ranks a member within their community, field by field.
struct standing {
    /// Circles shared with the community, by strength; or the weight of ties inside it.
    double inside = 0.0;
    /// The fellow members met in those circles, each as often as they are met.
    double meetings = 0.0;
    /// All circles, or all ties.
    double total = 0.0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the defaulted comparison
    friend auto operator<=>(const standing&, const standing&) = default;
};

struct scored_community {
    double score = 0.0;
    index_type community = no_index;
};

/// Each member's standing and reach, from circles or cascades.
class group_contacts {
public:
    group_contacts(const explained_groups& data, disclosure level)
        : data_(data), standings_(data.communities.size()), homes_(data.given.group_count()) {
        accumulator<index_type> held(data.sizes.size());
        buffer<index_type> members;
        for (index_type group = 0; group < homes_.size(); ++group) {
            data.pool.throw_if_cancelled();
            const std::string_view owner = data.given.owner_of(group);
            // An owner who is in all of their own circles would stand out as that.
            const index_type hidden = level == disclosure::everything || owner.empty()
                                          ? no_index
                                          : data.given.circles()->find_member(owner);
            if (!tally(group, hidden, held)) continue;
            const std::span<const index_type> listed = data.given.members_of(group);
            const std::span<const double> strengths = data.strengths_of(group);
            members.insert(members.end(), listed.begin(), listed.end());
            groups_.resize(members.size(), group);
            strengths_.insert(strengths_.end(), strengths.begin(), strengths.end());
        }
        by_member_ = grouping(members, standings_.size());
    }

    /// Adds the member's reach into each community to `reach`.
    standing read(index_type member, accumulator<double>& reach) const {
        for (const index_type membership : by_member_[member]) {
            const double strength = strengths_.empty() ? 1.0 : strengths_[membership];
            for (const auto& [excess, community] : homes_[groups_[membership]]) {
                if (community != no_index) reach.add(community, strength * excess);
            }
        }
        return standings_[member];
    }

private:
    /// Below this, a circle that holds nearly everyone would make a bridge of them all.
    static constexpr double least_excess = 0.05;
    using homes = std::array<scored_community, 3>;

    /// Counts a circle towards the standing of its members other than `hidden`, and finds its
    /// homes. True if it spans communities.
    bool tally(index_type group, index_type hidden, accumulator<index_type>& held) {
        const std::span<const index_type> members = data_.given.members_of(group);
        for (const index_type member : members) {
            if (data_.communities[member] != no_index) held.add(data_.communities[member], 1);
        }
        data_.for_each_member(group, [&](index_type member, double strength) {
            if (data_.communities[member] == no_index || member == hidden) return;
            const index_type fellows = held[data_.communities[member]] - 1;
            standing& own = standings_[member];
            own.inside += fellows > 0 ? strength : 0.0;
            own.meetings += fellows;
            own.total += strength;
        });
        const bool spans = held.keys().size() > 1;
        homes& best = homes_[group];
        held.drain([&](index_type community, double count) {
            const double excess = count / static_cast<double>(members.size()) -
                                  static_cast<double>(data_.sizes[community]) /
                                      static_cast<double>(standings_.size());
            if (excess < least_excess || excess <= best.back().score) return;
            best.back() = {excess, community};
            for (std::size_t at = best.size() - 1; at > 0 && excess > best[at - 1].score; --at) {
                std::swap(best[at], best[at - 1]);
            }
        });
        return spans;
    }

    const explained_groups& data_;
    std::vector<standing> standings_;
    std::vector<homes> homes_;
    /// The memberships of the circles that span communities.
    grouping by_member_;
    buffer<index_type> groups_;
    buffer<double> strengths_;
};

/// The same from ties.
class tie_contacts {
public:
    explicit tie_contacts(const explained_groups& data)
        : ties_(data.given.ties()->graph), communities_(data.communities) {}

    standing read(index_type member, accumulator<double>& reach) const {
        standing own;
        if (member >= ties_.vertex_count()) return own;
        for (auto arc = ties_.offsets()[member]; arc < ties_.offsets()[member + 1]; ++arc) {
            const double weight = ties_.weights().empty() ? 1.0 : ties_.weights()[arc];
            const index_type community = communities_[ties_.targets()[arc]];
            if (community != no_index) reach.add(community, weight);
            own.total += weight;
        }
        own.inside = reach[communities_[member]];
        return own;
    }

private:
    const compact_graph& ties_;
    std::span<const index_type> communities_;
};

struct ranked_member {
    standing score;
    index_type member;
};

/// `members` is a whole community, in any order.
void choose_core(std::span<ranked_member> members, std::size_t count, explanation& explained) {
    const auto ahead = [](const ranked_member& a, const ranked_member& b) {
        return std::tie(b.score, a.member) < std::tie(a.score, b.member);
    };
    std::size_t listed = std::min(count, members.size());
    std::ranges::partial_sort(members, members.begin() + std::min(listed + 1, members.size()),
                              ahead);
    if (listed < members.size()) {
        // Those who are level with someone left out would be there for their ids alone.
        const standing cut = members[listed].score;
        const auto level = [&](const ranked_member& each) { return each.score == cut; };
        if (level(members.front())) {
            explained.more_central = std::ranges::count_if(members, level) - listed;
        } else {
            listed = std::ranges::find_if(members, level) - members.begin();
        }
    }
    for (const ranked_member& each : members.first(listed)) {
        if (each.score.inside == 0 && members.front().score.inside > 0) break;
        explained.central.push_back(each.member);
        explained.centrality.push_back(each.score.inside);
    }
}

struct reach_between {
    index_type first;
    index_type second;
    double reach;
};

/// `links` has each pair of communities once for each direction in which there is any reach.
void choose_neighbours(std::vector<reach_between> links, std::size_t count,
                       std::span<explanation> explanations) {
    const auto ends = [](const reach_between& link) { return std::pair(link.first, link.second); };
    std::ranges::sort(links, {}, ends);
    std::vector<std::vector<scored_community>> best(explanations.size());
    for (auto link = links.begin(); link != links.end(); ++link) {
        double reach = link->reach;
        if (link + 1 != links.end() && ends(link[1]) == ends(*link)) reach += (++link)->reach;
        keep_best(best[link->first], {reach, link->second}, count);
        keep_best(best[link->second], {reach, link->first}, count);
    }
    for (std::size_t community = 0; community < best.size(); ++community) {
        for (const auto& [reach, other] : best[community]) {
            explanations[community].neighbours.push_back({explanations[other].community, reach});
        }
    }
}

template <class Contacts>
void rank_members(const explained_groups& data, const Contacts& contacts,
                  std::span<explanation> explanations) {
    const auto count = static_cast<index_type>(explanations.size());
    partition placed(data.communities.begin(), data.communities.end());
    std::ranges::replace(placed, no_index, count);
    const grouping members(placed, count + 1);

    struct ranked_bridge {
        double score;
        bridge link;
    };
    accumulator<double> of_member(count);
    accumulator<double> of_community(count);
    std::vector<ranked_member> ranked;
    std::vector<reach_between> links;
    for (index_type own = 0; own < count; ++own) {
        data.pool.throw_if_cancelled();
        ranked.clear();
        std::vector<ranked_bridge> bridges;
        for (const index_type member : members[own]) {
            ranked.push_back({contacts.read(member, of_member), member});
            ranked_bridge furthest{0.0, {}};
            of_member.drain([&](index_type other, double reach) {
                if (other == own || reach == 0) return;
                of_community.add(other, reach);
                if (reach > furthest.score)
                    furthest = {reach, {member, explanations[other].community}};
            });
            if (furthest.score > 0) keep_best(bridges, furthest, data.count);
        }
        choose_core(ranked, data.count, explanations[own]);
        for (const ranked_bridge& each : bridges) explanations[own].bridges.push_back(each.link);
        of_community.drain([&](index_type other, double reach) {
            links.push_back({std::min(own, other), std::max(own, other), reach});
        });
    }
    choose_neighbours(std::move(links), data.count, explanations);
}

}  // namespace

std::string_view member_label(const evidence& given, index_type member) {
    const named_graph* ties = given.group_count() == 0 ? given.ties() : nullptr;
    const bool has_label =
        ties != nullptr && member < ties->labels.size() && !ties->labels[member].empty();
    return has_label ? ties->labels[member] : given.members()[member];
}

void find_key_members(const explained_groups& data, disclosure level,
                      std::span<explanation> explanations) {
    if (is_judged_by_ties(data.given)) {
        rank_members(data, tie_contacts(data), explanations);
    } else {
        rank_members(data, group_contacts(data, level), explanations);
    }
}

}  // namespace circlet::detail

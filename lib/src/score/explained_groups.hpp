#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <circlet/evidence.hpp>
#include <circlet/partition.hpp>

#include "support/workers.hpp"

namespace circlet::detail {

/// What each part of an explanation is worked out from.
struct explained_groups {
    const evidence& given;
    /// By member: numbered from 0 with no gaps, or `no_index`.
    std::span<const index_type> communities;
    std::span<const std::size_t> sizes;
    /// The longest that a list may be.
    std::size_t count;
    const workers& pool;

    /// Empty where every strength is 1.
    [[nodiscard]] std::span<const double> strengths_of(std::size_t group) const {
        return given.circles() ? given.circles()->strengths_of(group) : std::span<const double>();
    }

    /// Calls `visit(member, strength)` for each member of a circle or cascade.
    template <class Visit>
    void for_each_member(std::size_t group, const Visit& visit) const {
        const std::span<const index_type> members = given.members_of(group);
        const std::span<const double> strengths = strengths_of(group);
        for (std::size_t at = 0; at < members.size(); ++at) {
            visit(members[at], strengths.empty() ? 1.0 : strengths[at]);
        }
    }
};

/// Inserts `entry` into `best`, which is sorted by falling `score` and at most `count` long. Of
/// equals, the earlier stays ahead.
template <class Entry>
void keep_best(std::vector<Entry>& best, const Entry& entry, std::size_t count) {
    const auto ahead = [](const Entry& a, const Entry& b) { return a.score > b.score; };
    const auto place = std::upper_bound(best.begin(), best.end(), entry, ahead);
    if (static_cast<std::size_t>(place - best.begin()) >= count) return;
    best.insert(place, entry);
    if (best.size() > count) best.pop_back();
}

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <circlet/partition.hpp>

#include "study/held_out_gains.hpp"
#include "study/planted_fit.hpp"

namespace circlet::detail {

/// Circles to judge partitions by, through the number of each circle's members in each community.
/// No pair is weighed, so this favours no measure, and time is linear in the memberships.
/// Communities must be numbered below the number of members.
class circle_tallies {
public:
    /// Adds a circle, with only those of its `members` who are `counted`, if they are two or more.
    void add(std::span<const index_type> members, const std::vector<bool>& counted);

    /// Predicts each member's community from the rest of their circle. In a circle of n, with t
    /// others in a community that holds the share p of all memberships, that community has the
    /// chance (t + a p) / (n - 1 + a), against p with no communities. The concentration a is
    /// fitted.
    [[nodiscard]] held_out_gains predict(const partition& communities) const;

    /// The planted partition model of the pairs in each circle, where a membership weighs 1.
    [[nodiscard]] planted_fit fit(const partition& communities) const;

private:
    /// A community with two or more of a circle's members.
    struct tally {
        std::size_t circle;
        double count;
        /// The community's share of all memberships.
        double share;
    };

    [[nodiscard]] std::vector<double> shares_of(const partition& communities) const;
    [[nodiscard]] std::vector<tally> tallies_of(const partition& communities,
                                                const std::vector<double>& shares) const;

    /// The members of each circle in turn.
    std::vector<index_type> members_;
    std::vector<double> sizes_;
};

}  // namespace circlet::detail

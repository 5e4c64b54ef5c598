#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <circlet/explain.hpp>
#include <circlet/jobs.hpp>

#include "support/grouping.hpp"

namespace circlet::detail {

/// The communities as a report shows them: by *rank*, the largest first. A rank differs from the
/// number that `detect` gives only with a start partition.
class roster {
public:
    /// `found` must outlive this.
    roster(const detection& found, disclosure level);

    [[nodiscard]] const detection& found() const noexcept { return found_; }
    [[nodiscard]] disclosure level() const noexcept { return level_; }
    [[nodiscard]] bool names_members() const noexcept { return level_ != disclosure::no_ids; }

    /// By member.
    [[nodiscard]] std::span<const index_type> ranks() const noexcept { return ranks_; }
    [[nodiscard]] index_type rank_of(index_type number) const { return by_number_.at(number); }
    [[nodiscard]] std::span<const index_type> members_of(std::size_t rank) const {
        return members_[rank];
    }

    /// By rank: those of two members or more, which are all that a reader would call communities.
    [[nodiscard]] std::span<const explanation> communities() const noexcept {
        return std::span(explanations_).first(community_count_);
    }
    /// The ranks after them, each of one member.
    [[nodiscard]] std::span<const explanation> alone() const noexcept {
        return std::span(explanations_).subspan(community_count_);
    }

    /// "3 communities, and 7 members alone".
    [[nodiscard]] std::string counts() const;

private:
    const detection& found_;
    disclosure level_;
    partition ranks_;
    grouping members_;
    std::vector<explanation> explanations_;
    std::size_t community_count_ = 0;
    std::unordered_map<index_type, index_type> by_number_;
};

}  // namespace circlet::detail

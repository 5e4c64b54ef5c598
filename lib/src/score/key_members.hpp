#pragma once

#include <span>
#include <string_view>

#include <circlet/evidence.hpp>
#include <circlet/explain.hpp>

#include "score/explained_groups.hpp"

namespace circlet::detail {

/// Whether ties, and not circles or cascades, decide who matters.
[[nodiscard]] inline bool is_judged_by_ties(const evidence& given) {
    return given.ties() != nullptr && (given.group_count() == 0 || given.share() < 0.5);
}

/// What a reader knows a member by: their label in a plain graph that has one, or else their id.
[[nodiscard]] std::string_view member_label(const evidence& given, index_type member);

/// Fills in the core, the bridges and the neighbours of each community.
void find_key_members(const explained_groups& data, disclosure level,
                      std::span<explanation> explanations);

}  // namespace circlet::detail

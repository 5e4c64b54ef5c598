#include "report/roster.hpp"

#include <fmt/core.h>

#include <utility>

#include <circlet/detail/wording.hpp>

namespace circlet::detail {

roster::roster(const detection& found, disclosure level)
    : found_(found), level_(level), ranks_(number_by_size(found.communities())) {
    const partition& numbers = found.communities();
    std::vector<explanation> by_number = explain_communities(
        found.given, numbers,
        with_limits(explain_options{.disclosure = level}, limits_of(found.options)));
    members_ = grouping(ranks_, by_number.size());
    for (index_type rank = 0; rank < members_.size(); ++rank) {
        by_number_.emplace(numbers[members_[rank].front()], rank);
        community_count_ += members_[rank].size() > 1 ? 1 : 0;
    }
    explanations_.resize(by_number.size());
    for (explanation& each : by_number) explanations_[rank_of(each.community)] = std::move(each);
}

std::string roster::counts() const {
    return counted_communities(explanations_.size(), alone().size());
}

}  // namespace circlet::detail

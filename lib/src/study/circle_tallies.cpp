#include "study/circle_tallies.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "support/accumulator.hpp"

namespace circlet::detail {
namespace {

/// Where circles never cross communities, or ignore them, the best concentration is at no end.
constexpr double least_concentration = 0x1p-6;
constexpr double most_concentration = 0x1p24;

}  // namespace

void circle_tallies::add(std::span<const index_type> members, const std::vector<bool>& counted) {
    const std::size_t before = members_.size();
    for (const index_type member : members) {
        if (counted[member]) members_.push_back(member);
    }
    const std::size_t size = members_.size() - before;
    if (size < 2) return members_.resize(before);
    sizes_.push_back(static_cast<double>(size));
}

std::vector<double> circle_tallies::shares_of(const partition& communities) const {
    std::vector<double> shares(communities.size(), 0.0);
    for (const index_type member : members_)
        shares[communities[member]] += 1 / static_cast<double>(members_.size());
    return shares;
}

std::vector<circle_tallies::tally> circle_tallies::tallies_of(
    const partition& communities, const std::vector<double>& shares) const {
    std::vector<tally> tallies;
    accumulator<double> counts(communities.size());
    auto member = members_.begin();
    for (std::size_t circle = 0; circle < sizes_.size(); ++circle) {
        for (const auto end = member + std::lround(sizes_[circle]); member != end; ++member)
            counts.add(communities[*member], 1);
        counts.drain([&](index_type community, double count) {
            if (count > 1) tallies.push_back({circle, count, shares[community]});
        });
    }
    return tallies;
}

held_out_gains circle_tallies::predict(const partition& communities) const {
    const std::vector<tally> tallies = tallies_of(communities, shares_of(communities));
    const auto predict_at = [&](double concentration) {
        held_out_gains found{.sizes = sizes_};
        for (const double size : sizes_)
            found.gains.push_back(-size * std::log(1 + (size - 1) / concentration));
        for (const tally& each : tallies) {
            found.gains[each.circle] +=
                each.count * std::log(1 + (each.count - 1) / (concentration * each.share));
        }
        return found;
    };
    double concentration = 4.0;
    held_out_gains best = predict_at(concentration);
    for (const double step : {4.0, 0.25, 2.0, 0.5, std::numbers::sqrt2, 1 / std::numbers::sqrt2}) {
        while (concentration * step >= least_concentration &&
               concentration * step <= most_concentration) {
            held_out_gains next = predict_at(concentration * step);
            if (next.mean() <= best.mean()) break;
            best = std::move(next);
            concentration *= step;
        }
    }
    return best;
}

planted_fit circle_tallies::fit(const partition& communities) const {
    const std::vector<double> shares = shares_of(communities);
    double inside = 0.0;
    for (const tally& each : tallies_of(communities, shares))
        inside += each.count * (each.count - 1) / (sizes_[each.circle] - 1);
    // Smoothed by one more membership, so that the outer rate is never 0.
    return {inside / static_cast<double>(members_.size() + 1),
            std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0)};
}

}  // namespace circlet::detail

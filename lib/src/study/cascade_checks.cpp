#include <circlet/cascade_checks.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/chance.hpp>
#include <circlet/error.hpp>

#include "support/grouping.hpp"
#include "support/random.hpp"

namespace circlet {
namespace {

/// By member: the middle one of their times, or the later of the middle two.
std::vector<double> median_times(const cascade_set& cascades) {
    std::vector<index_type> adopters;
    std::vector<double> times;
    for (std::size_t cascade = 0; cascade < cascades.cascade_count(); ++cascade) {
        adopters.insert(adopters.end(), cascades.adopters_of(cascade).begin(),
                        cascades.adopters_of(cascade).end());
        times.insert(times.end(), cascades.times_of(cascade).begin(),
                     cascades.times_of(cascade).end());
    }
    const detail::grouping adoptions_of(adopters, cascades.member_count());
    std::vector<double> medians(cascades.member_count(), 0.0);
    std::vector<double> own;
    for (std::size_t member = 0; member < medians.size(); ++member) {
        own.clear();
        for (const index_type each : adoptions_of[member]) own.push_back(times[each]);
        std::sort(own.begin(), own.end());
        if (!own.empty()) medians[member] = own[own.size() / 2];
    }
    return medians;
}

}  // namespace

cascade_set shuffle_times(const cascade_set& cascades, std::uint64_t seed) {
    detail::random_stream random(seed);
    std::vector<double> times;
    for (std::size_t cascade = 0; cascade < cascades.cascade_count(); ++cascade) {
        const std::span<const double> own = cascades.times_of(cascade);
        times.insert(times.end(), own.begin(), own.end());
        random.shuffle(std::span(times).last(own.size()));
    }
    return cascades.with_times(times);
}

double chance_modularity(const cascade_set& cascades, const cascade_options& induce,
                         const cluster_options& cluster) {
    return cascades_by_chance(cascades, induce, cluster).on_induced;
}

partition activity_cohorts(const cascade_set& cascades, std::size_t bins) {
    if (bins == 0) throw option_error("there must be at least 1 bin of dates");
    const std::vector<double> medians = median_times(cascades);
    std::vector<double> sorted = medians;
    std::sort(sorted.begin(), sorted.end());
    partition cohorts;
    for (const double median : medians) {
        const auto earlier = static_cast<std::size_t>(
            std::lower_bound(sorted.begin(), sorted.end(), median) - sorted.begin());
        cohorts.push_back(
            static_cast<index_type>(earlier * std::min(bins, sorted.size()) / sorted.size()));
    }
    return cohorts;
}

cohort_match cohort_agreement(const cascade_set& cascades,
                              std::span<const index_type> communities) {
    communities = communities.first(std::min(communities.size(), cascades.member_count()));
    if (communities.empty()) return {};
    const std::vector<std::size_t> sizes = community_sizes(number_by_size(communities));
    // The effective number of communities: 1 over the probability that two members share one.
    // Unlike the plain count, it is not raised by a few singletons.
    const auto members = static_cast<double>(communities.size());
    const double count =
        members * members / std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0);
    const auto bins = std::max<std::size_t>(2, std::llround(count));
    const partition cohorts = activity_cohorts(cascades, bins);
    // If all members have one date, a single community would get an AMI of 1, which means nothing.
    if (community_sizes(cohorts).size() == 1) return {0.0, 1};
    return {measure_agreement(communities, cohorts).ami, bins};
}

}  // namespace circlet

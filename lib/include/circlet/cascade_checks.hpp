#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <circlet/cascade_network.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// The same members in the same cascades, with each cascade's times dealt out again at random.
[[nodiscard]] cascade_set shuffle_times(const cascade_set& cascades, std::uint64_t seed = 0);

/// The mean modularity that clustering reaches on shuffled times; `cascades_by_chance` tells more.
[[nodiscard]] double chance_modularity(const cascade_set& cascades,
                                       const cascade_options& induce = {},
                                       const cluster_options& cluster = {});

/// Members in `bins` groups of about equal size by the median time of their adoptions, the
/// earliest first. Members with the same median share a group.
[[nodiscard]] partition activity_cohorts(const cascade_set& cascades, std::size_t bins);

struct cohort_match {
    /// The adjusted mutual information: near 0 for no relation, 1 for the same partition.
    double ami = 0.0;
    std::size_t bins = 0;

    /// Whether date explains enough of the communities for a warning.
    [[nodiscard]] bool suspicious() const noexcept { return ami >= 0.3; }
};

/// How far `communities` are mere cohorts of date: their agreement with `activity_cohorts`, for
/// as many bins as there are communities of the typical size.
[[nodiscard]] cohort_match cohort_agreement(const cascade_set& cascades,
                                            std::span<const index_type> communities);

}  // namespace circlet

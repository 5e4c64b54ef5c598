#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <circlet/partition.hpp>

namespace circlet {

/// How alike two partitions are; each score is 1 when they are the same. The two mutual
/// informations are normalised by the arithmetic mean of the entropies, as in scikit-learn.
struct agreement {
    /// The members that both partitions place. The scores are over these alone.
    std::size_t members = 0;
    /// Normalised mutual information. It grows with the number of communities even by chance.
    double nmi = 1.0;
    /// Adjusted mutual information (Vinh, Epps and Bailey 2010): 0 by chance.
    double ami = 1.0;
    /// Adjusted Rand index (Hubert and Arabie 1985): 0 by chance.
    double ari = 1.0;
};

/// Both are by member index, with any labels. A member at `no_index` in either, or past the end of
/// either, is left out. Time is near-linear in the members, however many communities there are.
[[nodiscard]] agreement measure_agreement(std::span<const index_type> first,
                                          std::span<const index_type> second);

/// How well a partition matches groups that may overlap. The F1 of two sets A and B is
/// 2 |A and B| / (|A| + |B|). The means are plain, and empty when there is nothing to average.
struct best_match {
    /// By community number: its F1 with the group that matches it best; empty for an unused number.
    std::vector<std::optional<double>> of_community;
    /// The mean of `of_community`.
    std::optional<double> communities_to_groups;
    /// The mean, over the groups that have a member, of the F1 with the best community.
    std::optional<double> groups_to_communities;
};

/// `communities` is by member index and numbered below its size, and each group lists member
/// indices, each once. A member at `no_index` or past the end is in no community, but counts in
/// the size of its groups. Time is linear in the members and memberships.
[[nodiscard]] best_match best_match_f1(std::span<const index_type> communities,
                                       std::span<const std::span<const index_type>> groups);

}  // namespace circlet

#include <circlet/agreement.hpp>

#include <algorithm>

#include "score/mean.hpp"
#include "score/numbering.hpp"
#include "support/accumulator.hpp"

namespace circlet {

best_match best_match_f1(std::span<const index_type> communities,
                         std::span<const std::span<const index_type>> groups) {
    detail::check_numbering(communities, communities.size());
    const std::vector<std::size_t> sizes = community_sizes(communities);
    std::vector<double> best_of_community(sizes.size(), 0.0);
    detail::mean over_groups;
    detail::accumulator<index_type> overlaps(sizes.size());
    for (const std::span<const index_type> group : groups) {
        if (group.empty()) continue;
        for (const index_type member : group) {
            if (member < communities.size() && communities[member] != no_index) {
                overlaps.add(communities[member], 1);
            }
        }
        double best = 0.0;
        overlaps.drain([&](index_type community, index_type overlap) {
            const double f1 = 2.0 * overlap / static_cast<double>(sizes[community] + group.size());
            best = std::max(best, f1);
            best_of_community[community] = std::max(best_of_community[community], f1);
        });
        over_groups.add(best);
    }

    best_match match;
    match.of_community.resize(sizes.size());
    detail::mean over_communities;
    for (std::size_t community = 0; community < sizes.size(); ++community) {
        if (sizes[community] == 0) continue;
        match.of_community[community] = best_of_community[community];
        over_communities.add(best_of_community[community]);
    }
    match.communities_to_groups = over_communities.value();
    match.groups_to_communities = over_groups.value();
    return match;
}

}  // namespace circlet

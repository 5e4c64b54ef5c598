#include <circlet/partition.hpp>

#include <algorithm>

#include "support/grouping.hpp"

namespace circlet {

partition number_by_size(std::span<const index_type> labels) {
    partition communities(labels.begin(), labels.end());
    std::vector<index_type> shortfall(detail::renumber(communities), 0);
    if (communities.empty()) return communities;

    // A counting sort by size keeps ties in order of first member.
    for (const index_type community : communities) ++shortfall[community];
    const index_type largest = *std::max_element(shortfall.begin(), shortfall.end());
    for (index_type& size : shortfall) size = largest - size;
    const detail::grouping by_size(shortfall, largest);

    std::vector<index_type> numbers(shortfall.size());
    index_type next = 0;
    for (const index_type community : by_size.indices()) numbers[community] = next++;
    for (index_type& community : communities) community = numbers[community];
    return communities;
}

std::vector<std::size_t> community_sizes(std::span<const index_type> communities) {
    std::vector<std::size_t> sizes;
    for (const index_type community : communities) {
        if (community == no_index) continue;
        if (community >= sizes.size()) sizes.resize(std::size_t{community} + 1);
        ++sizes[community];
    }
    return sizes;
}

}  // namespace circlet

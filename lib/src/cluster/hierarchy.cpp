#include "cluster/hierarchy.hpp"

#include <algorithm>
#include <utility>

#include "core/grouping.hpp"

namespace circlet::detail {

std::vector<partition> nested_levels(partition communities, const twin_classes& classes,
                                     std::span<const labels> groups, const workers& pool) {
    std::vector<partition> levels(groups.size());
    pool.for_each(groups.size(), [&](std::size_t level, unsigned) {
        labels merged = groups[level];
        for (std::size_t below = level; below-- > 0;) merged = project(merged, groups[below]);
        labels parts(communities.size());
        for (index_type member = 0; member < parts.size(); ++member) {
            parts[member] = merged[classes.class_of(member)];
        }
        split_by(parts, communities);
        levels[level] = number_by_size(parts);
    });
    levels.push_back(std::move(communities));
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    return levels;
}

}  // namespace circlet::detail

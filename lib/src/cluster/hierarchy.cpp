#include "cluster/hierarchy.hpp"

#include <algorithm>
#include <utility>

#include "support/grouping.hpp"

namespace circlet::detail {

std::vector<partition> nested_levels(partition communities, const twin_classes& classes,
                                     std::span<const labels> groups, const workers& pool) {
    std::vector<partition> levels(groups.size());
    const auto build = [&](std::size_t level) {
        labels merged = groups[level];
        for (std::size_t below = level; below-- > 0;)
            merged = project(merged, groups[below], lone_worker());
        labels parts(communities.size());
        for (index_type member = 0; member < parts.size(); ++member) {
            parts[member] = merged[classes.class_of(member)];
        }
        split_by(parts, communities);
        levels[level] = number_by_size(parts);
    };
    const std::size_t levels_per_task = 1 + 20'000 / (communities.size() + 1);
    pool.for_each_range(levels.size(), levels_per_task,
                        [&](std::size_t begin, std::size_t end, unsigned) {
                            for (std::size_t level = begin; level < end; ++level) build(level);
                        });
    levels.push_back(std::move(communities));
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    return levels;
}

}  // namespace circlet::detail

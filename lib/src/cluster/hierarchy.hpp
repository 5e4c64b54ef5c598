#pragma once

#include <span>
#include <vector>

#include "cluster/level_graph.hpp"
#include "model/twin_classes.hpp"

namespace circlet::detail {

/// Nested partitions of the members, ending with `communities`. The others are the `groups` that
/// the search merged on its way up, each split where polishing has since parted its members.
[[nodiscard]] std::vector<partition> nested_levels(partition communities,
                                                   const twin_classes& classes,
                                                   std::span<const labels> groups,
                                                   const workers& pool);

}  // namespace circlet::detail

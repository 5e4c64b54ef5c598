#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace circlet {

/// The index of a member, a vertex, a circle or a community.
using index_type = std::uint32_t;

/// Stands where there is no index, as for a member that a start partition does not place.
inline constexpr index_type no_index = std::numeric_limits<index_type>::max();

/// The community of each member, by member index.
using partition = std::vector<index_type>;

/// Numbers any labels from 0: the largest community first, ties by first member. Each member
/// labelled `no_index` is alone.
[[nodiscard]] partition number_by_size(std::span<const index_type> labels);

/// The size of each community, by its number.
[[nodiscard]] std::vector<std::size_t> community_sizes(std::span<const index_type> communities);

}  // namespace circlet

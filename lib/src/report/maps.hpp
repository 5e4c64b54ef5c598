#pragma once

#include <cstddef>
#include <string_view>

#include "report/findings.hpp"
#include "report/markup.hpp"

namespace circlet::detail {

/// The most lines that each map draws; the heaviest are chosen.
inline constexpr std::size_t most_drawn_links = 120;
inline constexpr std::size_t most_drawn_edges = 2000;

[[nodiscard]] std::string_view colour_of(std::size_t rank);

/// A disc for each of the largest communities, and a line for the weight between two.
[[nodiscard]] markup community_map(const findings& found);

/// A mark for each member, whose colour and shape show the community, and a line for each edge.
[[nodiscard]] markup member_map(const findings& found);

}  // namespace circlet::detail

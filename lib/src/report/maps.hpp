#pragma once

#include <cstddef>

#include "report/markup.hpp"
#include "report/roster.hpp"
#include "report/svg.hpp"

namespace circlet::detail {

/// A map is laid out afresh for each size, so that its text never has to shrink much.
struct map_format {
    point size;
    double font_size;
    std::size_t most_communities;
    /// Whether each disc leads to its community on the page.
    bool linked;
};

inline constexpr map_format slide_map{{960, 540}, 14, 30, false};
inline constexpr map_format wide_map{{960, 540}, 14, 30, true};
inline constexpr map_format narrow_map{{340, 540}, 13, 10, true};

inline constexpr std::size_t most_mapped_members = 300;

/// A named disc for each of the largest communities, with a dot for each member if they are few,
/// and lines to its neighbours. A line of text in the picture says what it leaves out.
[[nodiscard]] markup community_map(const roster& shown, const map_format& format);

/// The members inside their communities' discs, with their names and the edges between them.
/// There must be at most `most_mapped_members`.
[[nodiscard]] markup member_map(const roster& shown, const map_format& format);

}  // namespace circlet::detail

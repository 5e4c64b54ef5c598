#pragma once

#include "report/findings.hpp"
#include "report/markup.hpp"

namespace circlet::detail {

/// The largest communities with their explanations and scores; the page's script sorts it.
[[nodiscard]] markup community_table(const findings& found);

/// A search box, and the members that the page's script looks through.
[[nodiscard]] markup member_search(const findings& found);

}  // namespace circlet::detail

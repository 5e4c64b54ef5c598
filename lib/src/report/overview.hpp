#pragma once

#include "report/findings.hpp"
#include "report/markup.hpp"

namespace circlet::detail {

/// The result in plain words: what was found, whom it covers, and whether it beats chance.
[[nodiscard]] markup overview(const findings& found);

/// Both partitions on both graphs. `found` must have a comparison.
[[nodiscard]] markup comparison_section(const findings& found);

}  // namespace circlet::detail

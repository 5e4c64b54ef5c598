#pragma once

#include "findings.hpp"
#include "markup.hpp"

namespace circlet::drawing {

/// The result in plain words: what was found, whom it covers, and whether it beats chance.
[[nodiscard]] markup overview(const findings& found);

/// Both partitions on both graphs. `found` must have a comparison.
[[nodiscard]] markup comparison_section(const findings& found);

}  // namespace circlet::drawing

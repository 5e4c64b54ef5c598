#pragma once

#include "report/findings.hpp"
#include "report/markup.hpp"
#include "report/roster.hpp"

namespace circlet::detail {

/// The result for a first-time reader: what was found, whether it beats chance, and whom it covers.
[[nodiscard]] markup overview(const roster& shown, const findings& known);

}  // namespace circlet::detail

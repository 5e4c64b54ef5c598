#pragma once

#include "report/findings.hpp"
#include "report/markup.hpp"
#include "report/roster.hpp"

namespace circlet::detail {

/// The method and its figures, for a reader who wants to check the result.
[[nodiscard]] markup appendix(const roster& shown, const findings& known);

}  // namespace circlet::detail

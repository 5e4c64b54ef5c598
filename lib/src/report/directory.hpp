#pragma once

#include "report/findings.hpp"
#include "report/markup.hpp"
#include "report/roster.hpp"

namespace circlet::detail {

/// Every community with its explanation, scores and members, as the JSON from which the page's
/// script makes the table, the search and each community's panel. Whatever would make the page too
/// large is left out, with a note.
[[nodiscard]] markup directory(const roster& shown, const findings& known);

}  // namespace circlet::detail

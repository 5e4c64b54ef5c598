#pragma once

#include <string>

#include "report/findings.hpp"
#include "report/markup.hpp"
#include "report/roster.hpp"

namespace circlet::detail {

/// One HTML document that needs no other file, and may load none. `input` may be empty.
[[nodiscard]] markup page(const std::string& input, const roster& shown, const findings& known);

}  // namespace circlet::detail

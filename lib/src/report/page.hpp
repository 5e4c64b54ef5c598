#pragma once

#include "report/findings.hpp"
#include "report/markup.hpp"

namespace circlet::detail {

/// One HTML document that needs no other file, and may load none.
[[nodiscard]] markup page(const findings& found);

}  // namespace circlet::detail

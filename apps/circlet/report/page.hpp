#pragma once

#include "findings.hpp"
#include "markup.hpp"

namespace circlet::drawing {

/// One HTML document that needs no other file, and may load none.
[[nodiscard]] markup page(const findings& found);

}  // namespace circlet::drawing

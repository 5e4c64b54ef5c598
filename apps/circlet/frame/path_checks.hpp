#pragma once

#include "frame/command.hpp"
#include "frame/command_line.hpp"

namespace circlet::app {

/// Throws `option_error` if an output would replace an input or another output, by whatever name,
/// or if standard input would be read twice.
void check_paths(const command& chosen, const command_line& line);

}  // namespace circlet::app

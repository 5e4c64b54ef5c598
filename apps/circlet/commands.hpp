#pragma once

#include <vector>

#include "frame/command.hpp"

namespace circlet::app {

/// In the order that `--help` lists them.
[[nodiscard]] std::vector<command> all_commands();

}  // namespace circlet::app

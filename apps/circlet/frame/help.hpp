#pragma once

#include <span>
#include <string>

#include "frame/command.hpp"

namespace circlet::app {

[[nodiscard]] std::string version_line();
[[nodiscard]] std::string program_help(std::span<const command> commands);
[[nodiscard]] std::string command_help(const command& chosen);

}  // namespace circlet::app

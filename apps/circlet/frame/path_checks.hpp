#pragma once

#include <string>

#include "frame/command.hpp"
#include "frame/command_line.hpp"

namespace circlet::app {

/// Throws `option_error` if the two are one file, by whatever names. `-` is a standard stream.
void check_against_input(const std::string& output, const std::string& input);

/// Throws `option_error` if an output would replace an input or another output, by whatever name,
/// or if standard input would be read twice.
void check_paths(const command& chosen, const command_line& line);

}  // namespace circlet::app

#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "frame/command.hpp"

namespace circlet::app {

/// What was typed after a command's name.
struct command_line {
    std::vector<std::string> operands;
    /// By option. Only an input has more than one value, and a switch has none.
    std::map<std::string, std::vector<std::string>, std::less<>> values;

    [[nodiscard]] bool has(std::string_view name) const { return values.contains(name); }
    /// The first value; empty if there is none.
    [[nodiscard]] std::string_view typed(std::string_view name) const;
};

/// Throws `option_error`. For an option that `chosen` lacks, the message names the one that was
/// probably meant, or those of `commands` that have it.
[[nodiscard]] command_line parse_command_line(const command& chosen,
                                              const std::vector<std::string>& words,
                                              std::span<const command> commands);

}  // namespace circlet::app

#pragma once

#include <string>
#include <vector>

#include "frame/host.hpp"

namespace circlet::app {

struct outcome {
    /// 0 done, 1 bad input or a failed read or write, 2 a wrong command line.
    int status = 0;
    /// Why it failed, in one line.
    std::string message{};
};

/// Runs the command line that follows the program's name. A failure is returned, not printed.
[[nodiscard]] outcome run(const std::vector<std::string>& words, const host& host = {});

/// Prints the message of a failure, and returns the exit status.
int announce(const outcome& result);

}  // namespace circlet::app

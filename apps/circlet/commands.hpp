#pragma once

#include <vector>

#include "frame/command.hpp"

namespace circlet::app {

command detect_command();
command induce_command();
command cluster_command();
command evaluate_command();
command compare_command();
command sweep_command();
command report_command();

/// In the order that `--help` lists them.
inline std::vector<command> all_commands() {
    return {
        detect_command(),  induce_command(), cluster_command(), evaluate_command(),
        compare_command(), sweep_command(),  report_command(),
    };
}

}  // namespace circlet::app

#include "frame/path_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include <circlet/error.hpp>

namespace circlet::app {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> paths_with_role(const command& chosen, const command_line& line,
                                         option_role role) {
    std::vector<std::string> paths;
    for (const option& each : chosen.all_options()) {
        const auto given = line.values.find(each.name);
        if (each.role != role || given == line.values.end()) continue;
        paths.insert(paths.end(), given->second.begin(), given->second.end());
    }
    return paths;
}

fs::path resolved(const fs::path& path) {
    std::error_code unreachable;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, unreachable), unreachable);
    return unreachable ? path : real;
}

/// Devices and pipes never count: nothing in them is lost by writing.
bool same_file(const fs::path& output, const fs::path& other) {
    std::error_code absent;
    if (!fs::exists(output, absent)) return resolved(output) == resolved(other);
    return fs::is_regular_file(output, absent) && fs::equivalent(output, other, absent);
}

fs::path written_path(const std::string& output) {
    return output == "-" ? "/dev/stdout" : output;
}

void check_against_output(const std::string& output, const std::string& other) {
    if (output == "-" && other == "-") {
        throw option_error("two outputs would go to standard output; give one of them a file");
    }
    if (same_file(written_path(output), written_path(other))) {
        throw option_error(fmt::format("{} would get two outputs; give each its own file",
                                       output == "-" ? other : output));
    }
}

}  // namespace

void check_against_input(const std::string& output, const std::string& input) {
    if (same_file(written_path(output), input == "-" ? "/dev/stdin" : input)) {
        throw option_error(fmt::format("{} is also an input; write to another file",
                                       output == "-" ? "standard output" : output));
    }
}

void check_paths(const command& chosen, const command_line& line) {
    std::vector<std::string> inputs = paths_with_role(chosen, line, option_role::input);
    inputs.insert(inputs.end(), line.operands.begin(), line.operands.end());
    if (std::ranges::count(inputs, "-") > 1) {
        throw option_error("standard input (-) can be read only once");
    }
    std::vector<std::string> outputs = paths_with_role(chosen, line, option_role::output);
    if (!line.values.contains("output")) outputs.emplace_back("-");
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        for (const std::string& input : inputs) check_against_input(*output, input);
        for (auto other = outputs.begin(); other != output; ++other) {
            check_against_output(*output, *other);
        }
    }
}

}  // namespace circlet::app

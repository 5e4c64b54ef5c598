#include "frame/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <vector>

namespace circlet::app {
namespace {

/// `term`, with `text` in a column beside it.
std::string help_entry(std::string_view term, std::string_view text, std::size_t column) {
    constexpr std::size_t width = 80;
    std::string entry;
    std::string line = fmt::format("  {:{}}", term, column - 3);
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) {
        if (std::string value; word == "(default:" && words >> value) word += ' ' + value;
        if (line.size() + 1 + word.size() > width) {
            entry += line + '\n';
            line.assign(column - 1, ' ');
        }
        line += ' ' + word;
    }
    return entry + line + '\n';
}

std::string spelling(const option& each) {
    const std::string letter = each.letter == 0 ? "" : fmt::format("-{}, ", each.letter);
    return fmt::format("{}--{} {}", letter, each.name, each.value);
}

/// The command's options, with those that most people need in a first group of their own.
std::vector<option_group> groups_for_help(const command& chosen) {
    constexpr std::array<std::string_view, 10> common{"output",    "columns",    "circles", "graph",
                                                      "truth",     "resolution", "weight",  "theta",
                                                      "algorithm", "explain"};
    std::vector<option_group> groups = chosen.all_groups();
    option_group first{"Common options"};
    for (const std::string_view name : common) {
        for (option_group& group : groups) {
            const auto found = std::ranges::find(group.options, name, &option::name);
            if (found == group.options.end()) continue;
            first.options.push_back(*found);
            group.options.erase(found);
        }
    }
    std::erase_if(groups, [](const option_group& group) { return group.options.empty(); });
    groups.insert(groups.begin(), first);
    return groups;
}

}  // namespace

std::string version_line() {
    return "circlet " CIRCLET_VERSION "\n";
}

std::string program_help(std::span<const command> commands) {
    std::string page =
        "circlet finds communities from social circles.\n\n"
        "Usage: circlet COMMAND INPUT... [OPTIONS]\n\nCommands:\n";
    for (const command& each : commands) page += help_entry(each.name, each.purpose, 13);
    return page +
           "\nExample:\n  circlet detect datasets/town -o communities.tsv\n\n"
           "circlet COMMAND --help lists a command's options; --version shows the version.\n"
           "Exit status: 0 done, 1 bad input or a failed read or write, 2 a wrong command\nline.\n";
}

std::string command_help(const command& chosen) {
    std::string page = fmt::format("{}.\n\nUsage: circlet {} {} [OPTIONS]\n\nExamples:\n",
                                   chosen.purpose, chosen.name, chosen.operands);
    std::istringstream examples{std::string(chosen.examples)};
    for (std::string example; std::getline(examples, example);) page += "  " + example + '\n';
    page += "\nAn input is a file, a folder, a gzip, tar or zip file, or - for standard input.\n";
    for (const option_group& group : groups_for_help(chosen)) {
        page += fmt::format("\n{}:\n", group.title);
        for (const option& each : group.options) page += help_entry(spelling(each), each.help, 26);
    }
    return page;
}

}  // namespace circlet::app

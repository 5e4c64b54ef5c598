#include "program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <new>
#include <ostream>

#include <circlet/error.hpp>

#include "commands.hpp"
#include "frame/command_line.hpp"
#include "frame/help.hpp"
#include "frame/job.hpp"
#include "frame/output_file.hpp"
#include "frame/wording.hpp"

namespace circlet::app {
namespace {

void print(const host& host, std::string_view text) {
    if (!host.speaks) return;
    output_file out = output_file::standard_output();
    out.stream() << text;
    out.commit();
}

const command& find_command(const std::vector<command>& commands, std::string_view name) {
    std::vector<std::string_view> names;
    for (const command& each : commands) {
        if (each.name == name) return each;
        names.push_back(each.name);
    }
    if (name.starts_with('-')) {
        throw option_error(fmt::format("a command must come before {}; see circlet --help", name));
    }
    if (const auto meant = closest(name, names)) {
        throw option_error(fmt::format("\"{}\" is not a command; did you mean {}?", name, *meant));
    }
    throw option_error(fmt::format("\"{}\" is not a command; start with {}, or see circlet --help",
                                   name, listed(names, "or")));
}

void dispatch(const std::vector<std::string>& words, const host& host) {
    const std::vector<command> commands = all_commands();
    if (words.empty()) {
        throw option_error("no command was given; try circlet detect CIRCLES, or circlet --help");
    }
    const std::string& first = words.front();
    if (first == "--version") return print(host, version_line());
    if (first == "--help" || first == "-h" || first == "help") {
        return print(host, words.size() == 1 ? program_help(commands)
                                             : command_help(find_command(commands, words[1])));
    }

    const command& chosen = find_command(commands, first);
    const command_line line =
        parse_command_line(chosen, {words.begin() + 1, words.end()}, commands);
    if (line.values.contains("help")) return print(host, command_help(chosen));
    if (line.values.contains("version")) return print(host, version_line());
    job(chosen, line, host).run(chosen);
}

}  // namespace

outcome run(const std::vector<std::string>& words, const host& host) {
    try {
        dispatch(words, host);
        return {};
    } catch (const option_error& failure) {
        return {2, with_flags(failure.cause())};
    } catch (const error& failure) {
        return {1, with_flags(failure.cause())};
    } catch (const std::bad_alloc&) {
        return {1, "out of memory; a lower --max-memory stores less, and takes longer"};
    } catch (const std::exception& failure) {
        return {1, failure.what()};
    }
}

int announce(const outcome& result) {
    if (result.status != 0) {
        static_cast<void>(std::fprintf(stderr, "circlet: %s\n", printable(result.message).c_str()));
    }
    return result.status;
}

}  // namespace circlet::app

#include "command/program_run.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <csignal>
#include <map>
#include <set>
#include <sstream>

#include <boost/test/unit_test.hpp>

namespace circlet::test {
namespace {

using json = nlohmann::ordered_json;

struct child_paths {
    std::string folder;
    std::string input;
    std::string errors;
};

void cap(decltype(RLIMIT_AS) resource, std::size_t most) {
    const rlimit limit{most, most};
    if (most != 0) ::setrlimit(resource, &limit);
}

/// Runs between fork and exec, so it must not allocate.
[[noreturn]] void become(char* const* argv, const child_paths& paths, int out,
                         const run_settings& settings) {
    ::dup2(::open(paths.input.c_str(), O_RDONLY), STDIN_FILENO);
    ::dup2(out, STDOUT_FILENO);
    ::dup2(settings.terminal ? out : ::open(paths.errors.c_str(), O_WRONLY), STDERR_FILENO);
    ::close(out);
    cap(RLIMIT_AS, sanitized ? 0 : settings.memory_cap);
    cap(RLIMIT_FSIZE, settings.file_cap);
    // A shell that runs the tests in the background has them ignore Ctrl-C.
    for (const int number : {SIGINT, SIGHUP}) static_cast<void>(std::signal(number, SIG_DFL));
    ::alarm(settings.time_cap);
    if (::chdir(paths.folder.c_str()) == 0) ::execv(argv[0], argv);
    ::_exit(127);
}

std::string drain(int source, pid_t child, const run_settings& settings) {
    std::string text;
    std::array<char, 1U << 16U> bytes{};
    while (!settings.watch || settings.watch(child, text)) {
        const ssize_t count = ::read(source, bytes.data(), bytes.size());
        if (count <= 0) break;
        text.append(bytes.data(), static_cast<std::size_t>(count));
    }
    ::close(source);
    return text;
}

words split(const std::string& text, char separator) {
    words parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

}  // namespace

program_run program_fixture::run_program(const words& command_line,
                                         const run_settings& settings) const {
    words copy = command_line;
    if (settings.variable != nullptr)
        copy.insert(copy.begin(), {"/usr/bin/env", std::string(settings.variable) + "=1"});
    std::vector<char*> argv;
    for (std::string& word : copy) argv.push_back(word.data());
    argv.push_back(nullptr);
    const child_paths paths{path(), streams_.write("in", settings.input),
                            streams_.write("err", "")};

    std::array<int, 2> ends{};
    BOOST_TEST_REQUIRE((settings.terminal
                            ? ::openpty(ends.data(), &ends[1], nullptr, nullptr, nullptr)
                            : ::pipe(ends.data())) == 0);
    const pid_t child = ::fork();
    if (child == 0) {
        ::close(ends[0]);
        become(argv.data(), paths, ends[1], settings);
    }
    BOOST_TEST_REQUIRE(child > 0);
    ::close(ends[1]);

    program_run result{.out = drain(ends[0], child, settings)};
    int status = 0;
    BOOST_TEST_REQUIRE(::waitpid(child, &status, 0) == child);
    result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    result.err = streams_.read("err");
    return result;
}

program_run program_fixture::run(const words& arguments, const run_settings& settings) const {
    words command_line{CIRCLET_PROGRAM};
    command_line.insert(command_line.end(), arguments.begin(), arguments.end());
    return run_program(command_line, settings);
}

program_run program_fixture::run_measured(const words& arguments) const {
    words command_line{"/usr/bin/time", "-qf%M", "-o", streams_.path("peak"), CIRCLET_PROGRAM};
    command_line.insert(command_line.end(), arguments.begin(), arguments.end());
    program_run result = run_program(command_line);
    result.peak_bytes = std::stoul(streams_.read("peak")) * 1024;
    return result;
}

program_run program_fixture::succeed(words arguments, const run_settings& settings) const {
    arguments.insert(arguments.end(), {"--summary", streams_.path("summary.json")});
    program_run result = run(arguments, settings);
    BOOST_REQUIRE_MESSAGE(result.status == 0,
                          fmt::format("circlet {} ended with {}: {}", fmt::join(arguments, " "),
                                      result.status, result.err));
    return result;
}

void program_fixture::check_fails(const words& arguments, int status, const words& parts,
                                  const run_settings& settings) const {
    const program_run result = run(arguments, settings);
    BOOST_TEST_CONTEXT(fmt::format("circlet {} said: {}", fmt::join(arguments, " "), result.err)) {
        BOOST_TEST(result.status == status);
        BOOST_TEST(result.out.empty());
        BOOST_TEST(std::ranges::count(result.err, '\n') == 1);
        for (const std::string& part : parts) BOOST_TEST(holds(result.err, part), "no " << part);
    }
}

std::string program_fixture::summary_json(std::string_view key) const {
    const json summary = json::parse(streams_.read("summary.json"));
    const json::json_pointer pointer(fmt::format("/{}", key));
    return summary.contains(pointer) ? summary[pointer].dump() : "";
}

double program_fixture::figure(std::string_view key) const {
    const std::string number = summary_json(key);
    BOOST_REQUIRE_MESSAGE(!number.empty(), "the summary has no " << key);
    return std::stod(number);
}

std::string program_fixture::repeatable_summary() const {
    json summary = json::parse(streams_.read("summary.json"));
    summary.erase("seconds");
    summary["options"].erase("threads");
    return summary.dump();
}

std::string program_fixture::listing() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path())) {
        names.insert(entry.path().filename());
    }
    return fmt::to_string(fmt::join(names, " "));
}

words column_of(const std::string& table, std::string_view heading) {
    const words lines = split(table, '\n');
    const words headings = split(lines.at(0), '\t');
    const auto found = std::ranges::find(headings, heading);
    BOOST_REQUIRE_MESSAGE(found != headings.end(), "there is no column " << heading);
    words cells;
    for (std::size_t line = 1; line < lines.size(); ++line) {
        cells.push_back(split(lines[line] + '\t', '\t').at(found - headings.begin()));
    }
    return cells;
}

std::string groups_of(const std::string& table) {
    const words members = column_of(table, "member");
    const words communities = column_of(table, "community");
    std::map<std::string, std::set<std::string>> groups;
    for (std::size_t row = 0; row < members.size(); ++row)
        groups[communities[row]].insert(members[row]);
    std::set<std::string> sorted;
    for (const auto& group : groups) sorted.insert(fmt::to_string(fmt::join(group.second, " ")));
    return fmt::to_string(fmt::join(sorted, "|"));
}

}  // namespace circlet::test

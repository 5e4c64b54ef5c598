// Bounds the speed-up of a job on more cores than the machine has. This program replaces the
// library's `workers`, and times each task of each parallel loop on one thread.
//
// On P cores a loop takes at least its longest task, and at least its total over P. All else is
// serial, and so is what every thread repeats: copying the communities and replaying the moves. One
// worker does that here, in a loop's first task, so it is taken to be that task's excess over the
// mean; where that task is merely long, the bound comes out a little low. Waking threads and
// sharing the memory bus are left out. Give it a plain file: a real thread inflates a gzip file.
//
// To measure memory instead, the tasks are dealt to P workers, each with its own scratch space.

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/write.hpp>

#include "cluster/engine.hpp"
#include "support/workers.hpp"

namespace {

bool uses_every_worker = false;
double seconds_saved = 0.0;

/// The time so far, less what more cores would have saved.
double now() {
    const std::chrono::duration<double> time = std::chrono::steady_clock::now().time_since_epoch();
    return time.count() - seconds_saved;
}

double saving(const std::vector<double>& tasks, unsigned cores) {
    const double total = std::reduce(tasks.begin(), tasks.end());
    const double repeated = std::max(tasks[0] - total / static_cast<double>(tasks.size()), 0.0);
    return total - std::max(std::ranges::max(tasks), repeated + (total - repeated) / cores);
}

}  // namespace

namespace circlet::detail {

bool is_worth_threads(std::uint64_t steps) noexcept {
    return steps >= least_steps_for_threads;
}

struct workers::arena {};

workers::workers(unsigned threads, std::stop_token stop)
    : count_(std::max(threads, 1U)), stop_(std::move(stop)) {}

workers::~workers() = default;

void workers::for_each(std::size_t tasks, function_ref<void(std::size_t, unsigned)> body) const {
    const std::size_t busy = std::min<std::size_t>(count_, tasks);
    std::vector<double> seconds;
    for (std::size_t task = 0; task < tasks; ++task) {
        const double start = now();
        // Worker 0 commits the moves and has none to replay, so it takes only the last task.
        const std::size_t stand_in = busy > 1 && task + 1 < tasks ? 1 : 0;
        body(task, static_cast<unsigned>(uses_every_worker ? task % busy : stand_in));
        if (busy > 1) seconds.push_back(now() - start);
    }
    if (busy > 1) seconds_saved += saving(seconds, count_);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): declared by the library
void workers::execute(function_ref<void()> body) const {
    body();
}

void workers::throw_if_cancelled() const {
    if (stop_.stop_requested()) throw cancelled();
}

}  // namespace circlet::detail

namespace {

circlet::detection run_job(const std::string& command, const std::string& file, unsigned cores) {
    circlet::job_log log;
    const auto run = command == "detect" ? circlet::run_detect : circlet::run_cluster;
    circlet::detection found =
        run({.input = circlet::input_paths(file), .settings = {{"threads", cores}}}, log);
    std::ofstream nowhere("/dev/null");
    write_table(nowhere, member_table(found), circlet::table_format::tsv, {.threads = cores});
    return found;
}

/// Prints the medians of runs that take turns.
void compare(const char* name, unsigned cores, circlet::detail::function_ref<void(unsigned)> run) {
    constexpr std::size_t runs = 3;
    const auto seconds_on = [&](unsigned count) {
        const double start = now();
        run(count);
        return now() - start;
    };
    std::vector<double> one;
    std::vector<double> many;
    while (one.size() < runs) {
        one.push_back(seconds_on(1));
        many.push_back(seconds_on(cores));
    }
    std::ranges::sort(one);
    std::ranges::sort(many);
    std::cout << std::setprecision(3) << name << ": " << one[runs / 2]
              << " s on one core; a bound of " << one[runs / 2] / many[runs / 2] << "x on " << cores
              << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 4 || (words[0] != "time" && words[0] != "memory") ||
        (words[1] != "detect" && words[1] != "cluster"))
        throw std::runtime_error("usage: many_cores time|memory detect|cluster FILE CORES");
    const auto cores = static_cast<unsigned>(std::stoul(words[3]));
    uses_every_worker = words[0] == "memory";

    circlet::detection found = run_job(words[1], words[2], cores);
    if (uses_every_worker) {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        std::cout << "a peak of " << usage.ru_maxrss / 1024 << " MiB on " << cores << " threads\n";
        return 0;
    }
    compare("whole job", cores, [&](unsigned count) { run_job(words[1], words[2], count); });
    compare("engine", cores, [&](unsigned count) {
        found.options.threads = count;
        static_cast<void>(circlet::detail::engine(found.graph).run(found.options));
    });
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

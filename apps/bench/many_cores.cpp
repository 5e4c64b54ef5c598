// Estimates what a job would take on more cores than the machine has. This program replaces the
// library's `workers`: it runs each task of a parallel loop in turn, as the worker that would be
// free first, and counts the loop as the time of the busiest. Everything else is serial. Each
// worker keeps its own state and replays the moves, as a thread would, so the peak memory is that
// of so many threads. Waking threads and sharing the memory bus are left out, and the workers
// share one core's cache.

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <fstream>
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

double seconds_saved = 0.0;

/// The processor time so far, less what more cores would have saved.
double now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9 -
           seconds_saved;
}

}  // namespace

namespace circlet::detail {

bool is_worth_threads(std::uint64_t steps) noexcept {
    return steps >= 50'000;
}

struct workers::arena {};

workers::workers(unsigned threads, std::stop_token stop)
    : count_(std::max(threads, 1U)), stop_(std::move(stop)) {}

workers::~workers() = default;

void workers::for_each(std::size_t tasks, function_ref<void(std::size_t, unsigned)> body) const {
    std::vector<double> loads(count_, 0.0);
    double start = now();
    for (std::size_t task = 0; task < tasks; ++task) {
        const auto first_free = std::ranges::min_element(loads);
        body(task, static_cast<unsigned>(first_free - loads.begin()));
        if (count_ == 1) continue;
        const double end = now();
        *first_free += end - std::exchange(start, end);
    }
    seconds_saved += std::accumulate(loads.begin(), loads.end(), 0.0) - std::ranges::max(loads);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): declared by the library
void workers::execute(function_ref<void()> body) const {
    body();
}

void workers::throw_if_cancelled() const {
    if (stop_.stop_requested()) throw cancelled();
}

}  // namespace circlet::detail

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 3 || (words[0] != "detect" && words[0] != "cluster"))
        throw std::runtime_error("usage: many_cores detect|cluster FILE CORES");
    const auto cores = static_cast<unsigned>(std::stoul(words[2]));

    circlet::job_log log;
    const auto run = words[0] == "detect" ? circlet::run_detect : circlet::run_cluster;
    const circlet::detection found =
        run({.input = circlet::input_paths(words[1]), .settings = {{"threads", cores}}}, log);
    std::ofstream nowhere("/dev/null");
    write_table(nowhere, member_table(found), circlet::table_format::tsv, {.threads = cores});
    const double whole = now();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);

    static_cast<void>(circlet::detail::engine(found.graph).run(found.options));
    std::cout << "whole job " << whole << " s, engine " << now() - whole << " s, peak "
              << usage.ru_maxrss / 1024 << " MiB\n";
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

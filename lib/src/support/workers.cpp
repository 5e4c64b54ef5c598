#include "support/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "support/system.hpp"

namespace circlet::detail {
namespace {

unsigned usable_threads(unsigned wanted) {
    if (wanted == 1) return 1;
    const auto allowed = static_cast<unsigned>(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    if (wanted != 0) return std::min(wanted, allowed);
    // oneTBB counts the cores that the process may run on, but not how much of their time it gets.
    static const std::size_t quota = container_cores();
    return static_cast<unsigned>(std::min<std::size_t>(allowed, quota));
}

/// Counts the tasks that have been taken from one worker's share.
struct alignas(128) lane {
    std::atomic<std::size_t> taken = 0;
};

/// Whether this thread has run a parallel loop before. Results never depend on it.
thread_local bool threads_have_started = false;

}  // namespace

bool is_worth_threads(std::uint64_t steps) noexcept {
    return steps >=
           (threads_have_started ? least_steps_for_threads : least_steps_for_first_threads);
}

struct workers::arena : tbb::task_arena {
    using task_arena::task_arena;
};

workers::workers(unsigned threads, std::stop_token stop)
    : count_(usable_threads(threads)),
      stop_(std::move(stop)),
      arena_(std::make_unique<arena>(static_cast<int>(count_))) {}

workers::~workers() = default;

void workers::for_each(std::size_t tasks, function_ref<void(std::size_t, unsigned)> body) const {
    const auto busy = static_cast<unsigned>(std::min<std::size_t>(count_, tasks));
    if (busy <= 1) {
        for (std::size_t task = 0; task < tasks; ++task) {
            throw_if_cancelled();
            body(task, 0);
        }
        return;
    }

    // Worker w starts with the tasks w, w + busy and so on, so that a task tends to find its data
    // still cached from the last loop. Then it takes what is left of the other workers' shares.
    std::vector<lane> lanes(busy);
    const auto drain = [&, max_memory = memory_limit::current()](unsigned worker) {
        const memory_limit limit(max_memory);
        try {
            for (unsigned step = 0; step < busy; ++step) {
                const unsigned first = (worker + step) % busy;
                for (std::size_t task = 0; (task = first + busy * lanes[first].taken++) < tasks;) {
                    throw_if_cancelled();
                    body(task, worker);
                }
            }
        } catch (...) {
            for (lane& each : lanes) each.taken = tasks;
            throw;
        }
    };
    execute([&] {
        tbb::task_group group;
        for (unsigned worker = 1; worker < busy; ++worker) {
            group.run([&drain, worker] { drain(worker); });
        }
        group.run_and_wait([&] { drain(0); });
    });
}

void workers::execute(function_ref<void()> body) const {
    threads_have_started = true;
    arena_->execute(body);
}

void workers::throw_if_cancelled() const {
    if (stop_.stop_requested()) throw cancelled();
}

}  // namespace circlet::detail

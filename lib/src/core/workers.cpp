#include "core/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <utility>

#include <circlet/error.hpp>

namespace circlet::detail {
namespace {

unsigned usable_threads(unsigned wanted) {
    if (wanted == 1) return 1;
    const auto allowed = static_cast<unsigned>(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    return wanted == 0 ? allowed : std::min(wanted, allowed);
}

}  // namespace

struct workers::arena : tbb::task_arena {
    using task_arena::task_arena;
};

workers::workers(unsigned threads, std::stop_token stop)
    : count_(usable_threads(threads)),
      stop_(std::move(stop)),
      arena_(std::make_unique<arena>(static_cast<int>(count_))) {}

workers::~workers() = default;

void workers::for_each(std::size_t tasks, function_ref<void(std::size_t, unsigned)> body) const {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&](unsigned worker) {
        try {
            for (std::size_t task = next++; task < tasks; task = next++) {
                throw_if_cancelled();
                body(task, worker);
            }
        } catch (...) {
            next = tasks;
            throw;
        }
    };
    const auto busy = static_cast<unsigned>(std::min<std::size_t>(count_, tasks));
    if (busy <= 1) return drain(0);

    execute([&] {
        tbb::task_group group;
        for (unsigned worker = 1; worker < busy; ++worker) {
            group.run([&drain, worker] { drain(worker); });
        }
        group.run_and_wait([&] { drain(0); });
    });
}

void workers::execute(function_ref<void()> body) const {
    arena_->execute(body);
}

void workers::throw_if_cancelled() const {
    if (stop_.stop_requested()) throw cancelled();
}

}  // namespace circlet::detail

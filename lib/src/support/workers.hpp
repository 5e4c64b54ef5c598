#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/detail/function_ref.hpp>
#include <circlet/run_limits.hpp>

namespace circlet::detail {

/// Whether a job of about this many steps, each like reading an arc, is quicker on many threads.
[[nodiscard]] bool is_worth_threads(std::uint64_t steps) noexcept;

/// Starting the threads takes a millisecond, so the first parallel job must be larger than later
/// ones, which only wake them.
inline constexpr std::uint64_t least_steps_for_first_threads = 250'000;
inline constexpr std::uint64_t least_steps_for_threads = 50'000;

/// The threads of one call, and their parallel loops. Which worker runs a task varies from run to
/// run, so a result may depend on task numbers, never on worker numbers.
class workers {
public:
    /// 0 threads: one for each core, or as many as a container's CPU quota allows.
    explicit workers(unsigned threads, std::stop_token stop = {});
    explicit workers(const run_limits& limits) : workers(limits.threads, limits.stop) {}
    workers(const workers&) = delete;
    workers& operator=(const workers&) = delete;
    ~workers();

    [[nodiscard]] unsigned count() const noexcept { return count_; }

    /// Calls `body(task, worker)` for each task. The calling thread is worker 0, and runs a lone
    /// task itself. Passes on an exception from `body`; throws `cancelled` on a request to stop.
    void for_each(std::size_t tasks, function_ref<void(std::size_t, unsigned)> body) const;

    /// Calls `body(begin, end, worker)` for each run of `grain` indices below `size`.
    template <class Body>
    void for_each_range(std::size_t size, std::size_t grain, const Body& body) const {
        for_each((size + grain - 1) / grain, [&](std::size_t task, unsigned worker) {
            body(task * grain, std::min(size, (task + 1) * grain), worker);
        });
    }

    /// For loops whose steps are as cheap as reading an arc.
    static constexpr std::size_t indices_per_task = 8192;

    /// Calls `body(begin, end)` for each run of `grain` such steps: in parallel, if that pays.
    template <class Body>
    void for_each_run(std::size_t size, std::size_t grain, const Body& body) const {
        const auto runs = [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
            for (; begin < end; begin += grain) body(begin, std::min(begin + grain, end));
        };
        for_each_range(size, is_worth_threads(size) ? grain : size + 1, runs);
    }

    /// Calls `body(index)` for each index below `size`.
    template <class Body>
    void for_each_index(std::size_t size, const Body& body) const {
        for_each_run(size, indices_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) body(index);
        });
    }

    /// Combines `value(index)` for each index below `size`, from 0 and in an order that does not
    /// depend on the threads.
    template <class Combine, class Value>
    [[nodiscard]] auto reduce(std::size_t size, const Combine& combine, const Value& value) const {
        const auto parts = reduce_runs(size, combine, value);
        return std::accumulate(parts.begin(), parts.end(), decltype(value(0)){}, combine);
    }

    /// Calls `store(index, sum)` with the sum of the values before each index. Returns that of all.
    template <class Value, class Store>
    auto scan(std::size_t size, const Value& value, const Store& store) const {
        auto sums = reduce_runs(size, std::plus(), value);
        decltype(value(0)) total{};
        for (auto& sum : sums) total += std::exchange(sum, total);
        for_each_run(size, indices_per_task, [&](std::size_t begin, std::size_t end) {
            auto sum = sums[begin / indices_per_task];
            for (std::size_t index = begin; index < end; ++index)
                store(index, std::exchange(sum, sum + value(index)));
        });
        return total;
    }

    /// Calls each of `jobs`, which share nothing: in parallel if `is_worth_threads(steps)`.
    template <class... Jobs>
    void side_by_side(std::uint64_t steps, const Jobs&... jobs) const {
        const std::array<function_ref<void()>, sizeof...(jobs)> all{jobs...};
        for_each_range(all.size(), is_worth_threads(steps) ? 1 : all.size(),
                       [&](std::size_t begin, std::size_t end, unsigned) {
                           for (std::size_t job = begin; job < end; ++job) all[job]();
                       });
    }

    /// Runs one of oneTBB's own algorithms on these threads.
    void execute(function_ref<void()> body) const;

    void throw_if_cancelled() const;

private:
    template <class Combine, class Value>
    [[nodiscard]] auto reduce_runs(std::size_t size, const Combine& combine,
                                   const Value& value) const {
        std::vector<decltype(value(0))> parts((size + indices_per_task - 1) / indices_per_task);
        for_each_run(size, indices_per_task, [&](std::size_t begin, std::size_t end) {
            decltype(value(0)) part{};
            for (std::size_t index = begin; index < end; ++index)
                part = combine(part, value(index));
            parts[begin / indices_per_task] = part;
        });
        return parts;
    }

    struct arena;
    unsigned count_;
    std::stop_token stop_;
    std::unique_ptr<arena> arena_;
};

/// For work that stays on the calling thread.
inline const workers& lone_worker() {
    static const workers alone(1);
    return alone;
}

/// `value(index)` for each index below `size`.
template <class Value>
[[nodiscard]] auto tabulate(std::size_t size, const workers& pool, const Value& value) {
    buffer<decltype(value(0))> values(size);
    pool.for_each_index(size, [&](std::size_t index) { values[index] = value(index); });
    return values;
}

/// Scratch space for each worker, made when that worker first needs it.
template <class T>
class per_worker {
public:
    explicit per_worker(const workers& pool) : slots_(pool.count()) {}

    template <class Make>
    T& get(unsigned worker, const Make& make) {
        std::optional<T>& value = slots_[worker].value;
        if (!value) value.emplace(make());
        return *value;
    }

    template <class Visit>
    void for_each(const Visit& visit) {
        for (slot& each : slots_) {
            if (each.value) visit(*each.value);
        }
    }

private:
    // Cache lines of its own, or the workers would slow each other down.
    struct alignas(128) slot {
        std::optional<T> value;
    };
    std::vector<slot> slots_;
};

}  // namespace circlet::detail

#include "study/run_pool.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "model/each_class.hpp"
#include "support/grouping.hpp"
#include "support/memory.hpp"
#include "support/random.hpp"

namespace circlet::detail {
namespace {

constexpr std::uint64_t most_small_work = 2'000'000;
constexpr std::size_t most_small_members = 100'000;
/// Concurrent runs cannot see what the others are about to allocate, so each gets a fixed budget:
/// this much for its rows, and as much again for everything else.
constexpr std::size_t row_budget = 32 * mebibyte;

unsigned runs_at_once(const network& graph, const cluster_options& options) {
    const bool small = graph.member_count() <= most_small_members &&
                       class_blocks(graph.rows()).total_work() <= most_small_work;
    if (!small || &graph.communicator() != &lone_process()) return 1;
    const unsigned threads = workers(options.threads).count();
    return threads * 2 * row_budget <= spare_memory(options.max_memory) ? threads : 1;
}

}  // namespace

run_pool::run_pool(network graph, const cluster_options& options)
    : graph_(std::move(graph)),
      pool_(runs_at_once(graph_, options), options.stop),
      engines_(pool_) {}

std::vector<partition> run_pool::run_series(const cluster_options& options, std::size_t count) {
    std::vector<partition> runs(count);
    fill(runs, 0, count, options);
    return runs;
}

std::vector<partition> run_pool::run_series_while(const cluster_options& options, std::size_t count,
                                                  function_ref<bool(std::size_t)> go_on) {
    std::vector<partition> runs(count);
    for (std::size_t nth = 0; nth < runs.size(); ++nth) {
        if (nth % pool_.count() == 0)
            fill(runs, nth, std::min(nth + pool_.count(), count), options);
        if (!go_on(nth + 1)) runs.resize(nth + 1);
    }
    return runs;
}

void run_pool::fill(std::span<partition> series, std::size_t begin, std::size_t end,
                    const cluster_options& options) {
    pool_.for_each(end - begin, [&](std::size_t task, unsigned worker) {
        engine& clusterer = engines_.get(worker, [&] { return engine_for(graph_); });
        series[begin + task] = run(clusterer, options, begin + task, series.size());
    });
}

std::vector<partition> run_pool::run_each(std::span<engine> engines,
                                          const cluster_options& options) const {
    std::vector<partition> runs(engines.size());
    pool_.for_each(runs.size(), [&](std::size_t nth, unsigned) {
        runs[nth] = run(engines[nth], options, 0, runs.size());
    });
    return runs;
}

engine run_pool::engine_for(network graph) const {
    return engine(std::move(graph), pool_.count() > 1 ? row_budget : SIZE_MAX);
}

partition run_pool::run(engine& clusterer, cluster_options options, std::size_t nth,
                        std::size_t count) const {
    if (pool_.count() > 1 && count > 1) options.threads = 1;
    options.seed = scramble(options.seed) + nth;
    options.keep_levels = false;
    partition communities = std::move(clusterer.run(options).levels.back());
    renumber(communities);
    return communities;
}

}  // namespace circlet::detail

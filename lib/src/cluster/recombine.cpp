// After reduced-network extremal ensemble learning (Guo, Singh and Bassler 2019). Nodes that a
// whole population puts together are merged, and that smaller graph is solved again; the answer
// replaces the worst of the population, or the worst just goes. As the population agrees, the
// graph shrinks, so that most of the search is spent on what is still in doubt.

#include "cluster/recombine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "cluster/sample_start.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

/// Qualities closer than this differ only by rounding.
constexpr double noise = 1e-9;
/// Recombining finds smaller gains than this sooner than iterating does.
constexpr double least_iteration_gain = 2e-4;
/// A generation must gain this much for each arc, or the search ends: 0.001 for two million.
constexpr double least_gain_per_work = 5e-10;

/// A large graph gets a small population: its many separate choices recombine well as it is.
std::size_t population_size(std::uint64_t work) {
    return std::clamp<std::uint64_t>(4'000'000 / (work + 1), 4, 64);
}

struct solution {
    labels communities;
    double quality;
};

solution iterate(const level_graph& graph, labels start, multilevel_search& search) {
    solution best{start_from_sample(graph, std::move(start), search, false), 0.0};
    best.quality = search.quality(graph, best.communities);
    for (;;) {
        pass_state unwatched{algorithm::leiden};
        labels next = search.pass(graph, best.communities, unwatched);
        const double gain = search.quality(graph, next) - best.quality;
        if (gain > 0) best = {std::move(next), best.quality + gain};
        // Negated, since the gain between two infinite qualities is not a number.
        if (!(gain > least_iteration_gain)) return best;
    }
}

labels evolve(const level_graph& graph, const labels& start, std::vector<solution> population,
              multilevel_search& search) {
    const auto better = [](const solution& left, const solution& right) {
        return left.quality > right.quality;
    };
    for (;;) {
        std::stable_sort(population.begin(), population.end(), better);
        if (population.size() == 1) return std::move(population.front().communities);

        labels cores = population.front().communities;
        std::size_t core_count = 0;
        for (const solution& each : population) core_count = split_by(cores, each.communities);
        if (4 * core_count < 3 * graph.node_count()) {
            for (solution& each : population) {
                each.communities = lift(each.communities, cores, core_count, search.pool());
                renumber(each.communities);
            }
            // A core may straddle communities of `start`, and placing it in either could break the
            // maximum size or unite fixed members. Alone, it breaks nothing.
            const auto solve = [&](const level_graph& reduced) {
                return evolve(reduced, singletons(core_count, search.pool()), std::move(population),
                              search);
            };
            return project(search.on_groups(graph, cores, core_count, solve), cores, search.pool());
        }

        solution child = iterate(graph, start, search);
        const bool known = std::any_of(
            population.begin(), population.end(),
            [&](const solution& each) { return std::abs(each.quality - child.quality) < noise; });
        if (known || !better(child, population.back())) {
            population.pop_back();
        } else {
            population.back() = std::move(child);
        }
    }
}

}  // namespace

labels recombine(const level_graph& graph, const labels& start, labels best,
                 multilevel_search& search, event_dispatch& events) {
    solution champion = iterate(graph, std::move(best), search);
    // An entry of a list is weighed against many communities, and an arc against one.
    const std::uint64_t work = graph.work() * (graph.circles ? 32 : 1);
    const std::size_t size = population_size(work);
    // The number of generations is not known, so generation g ends at the share g / (g + 1).
    for (std::size_t generations = 0;; ++generations) {
        std::vector<solution> population{champion};
        while (population.size() < size) {
            const double done = generations + static_cast<double>(population.size()) / size;
            if (!events.advance(done / (done + 1))) return std::move(champion.communities);
            population.push_back(iterate(graph, start, search));
        }
        solution winner =
            iterate(graph, evolve(graph, start, std::move(population), search), search);
        const double gain = winner.quality - champion.quality;
        if (gain > 0) champion = std::move(winner);
        if (!(gain > least_gain_per_work * static_cast<double>(work))) {
            return std::move(champion.communities);
        }
    }
}

}  // namespace circlet::detail

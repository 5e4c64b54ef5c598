// After reduced-network extremal ensemble learning (Guo, Singh and Bassler 2019). Nodes that a
// whole population puts together are merged, and that smaller graph is solved again; the answer
// replaces the worst of the population, or the worst just goes. As the population agrees, the
// graph shrinks, so that most of the search is spent on what is still in doubt.

#include "cluster/recombine.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cluster/knob.hpp"
#include "core/grouping.hpp"

namespace circlet::detail {
namespace {

/// Qualities closer than this differ only by rounding.
constexpr double noise = 1e-9;

struct solution {
    labels communities;
    double quality;
};

solution iterate(const level_graph& graph, labels start, search& climber) {
    solution best{std::move(start), 0.0};
    best.quality = climber.quality(graph, best.communities);
    for (;;) {
        trail unwatched;
        labels next = climber.climb(graph, best.communities, algorithm::leiden, unwatched);
        const double gain = climber.quality(graph, next) - best.quality;
        if (gain > 0) best = {std::move(next), best.quality + gain};
        if (gain <= KNOB(ITOL, 1e-4)) return best;
    }
}

labels evolve(const level_graph& graph, labels start, std::vector<solution> population,
              search& climber) {
    const auto better = [](const solution& left, const solution& right) {
        return left.quality > right.quality;
    };
    for (;;) {
        std::stable_sort(population.begin(), population.end(), better);
        if (population.size() == 1) return std::move(population.front().communities);

        labels cores = population.front().communities;
        std::size_t core_count = 0;
        for (const solution& each : population) core_count = split_by(cores, each.communities);
        if (core_count <= graph.node_count() / 4 * 3) {
            for (solution& each : population) {
                each.communities = lift(each.communities, cores, core_count);
                renumber(each.communities);
            }
            start = lift(start, cores, core_count);
            renumber(start);
            return project(climber.on_groups(graph, cores, core_count,
                                             [&](const level_graph& reduced) {
                                                 return evolve(reduced, start,
                                                               std::move(population), climber);
                                             }),
                           cores);
        }

        solution child = iterate(graph, start, climber);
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

labels recombine(const level_graph& graph, const labels& start, labels best, search& climber) {
    solution champion = iterate(graph, std::move(best), climber);
    const auto size = std::clamp<std::size_t>(
        KNOB(BUDGET, 2e7) / (graph.rows->cuts().total_work() + 1), 4, KNOB(POP, 64));
    for (;;) {
        std::vector<solution> population{champion};
        while (population.size() < size) population.push_back(iterate(graph, start, climber));
        solution winner =
            iterate(graph, evolve(graph, start, std::move(population), climber), climber);
        const double gain = winner.quality - champion.quality;
        if (gain > 0) champion = std::move(winner);
        if (gain <= noise) return std::move(champion.communities);
    }
}

}  // namespace circlet::detail

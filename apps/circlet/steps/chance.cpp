#include "steps/chance.hpp"

#include <fmt/core.h>

#include <circlet/cascade_checks.hpp>
#include <circlet/chance.hpp>

namespace circlet::app {

double check_chance(job& work, const evidence& given, const cluster_options& options) {
    const job::phase shuffling = work.begin("chance");
    const double level =
        given.circles
            ? circles_by_chance(*given.circles, given.request.circle_weights, options).on_induced
            : chance_modularity(given.cascades.value(), given.request.cascade_weights.value(),
                                options);
    work.record().set("chance_modularity", level);
    work.say(fmt::format("Chance level: modularity {:.4f} with the {} shuffled.", level,
                         given.circles ? "circles" : "times"));
    return level;
}

}  // namespace circlet::app

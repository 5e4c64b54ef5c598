#include "job/chance_check.hpp"

#include "support/compose.hpp"

namespace circlet::detail::jobs {

void describe_chance(job& work, const chance_level& level) {
    summary& record = work.record();
    work.record_figure("chance_modularity", level.on_induced, level.induced_margin);
    record.set("chance_spread", level.spread);
    work.record_figure("chance_observed", level.observed, level.observed_margin);
    record.set("chance_runs", level.runs);
    record.set("chance_p", level.p_value);
    record.set("chance_p_method", level.extrapolated ? "extrapolated" : "counted");
    work.say(describe_figures(level));
    work.say(describe_verdict(level));
}

chance_level check_chance(job& work, const evidence& given, const cluster_options& options) {
    const job::phase shuffling = work.begin("chance");
    const chance_level level = evidence_by_chance(given, options);
    if (options.communities != 0)
        work.say(
            compose("The test against chance is of a search without {}.", setting{"communities"}));
    describe_chance(work, level);
    return level;
}

}  // namespace circlet::detail::jobs

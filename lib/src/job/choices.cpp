#include "job/choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace circlet::detail::jobs {
namespace {

std::string_view reason_for(resolution_outcome outcome) {
    switch (outcome) {
        case resolution_outcome::settled:
            return "its communities call for it";
        case resolution_outcome::held_back:
            return "no other predicts the held-out evidence clearly better";
        case resolution_outcome::unsettled:
            return "the search ran out of steps";
        case resolution_outcome::unsupported:
            break;
    }
    return "no resolution predicts the held-out evidence";
}

void take_resolution(job& work, resolution_choice choice, detection& found) {
    summary& record = work.record();
    record.set("resolution", choice.resolution);
    record.set("resolution_outcome", to_string(choice.outcome));
    std::vector<std::string> steps;
    for (const resolution_step& step : choice.path) {
        const std::string key = fmt::format("resolution_path/{}/", steps.size());
        record.set(key + "resolution", step.resolution);
        record.set(key + "communities", step.communities);
        record.set(key + "estimate", step.estimate);
        record.set(key + "held_out", step.held_out);
        record.set(key + "margin", step.margin);
        steps.push_back(fmt::format("{:.4g}", step.resolution));
    }
    work.say(fmt::format("Tried the resolutions {}.", fmt::join(steps, ", ")));
    work.say(
        fmt::format("Chose resolution {:.4g}: {}.", choice.resolution, reason_for(choice.outcome)));
    found.options.resolution = choice.resolution;
    found.result = std::move(choice.result);
}

std::string reason_for(const weight_choice& choice) {
    if (!choice.supported) return "it is the default, and no gain is beyond its own noise";
    if (choice.chosen == 0) return "it is the default, and no other is clearly better";
    const weight_trial& best = choice.trials[choice.chosen];
    return fmt::format("it leads jaccard by {:.3f}, beyond the noise of {:.3f}",
                       best.held_out - choice.trials.front().held_out, best.margin);
}

void describe_weights(job& work, const weight_choice& choice) {
    summary& record = work.record();
    const std::string_view name = choice.trials[choice.chosen].name;
    record.set("weight", name);
    std::vector<std::string> trials;
    for (const weight_trial& trial : choice.trials) {
        const std::string key = fmt::format("weight_trials/{}/", trials.size());
        record.set(key + "weight", trial.name);
        record.set(key + "resolution", trial.resolution);
        record.set(key + "held_out", trial.held_out);
        record.set(key + "margin", trial.margin);
        trials.push_back(fmt::format("{} {:.3f}", trial.name, std::max(0.0, trial.held_out)));
    }
    work.say(fmt::format("Gain in predicting held-out circles: {}.", fmt::join(trials, ", ")));
    for (const std::string_view slow : choice.too_slow) {
        record.set("weights_left_out/-", slow);
        work.say(fmt::format("Left out {}, which is slow on circles this large.", slow));
    }
    const bool is_two_mode = choice.options.objective == objective::bipartite;
    work.say(compose("Chose {}: {}.",
                     setting{is_two_mode ? "objective" : "weight", std::string(name)},
                     reason_for(choice)));
}

}  // namespace

void search_resolutions(job& work, detection& found) {
    const job::phase searching = work.begin("cluster");
    work.show("cluster: choosing the resolution");
    take_resolution(work, choose_resolution(found.given, found.options, work.progress()), found);
}

void search_weights(job& work, const weight_search& search, detection& found) {
    const job::phase searching = work.begin("cluster");
    work.show("cluster: choosing the weight");
    weight_choice choice = choose_weight(found.given, found.options, search);
    describe_weights(work, choice);
    if (choice.given.circle_weighing().weight != found.given.circle_weighing().weight) {
        found.given = choice.given;
        found.graph = found.given.induce(work.limits());
        if (work.request().distribute) found.graph = work.request().distribute(found.graph);
    }
    found.options = choice.options;
    if (choice.resolution) take_resolution(work, std::move(*choice.resolution), found);
}

}  // namespace circlet::detail::jobs

// Newman's iteration (2016): cluster, read the communities as a planted partition model, move to
// the resolution that the model calls for, and repeat. Left alone it can chase noise into ever
// smaller communities, since it judges them on the evidence that shaped them. So here it only
// proposes, and held-out evidence decides. The start stands unless there is a clear reason to
// leave.

#include "study/resolution_search.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <circlet/agreement.hpp>
#include <circlet/error.hpp>

#include "support/compose.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t most_steps = 12;
/// An estimate this close to the resolution ends the iteration.
constexpr double settled_within = 0.03;
/// How far past a fixed point to look for a better one.
constexpr double second_start = 1.25;
/// Short of this, a longer stride than the last is the wobble of an iteration that may yet settle.
constexpr double runaway_stride = 1.5;
/// Partitions with an adjusted Rand index this high differ only in the odd member.
constexpr double all_but_same = 0.98;

struct resolution_trial : validated_run {
    double estimate = 1.0;
    resolution_outcome outcome = resolution_outcome::held_back;

    [[nodiscard]] double gain() const { return held_out.mean(); }
    /// The factor by which the iteration would move on from here.
    [[nodiscard]] double stride() const { return estimate / resolution; }
    [[nodiscard]] bool is_settled() const { return outcome == resolution_outcome::settled; }

    /// Whether the communities are the same whichever part of the evidence is left out.
    [[nodiscard]] bool is_repeatable() const {
        double sum = 0.0;
        for (std::size_t fold = 1; fold < communities.size(); ++fold)
            sum += measure_agreement(communities[fold - 1], communities[fold]).ari;
        return sum > 0 && sum >= all_but_same * static_cast<double>(communities.size() - 1);
    }

    /// It must predict better by more than the noise of such a gain. A fixed point that has no
    /// noise of its own need only predict no worse.
    [[nodiscard]] bool replaces(const resolution_trial& other) const {
        const held_out_gains lead = held_out.less(other.held_out);
        if (lead.mean() > held_out.margin()) return true;
        return is_settled() && lead.mean() >= -lead.margin() && is_repeatable();
    }
};

class resolution_search {
public:
    resolution_search(cross_validation& folds, const event_handlers& handlers)
        : folds_(folds), handlers_(handlers) {}

    searched_resolution choose(validated_run first) {
        const resolution_trial start = record(std::move(first));
        resolution_trial chosen = start;
        const auto adopt = [&](const resolution_trial& trial) {
            const bool is_better = trial.resolution != chosen.resolution && trial.replaces(chosen);
            if (is_better) chosen = trial;
            return is_better;
        };
        const resolution_trial end = iterate_from(start);
        adopt(end);
        if (end.is_settled() || end.estimate < end.resolution) {
            const double explored = std::max(end.resolution, start.resolution);
            if (has_steps()) adopt(iterate_from(step_to(explored * second_start), explored));
        } else if (chosen.resolution == start.resolution) {
            // Sparse evidence can be overfitted at the very start.
            for (bool gained = true; gained && has_steps();)
                gained = adopt(step_to(chosen.resolution / std::numbers::sqrt2));
        }
        if (chosen.gain() <= chosen.held_out.margin()) {
            chosen = start;
            chosen.outcome = resolution_outcome::unsupported;
        }
        return {{chosen.resolution,
                 chosen.outcome,
                 std::move(path_),
                 {.levels = {}, .stopped = stopped_, .seconds = {}}},
                std::move(chosen.held_out)};
    }

private:
    [[nodiscard]] bool has_steps() const noexcept { return path_.size() < most_steps && !stopped_; }

    resolution_trial step_to(double resolution) { return record(folds_.run(resolution)); }

    resolution_trial record(validated_run run) {
        const double estimate = folds_.estimate(run);
        resolution_trial trial{std::move(run), estimate};
        if (std::abs(trial.stride() - 1) <= settled_within)
            trial.outcome = resolution_outcome::settled;
        path_.push_back({.resolution = trial.resolution,
                         .held_out = trial.gain(),
                         .estimate = estimate,
                         .margin = trial.held_out.margin()});
        if (handlers_.advance) {
            stopped_ = handlers_.advance({static_cast<double>(path_.size()) / most_steps}) ==
                       control::stop;
        }
        return trial;
    }

    /// Follows the estimate while the gain holds up, the iteration does not run away, and it stays
    /// above the resolutions that are `explored`. The missing fifth makes small communities look
    /// worse than they are, so a finer step may fall a standard error short of the best.
    resolution_trial iterate_from(resolution_trial last, double explored = 0.0) {
        double best = last.gain();
        while (!last.is_settled() && last.estimate > explored * (1 + settled_within)) {
            if (!has_steps()) {
                last.outcome = resolution_outcome::unsettled;
                break;
            }
            resolution_trial next = step_to(last.estimate);
            const double slack = next.resolution > last.resolution ? last.held_out.error() : 0.0;
            if (next.gain() < best - slack) break;
            if (next.stride() > std::max(last.stride(), runaway_stride)) break;
            best = std::max(best, next.gain());
            last = std::move(next);
        }
        return last;
    }

    cross_validation& folds_;
    const event_handlers& handlers_;
    std::vector<resolution_step> path_;
    bool stopped_ = false;
};

}  // namespace

void check_resolution_search(const cluster_options& options) {
    if (options.objective == objective::constant_potts || !options.vertex_weights.empty()) {
        throw option_error(
            "the resolution can be chosen only for modularity with the degrees as vertex weights; "
            "give a number for it");
    }
    if (options.communities != 0) {
        throw option_error(compose("{} sets the resolution itself, so it cannot also be chosen",
                                   setting{"communities"}));
    }
    if (!(options.resolution > 0)) {
        throw option_error("the search for a resolution must start above 0");
    }
}

searched_resolution search_resolution(cross_validation& folds, validated_run start,
                                      const event_handlers& handlers) {
    return resolution_search(folds, handlers).choose(std::move(start));
}

}  // namespace circlet::detail

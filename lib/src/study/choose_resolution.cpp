// Newman's iteration (2016): cluster, read the communities as a planted partition model, move to
// the resolution that the model calls for, and repeat. Left alone it can chase noise into ever
// smaller communities, since it judges them on the evidence that shaped them. So each step is also
// taken without a fifth of the evidence, and must predict that fifth.

#include <circlet/choose_resolution.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include <circlet/consensus.hpp>
#include <circlet/detail/function_ref.hpp>
#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/derived_rows.hpp"
#include "study/planted_fit.hpp"
#include "study/run_pool.hpp"
#include "support/memory.hpp"
#include "support/random.hpp"
#include "support/stopwatch.hpp"

namespace circlet {
namespace {

constexpr std::size_t fold_count = 5;
constexpr std::size_t most_steps = 12;
constexpr std::size_t most_coarser_steps = 3;
/// An estimate this close to the resolution ends the iteration.
constexpr double settled_within = 0.03;
/// A step must keep this share of the best held-out gain. The fifth that is missing makes small
/// communities look worse than they are, and the gain is noisy, so the best is not simply taken.
constexpr double least_support = 0.75;
/// How far past a fixed point to look for a better one.
constexpr double second_start = 1.25;
/// The result is a consensus, which varies less than the best of as many runs.
constexpr std::size_t final_runs = 8;

/// The network of one fold of the evidence if `held_out`, and otherwise that of the other folds.
using fold_maker = detail::function_ref<network(std::size_t fold, bool held_out)>;

/// Small graphs are noisy and cheap, so they get more runs and more folds.
std::size_t repeats_for(const network& graph) {
    return std::clamp<std::size_t>(3200 / (graph.rows().classes().count() + 1), 1, fold_count);
}

/// `graph`, with its rows kept if they are small beside the memory that is left.
network kept_if_small(const network& graph, const cluster_options& options) {
    return network(detail::keep_rows(graph.shared_rows(),
                                     detail::spare_memory(options.max_memory) / 8,
                                     detail::workers(options.threads, options.stop)));
}

class validation_fold {
public:
    validation_fold(const network& known, network held_out, const cluster_options& options)
        : known_(known, options), held_out_(std::move(held_out), options, known_.degrees()) {}

    /// The held-out gain in log-likelihood of communities that were found without that part.
    [[nodiscard]] double gain(const partition& communities) const {
        return known_.fit(communities).gain_on(held_out_.fit(communities));
    }

private:
    detail::planted_fitter known_;
    detail::planted_fitter held_out_;
};

struct resolution_trial {
    resolution_step step;
    resolution_outcome outcome = resolution_outcome::held_back;
    detail::planted_fit fit{};

    /// Whether it explains both the whole evidence and the held-out part better than `other`.
    [[nodiscard]] bool beats(const resolution_trial& other) const {
        return fit.gain_on(fit) > other.fit.gain_on(other.fit) &&
               step.held_out > other.step.held_out;
    }
};

class resolution_search {
public:
    resolution_search(const network& graph, fold_maker make_fold, cluster_options options)
        : options_(std::move(options)),
          runs_(2 * repeats_for(graph) - 1),
          pool_(graph, options_),
          whole_(graph, options_) {
        options_.effort = effort::fast;
        // The folds get no start partition, which could leak the held-out evidence.
        unguided_ = options_;
        unguided_.initial = {};
        unguided_.fixed = {};
        folds_.reserve(repeats_for(graph));
        for (std::size_t fold = 0; fold < repeats_for(graph); ++fold) {
            const network known = kept_if_small(make_fold(fold, false), options_);
            folds_.emplace_back(known, make_fold(fold, true), options_);
            fold_engines_.push_back(pool_.engine_for(known));
        }
    }

    resolution_trial choose() {
        const double start = options_.resolution;
        resolution_trial chosen = iterate_from(start);
        if (chosen.outcome == resolution_outcome::settled) {
            if (path_.size() == most_steps) return chosen;
            resolution_trial other = iterate_from(chosen.step.resolution * second_start);
            return other.outcome == resolution_outcome::settled && other.beats(chosen) ? other
                                                                                       : chosen;
        }
        if (chosen.step.resolution == start) try_coarser(chosen);
        if (!supported(chosen.step)) chosen.outcome = resolution_outcome::unsupported;
        return chosen;
    }

    [[nodiscard]] const std::vector<resolution_step>& path() const noexcept { return path_; }

private:
    /// Runs Newman's iteration. Returns the last step that predicts the held-out evidence well
    /// enough, or the first step if none does.
    resolution_trial iterate_from(double resolution) {
        check(resolution);
        for (;;) {
            resolution_trial last = cluster_last_step();
            const double estimate = *last.step.estimate;
            if (std::abs(estimate / last.step.resolution - 1) <= settled_within) {
                if (supported(last.step)) last.outcome = resolution_outcome::settled;
                return last;
            }
            if (path_.size() == most_steps) {
                last.outcome = resolution_outcome::unsettled;
                return last;
            }
            if (!supported(check(estimate))) return last;
        }
    }

    /// Sparse evidence can be overfitted at the very start. Takes the finest step that is
    /// supported.
    void try_coarser(resolution_trial& chosen) {
        std::vector<resolution_step> steps{chosen.step};
        while (steps.size() <= most_coarser_steps) {
            const resolution_step last = steps.back();
            steps.push_back(check(last.resolution / std::numbers::sqrt2));
            if (last.held_out > 0 && steps.back().held_out <= last.held_out) break;
        }
        const auto finest = std::find_if(steps.begin(), steps.end(),
                                         [&](const auto& step) { return supported(step); });
        if (finest != steps.begin() && finest != steps.end()) chosen = {*finest};
    }

    /// Clusters each fold at `resolution`, and adds the mean held-out gain to the path.
    resolution_step check(double resolution) {
        unguided_.resolution = resolution;
        double gain = 0.0;
        const std::vector<partition> found = pool_.run_each(fold_engines_, unguided_);
        for (std::size_t fold = 0; fold < found.size(); ++fold)
            gain += folds_[fold].gain(found[fold]);
        return path_.emplace_back(
            resolution_step{resolution, gain / static_cast<double>(folds_.size())});
    }

    [[nodiscard]] bool supported(const resolution_step& step) const {
        return step.held_out > 0 &&
               std::all_of(path_.begin(), path_.end(), [&](const resolution_step& other) {
                   return step.held_out >= least_support * other.held_out;
               });
    }

    /// The best of several runs on all the evidence.
    resolution_trial cluster_last_step() {
        resolution_step& step = path_.back();
        options_.resolution = step.resolution;
        resolution_trial best;
        const std::vector<partition> found = pool_.run_series(options_, runs_);
        for (std::size_t run = 0; run < found.size(); ++run) {
            const detail::planted_fit fit = whole_.fit(found[run]);
            if (run > 0 && fit.modularity(step.resolution) <= best.fit.modularity(step.resolution))
                continue;
            best.fit = fit;
            step.communities = community_sizes(found[run]).size();
        }
        step.estimate = best.fit.resolution();
        best.step = step;
        return best;
    }

    cluster_options options_;
    cluster_options unguided_;
    std::size_t runs_;
    detail::run_pool pool_;
    detail::planted_fitter whole_;
    std::vector<validation_fold> folds_;
    std::vector<detail::engine> fold_engines_;
    std::vector<resolution_step> path_;
};

void check_choosable(const cluster_options& options) {
    if (options.objective != objective::modularity || !options.vertex_weights.empty()) {
        throw option_error(
            "the resolution can be chosen only for modularity with the degrees as vertex weights; "
            "give a number for it");
    }
    if (!(options.resolution > 0)) {
        throw option_error("the search for a resolution must start above 0");
    }
}

resolution_choice choose_with(const network& whole, fold_maker make_fold, cluster_options options) {
    check_choosable(options);
    detail::stopwatch watch;
    options.algorithm = algorithm::leiden;
    const network graph = kept_if_small(whole, options);
    resolution_choice choice;
    resolution_trial chosen;
    {
        resolution_search search(graph, make_fold, options);
        chosen = search.choose();
        choice.path = search.path();
    }
    choice.resolution = options.resolution = chosen.step.resolution;
    choice.outcome = chosen.outcome;
    const double seconds = watch.lap();
    choice.result = options.effort == effort::best
                        ? find_communities(graph, options)
                        : find_consensus(graph, options, final_runs).result;
    choice.result.seconds.cluster += seconds;
    return choice;
}

/// Deals `count` circles or cascades evenly to the folds, and marks one fold or the other four.
std::vector<bool> deal_fold(std::size_t count, std::uint64_t seed, std::size_t fold,
                            bool held_out) {
    std::vector<index_type> places(count);
    std::iota(places.begin(), places.end(), 0);
    detail::random_stream(seed).shuffle(std::span(places));
    std::vector<bool> kept;
    kept.reserve(count);
    for (const index_type place : places) kept.push_back((place % fold_count == fold) == held_out);
    return kept;
}

}  // namespace

resolution_choice choose_resolution(const network& graph, const cluster_options& options) {
    const memory_limit limit(options.max_memory);
    const auto make_fold = [&](std::size_t fold, bool held_out) {
        return network(
            detail::rows_of_fold(graph.shared_rows(), {options.seed, fold, fold_count, held_out}));
    };
    return choose_with(graph, make_fold, options);
}

resolution_choice choose_resolution(const evidence& given, const cluster_options& options) {
    const memory_limit limit(options.max_memory);
    const run_limits limits = limits_of(options);
    if (given.ties() != nullptr) return choose_resolution(given.induce(limits), options);
    const auto make_fold = [&](std::size_t fold, bool held_out) {
        const auto kept = deal_fold(given.group_count(), options.seed, fold, held_out);
        return given.with_groups(kept).induce(limits);
    };
    return choose_with(given.induce(limits), make_fold, options);
}

std::string_view to_string(resolution_outcome outcome) noexcept {
    constexpr std::array<std::string_view, 4> names = {"settled", "held_back", "unsettled",
                                                       "unsupported"};
    return names[static_cast<std::size_t>(outcome)];
}

}  // namespace circlet

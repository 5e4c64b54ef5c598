// Modularity on two graphs is no comparison, so every candidate is judged on one ground that knows
// of no weights: how its communities predict the members of circles that it has not seen.

#include <circlet/choose_weight.hpp>

#include <array>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "cluster/constraints.hpp"
#include "study/resolution_search.hpp"
#include "support/compose.hpp"

namespace circlet {
namespace {

struct weight_candidate {
    std::string_view name;
    circle_weight weight;
    circlet::objective objective = objective::modularity;
};

/// The default first, then from the most unlike it to the most like those before.
constexpr std::array<weight_candidate, 6> weight_candidates{{
    {"jaccard", circle_weight::jaccard},
    {"newman", circle_weight::newman},
    {"bipartite", circle_weight::jaccard, objective::bipartite},
    {"count", circle_weight::count},
    {"cosine", circle_weight::cosine},
    {"overlap", circle_weight::overlap},
}};

void check_weight_search(const evidence& given, const cluster_options& options) {
    const setting automatic{"weight", "auto"};
    if (given.circles() == nullptr)
        throw option_error(detail::compose("{} needs circles", automatic));
    const auto refuse = [&](bool is_set, const message& other) {
        if (!is_set) return;
        throw option_error(detail::compose(
            "{} cannot be combined with {}, which suits only one weight", automatic, other));
    };
    refuse(given.circle_weighing().theta != 0, setting{"theta"});
    refuse(bool{given.circle_weighing().similarity}, setting{"similarity"});
    refuse(!options.vertex_weights.empty(), setting{"vertex_weights"});
    refuse(options.objective != objective::modularity, "this " + message(setting{"objective"}));
    detail::check_options(options, given.members().size());
}

/// Sets the weighing and the objective of `choice`.
void weigh_by(const weight_candidate& candidate, weight_choice& choice) {
    induce_options weighing = choice.given.circle_weighing();
    weighing.weight = candidate.weight;
    choice.given = choice.given.weighed_by(std::move(weighing));
    choice.options.objective = candidate.objective;
}

}  // namespace

weight_choice choose_weight(const evidence& given, const cluster_options& options,
                            const weight_search& search) {
    const memory_limit limit(options.max_memory);
    check_weight_search(given, options);
    weight_choice choice{given, options};
    if (search.with_resolution) {
        detail::check_resolution_search(options);
        choice.options.algorithm = algorithm::leiden;
    }
    weigh_by(weight_candidates.front(), choice);
    const bool has_giants = detail::has_giant_circles(choice.given.induce(limits_of(options)));

    std::vector<weight_candidate> tried;
    std::vector<detail::searched_resolution> found;
    double best_start = 0.0;
    for (const weight_candidate& candidate : weight_candidates) {
        if (candidate.objective == objective::bipartite &&
            (!search.two_mode || given.ties() != nullptr))
            continue;
        if (candidate.weight == circle_weight::overlap && has_giants) {
            choice.too_slow.push_back(candidate.name);
            continue;
        }
        weigh_by(candidate, choice);
        detail::cross_validation folds(choice.given, choice.options);
        detail::validated_run start = folds.run(options.resolution);
        // A search costs several runs, so only a candidate that starts in the lead gets one.
        const bool leads = found.empty() || start.held_out.mean() > best_start;
        if (leads) best_start = start.held_out.mean();
        if (leads && search.with_resolution) {
            found.push_back(search_resolution(folds, std::move(start)));
        } else {
            found.push_back({.held_out = std::move(start.held_out)});
            found.back().choice.resolution = start.resolution;
        }
        tried.push_back(candidate);

        const detail::held_out_gains& gains = found.back().held_out;
        const detail::held_out_gains lead = gains.less(found.front().held_out);
        const bool is_better = leads && lead.mean() > lead.margin() &&
                               gains.mean() > found[choice.chosen].held_out.mean();
        if (is_better) choice.chosen = choice.trials.size();
        choice.trials.push_back(
            {candidate.name, found.back().choice.resolution, gains.mean(), lead.margin()});
    }

    weigh_by(tried[choice.chosen], choice);
    detail::searched_resolution& best = found[choice.chosen];
    choice.supported = best.held_out.mean() > best.held_out.margin();
    if (!search.with_resolution) return choice;
    detail::cluster_at_choice(best.choice, choice.given, choice.options);
    choice.options.resolution = best.choice.resolution;
    choice.resolution = std::move(best.choice);
    return choice;
}

}  // namespace circlet

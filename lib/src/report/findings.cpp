#include "report/findings.hpp"

#include <algorithm>
#include <cstdint>

#include "model/each_class.hpp"
#include "study/original_graph.hpp"

namespace circlet::detail {
namespace {

/// The sweep clusters ten times, on rows whose work grows with the squares of the circles' sizes.
/// Above the first amount it takes every third theta, and above the second none.
constexpr std::uint64_t most_fine_sweep_work = 3'000'000;
constexpr std::uint64_t most_sweep_work = 60'000'000;

double theta_of(const evidence& given) {
    return given.circles() ? given.circle_weighing().theta : given.cascade_weighing().theta;
}

/// What `groups` induce without any ties, when they are weighed as `given` is but for `theta`.
network induce_at(const evidence& groups, const evidence& given, double theta,
                  const run_limits& limits) {
    const auto weighing = [&](auto options) {
        options.theta = theta;
        return with_limits(options, limits);
    };
    return groups.circles()
               ? induce_network(*groups.circles(), weighing(given.circle_weighing()))
               : induce_network(*groups.cascades(), weighing(given.cascade_weighing()));
}

tie_comparison compare_with_ties(const roster& shown, const named_graph& ties, bool drop_egos,
                                 const cluster_options& search) {
    const evidence& given = shown.found().given;
    const bool has_egos = given.circles() != nullptr && !given.circles()->owners().empty();
    const bool drops_egos = has_egos && drop_egos;
    const evidence groups = drops_egos ? given.circles()->without_owners() : given;
    const name_table& members =
        groups.circles() ? groups.circles()->members() : groups.cascades()->members();
    const named_graph original = align(
        ties, members, drops_egos ? given.circles()->owners() : name_table(), limits_of(search));
    const network induced = induce_at(groups, given, theta_of(given), limits_of(search));
    tie_comparison result{compare(induced, original.graph, search), {}, has_egos, drops_egos};

    partition own = find_names(original.names, given.members());
    for (index_type& member : own) member = member == no_index ? member : shown.ranks()[member];
    partition compared = result.both.circles.communities;
    compared.resize(own.size(), no_index);
    own = number_by_size(own);
    if (own != number_by_size(compared)) {
        result.shown = score_on_both(induced, original.graph, std::move(own), search);
    }
    return result;
}

theta_study study_theta(const detection& found, const std::optional<named_graph>& ties,
                        cluster_options search) {
    const evidence& given = found.given;
    const run_limits limits = limits_of(search);
    const double theta = theta_of(given);
    const network whole =
        theta == 0 && !is_mixed(given) ? found.graph : induce_at(given, given, 0.0, limits);
    theta_study study{theta, found.result.modularity, find_weight_range(whole, limits), {}};
    const std::uint64_t work = row_work(whole.rows());
    if (work > most_sweep_work) return study;

    if (is_mixed(given)) {
        study.modularity =
            modularity_on(induce_at(given, given, theta, limits), found.communities(), search);
    }
    search.effort = effort::fast;
    sweep_grid grid{.thetas = {}};
    const std::size_t step = work > most_fine_sweep_work ? 3 : 1;
    for (std::size_t nth = 0; nth < study.weights.thetas.size(); nth += step) {
        grid.thetas.push_back(study.weights.thetas[nth]);
    }
    study.sweep = ties ? sweep(whole, align(*ties, given.members(), {}, limits).graph, grid, search)
                       : sweep(whole, grid, search);
    return study;
}

}  // namespace

findings examine(const roster& shown, const report_options& options) {
    const detection& found = shown.found();
    const evidence& given = found.given;
    // A start partition has seen this evidence, and is of these members only.
    cluster_options search = found.options;
    search.initial = {};
    search.fixed = {};

    findings known{.scores = score_communities(found.graph, shown.ranks(),
                                               with_limits(score_options(), limits_of(search))),
                   .chance = found.chance ? *found.chance : evidence_by_chance(given, search)};
    if (const cascade_set* cascades = given.cascades()) {
        known.cohorts = cohort_agreement(*cascades, shown.ranks().first(cascades->member_count()));
    }
    if (is_plain_graph(given) || is_two_mode(found)) return known;

    const std::optional<named_graph> ties =
        options.ties || !is_mixed(given) ? options.ties : *given.ties();
    if (ties) known.ties = compare_with_ties(shown, *ties, options.drop_egos, search);
    known.thetas = study_theta(found, ties, search);
    return known;
}

}  // namespace circlet::detail

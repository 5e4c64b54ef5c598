#include "study/cross_validation.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include <circlet/two_mode.hpp>

#include "induce/circle_graph.hpp"
#include "induce/derived_rows.hpp"
#include "model/each_class.hpp"
#include "study/circle_tallies.hpp"
#include "support/grouping.hpp"
#include "support/memory.hpp"
#include "support/random.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t fold_count = 5;

std::size_t folds_for(std::size_t member_count) {
    return std::clamp<std::size_t>(4800 / (member_count + 1), 1, fold_count);
}

/// A start partition could leak the held-out evidence.
cluster_options for_folds(cluster_options options) {
    options.effort = effort::fast;
    options.initial = {};
    options.fixed = {};
    options.communities = 0;
    return options;
}

/// Deals `count` circles or cascades evenly to the folds, and marks those that are not in `fold`.
std::vector<bool> all_but_fold(std::size_t count, std::uint64_t seed, std::size_t fold) {
    std::vector<index_type> places(count);
    std::iota(places.begin(), places.end(), 0);
    random_stream(seed).shuffle(std::span(places));
    std::vector<bool> known;
    known.reserve(count);
    for (const index_type place : places) known.push_back(place % fold_count != fold);
    return known;
}

/// The circles that are marked as `side` in `known`. Only those members count whom the known
/// circles link to someone, since nothing could be learnt of the others.
circle_tallies circles_on_side(const evidence& given, const std::vector<bool>& known, bool side) {
    const std::size_t most = given.circle_weighing().max_circle_size;
    const auto counts = [&](std::size_t circle) {
        const std::size_t size = given.members_of(circle).size();
        return size > 1 && (most == 0 || size <= most);
    };
    std::vector<bool> linked(given.members().size(), false);
    for (std::size_t circle = 0; circle < known.size(); ++circle) {
        if (!known[circle] || !counts(circle)) continue;
        for (const index_type member : given.members_of(circle)) linked[member] = true;
    }
    circle_tallies circles;
    for (std::size_t circle = 0; circle < known.size(); ++circle) {
        if (known[circle] == side && counts(circle)) circles.add(given.members_of(circle), linked);
    }
    return circles;
}

}  // namespace

bool has_giant_circles(const network& graph) noexcept {
    const circle_graph* const circles = graph.rows().layers().circles;
    return circles != nullptr && static_cast<double>(row_work(graph.rows())) >
                                     std::min<double>(quick_work, circles->pair_limit());
}

network kept_if_small(const network& graph, const cluster_options& options) {
    // Kept rows hide the circles from the shortcuts for giants, and memory must change no result.
    if (has_giant_circles(graph)) return graph;
    return network(keep_rows(graph.shared_rows(), spare_memory(options.max_memory) / 8,
                             workers(limits_of(options))));
}

cross_validation::cross_validation(const network& graph, const cluster_options& options)
    : options_(for_folds(options)), member_count_(graph.member_count()) {
    for (std::size_t nth = 0; nth < folds_for(member_count_); ++nth) {
        const auto side = [&](bool held_out) {
            return network(
                rows_of_fold(graph.shared_rows(), {options.seed, nth, fold_count, held_out}));
        };
        folds_.push_back(fold_of_edges(side(false), side(true)));
    }
    start_engines();
}

cross_validation::cross_validation(const evidence& given, const cluster_options& options)
    : options_(for_folds(options)), member_count_(given.members().size()) {
    for (std::size_t nth = 0; nth < folds_for(member_count_); ++nth) {
        std::vector<bool> marks = all_but_fold(given.group_count(), options.seed, nth);
        if (given.circles() != nullptr) {
            folds_.push_back(fold_of_circles(given, marks));
            continue;
        }
        const network known = given.with_groups(marks).induce(limits_of(options));
        marks.flip();
        folds_.push_back(fold_of_edges(known, given.with_groups(marks).induce(limits_of(options))));
    }
    start_engines();
}

cross_validation::fold cross_validation::fold_of_edges(const network& known,
                                                       network held_out) const {
    const network graph = kept_if_small(known, options_);
    const auto model = std::make_shared<const planted_fitter>(graph, options_);
    return {graph, [model](const partition& communities) { return model->fit(communities); },
            [model, unseen = planted_fitter(std::move(held_out), options_, model->degrees())](
                const partition& communities) {
                return unseen.gains(communities, model->fit(communities));
            }};
}

cross_validation::fold cross_validation::fold_of_circles(const evidence& given,
                                                         const std::vector<bool>& known) const {
    const evidence part = given.with_groups(known);
    const run_limits limits = limits_of(options_);
    auto predict = std::bind_front(&circle_tallies::predict, circles_on_side(given, known, false));
    if (options_.objective == objective::bipartite) {
        // Each circle picks its own community, so the two-mode graph overstates the inner rate.
        return {two_mode_graph(*part.circles(), with_limits(part.circle_weighing(), limits)),
                std::bind_front(&circle_tallies::fit, circles_on_side(given, known, true)),
                std::move(predict)};
    }
    const network graph = kept_if_small(part.induce(limits), options_);
    // Its degrees take a pass over the rows, which is wasted unless an estimate is asked for.
    auto fit = [graph, options = options_,
                model = std::optional<planted_fitter>()](const partition& communities) mutable {
        if (!model) model.emplace(graph, options);
        return model->fit(communities);
    };
    return {graph, std::move(fit), std::move(predict)};
}

void cross_validation::start_engines() {
    pool_.emplace(folds_.front().graph, options_);
    for (const fold& each : folds_) engines_.push_back(pool_->engine_for(each.graph));
}

validated_run cross_validation::run(double resolution) {
    options_.resolution = resolution;
    validated_run found{resolution, pool_->run_each(engines_, options_)};
    for (std::size_t nth = 0; nth < folds_.size(); ++nth) {
        partition& communities = found.communities[nth];
        communities.resize(member_count_);
        renumber(communities);
        found.held_out.append(folds_[nth].predict(communities));
    }
    return found;
}

double cross_validation::estimate(const validated_run& found) {
    double sum = 0.0;
    for (std::size_t nth = 0; nth < folds_.size(); ++nth)
        sum += folds_[nth].fit(found.communities[nth]).resolution();
    return sum / static_cast<double>(folds_.size());
}

}  // namespace circlet::detail

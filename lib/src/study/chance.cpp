// The test against chance is Besag and Clifford's (1991) sequential Monte Carlo test: it stops as
// soon as enough shuffles have reached the evidence's modularity, which is exact for any
// distribution. Unless shuffles cost next to nothing, a lead of very many standard deviations also
// ends it. The plan depends only on sizes that a shuffle keeps, and the decisions only on
// arithmetic that IEEE 754 defines.

#include <circlet/chance.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <functional>
#include <numeric>
#include <vector>

#include <circlet/cascade_checks.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/detail/function_ref.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/memory_limit.hpp>
#include <circlet/two_mode.hpp>

#include "study/original_graph.hpp"
#include "support/plus_minus.hpp"
#include "support/random.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace {

/// A lead with a higher p than this is no evidence at all.
constexpr double weak_p = 0.05;
constexpr std::size_t fewest_shuffles = 3;
/// Enough to count a p of `chance_level::real_p`.
constexpr std::size_t most_shuffles = 999;

/// Modularities this close are one value, summed in two orders.
constexpr double rounding_error = 1e-12;

/// The 0.9999 quantiles of Student's t, for 3, 4, ... shuffles; the last serves for any more. A
/// normal variable passes one or another of them with a probability below `chance_level::real_p`.
constexpr std::array decisive_leads{70.71, 22.21, 13.04, 9.68, 8.03, 7.07, 6.45, 6.02, 5.70, 5.46};

struct shuffle_plan {
    std::size_t most_runs;
    /// The test ends when so many shuffles have reached the evidence's modularity.
    std::size_t enough_reached;
    std::size_t runs_before_extrapolating;
};

/// `size` is the cost of one shuffle, in vertices and memberships or edges.
shuffle_plan plan_shuffles(std::size_t size, effort search) {
    // The number of shuffles that take about a twentieth of a second.
    const std::size_t cheap_runs = (search == effort::best ? 10'000 : 200'000) / (size + 1);
    if (cheap_runs >= most_shuffles) return {most_shuffles, 10, most_shuffles};
    const std::size_t enough_reached = std::clamp<std::size_t>(cheap_runs / 4, 1, 10);
    // Enough runs that a test which is not stopped early has a p of `weak_p` or less.
    return {std::max(cheap_runs, 20 * enough_reached - 1), enough_reached, cheap_runs / 16};
}

/// `scores` are sorted. Where two are equal the shuffles have few outcomes, and are far from
/// normal.
bool is_decisive(const chance_level& level, std::span<const double> scores) {
    const auto equal = [](double lower, double higher) { return higher - lower <= rounding_error; };
    if (level.reached > 0 || std::ranges::adjacent_find(scores, equal) != scores.end())
        return false;
    const double lead =
        decisive_leads[std::min(level.runs - fewest_shuffles, decisive_leads.size() - 1)];
    return level.observed - level.on_induced >=
           lead * level.spread * std::sqrt(1 + 1.0 / level.runs);
}

void summarise(chance_level& level, std::span<const double> scores) {
    level.runs = scores.size();
    level.reached = std::ranges::count_if(
        scores, [&](double score) { return score >= level.observed - rounding_error; });
    level.p_value = (level.reached + 1.0) / (level.runs + 1.0);
    level.on_induced = std::accumulate(scores.begin(), scores.end(), 0.0) / level.runs;
    double squares = 0.0;
    for (const double score : scores) {
        squares += (score - level.on_induced) * (score - level.on_induced);
    }
    level.spread = std::sqrt(squares / (level.runs - 1));
}

/// Makes one shuffle of some evidence from a seed, and returns the means to make its graph.
using shuffler = detail::function_ref<std::function<network()>(std::uint64_t)>;

/// A shuffle is serial, and can take longer than clustering it, so a few are made at a time.
class shuffle_supply {
public:
    /// `size` is as for `plan_shuffles`.
    shuffle_supply(shuffler shuffle, std::size_t size, const cluster_options& options)
        : shuffle_(shuffle),
          seeds_(options.seed),
          pool_(
              detail::is_worth_threads(size) && memory_limit::current() == 0 ? options.threads : 1,
              options.stop) {}

    network next() {
        if (ready_.empty()) {
            std::vector<std::uint64_t> seeds(std::min<std::size_t>(pool_.count(), fewest_shuffles));
            for (std::uint64_t& seed : seeds) seed = seeds_.next();
            ready_.resize(seeds.size());
            pool_.for_each(seeds.size(),
                           [&](std::size_t nth, unsigned) { ready_[nth] = shuffle_(seeds[nth]); });
        }
        network graph = ready_.front()();
        ready_.pop_front();
        return graph;
    }

private:
    shuffler shuffle_;
    detail::random_stream seeds_;
    detail::workers pool_;
    std::deque<std::function<network()>> ready_;
};

/// `shuffle` is of the evidence that `graph` is made from.
chance_level test_against(const network& graph, shuffler shuffle, shuffled_part part,
                          std::size_t size, cluster_options options,
                          const network* original = nullptr) {
    const memory_limit limit(options.max_memory);
    options.initial = {};
    options.fixed = {};
    options.keep_levels = false;
    const shuffle_plan plan = plan_shuffles(size, options.effort);

    const cluster_result real = find_communities(graph, options);
    chance_level level{
        .observed = real.modularity, .shuffled = part, .observed_margin = real.margins.modularity};
    shuffle_supply shuffles(shuffle, size, options);
    std::vector<double> scores;
    double on_original = 0.0;
    double squared_margins = 0.0;
    while (level.runs < plan.most_runs && level.reached < plan.enough_reached &&
           !level.extrapolated) {
        const cluster_result found = find_communities(shuffles.next(), options);
        scores.insert(std::ranges::upper_bound(scores, found.modularity), found.modularity);
        const double margin = found.margins.modularity.value_or(0.0);
        squared_margins += margin * margin;
        if (original != nullptr) {
            on_original += detail::modularity_on(*original, found.communities(), options);
        }
        if (scores.size() < fewest_shuffles) continue;
        summarise(level, scores);
        level.extrapolated = level.runs >= plan.runs_before_extrapolating &&
                             !level.beats_chance() && is_decisive(level, scores);
    }
    if (level.extrapolated) level.p_value = chance_level::real_p;
    if (original != nullptr) level.on_original = on_original / level.runs;
    if (squared_margins > 0) level.induced_margin = std::sqrt(squared_margins) / level.runs;
    return level;
}

std::string_view noun_of(shuffled_part part) {
    if (part == shuffled_part::times) return "times in each cascade";
    return part == shuffled_part::circles ? "circles" : "edges";
}

chance_level test_circles(const circle_set& circles, const network* original,
                          induce_options inducing, const cluster_options& options) {
    inducing = with_limits(std::move(inducing), limits_of(options));
    const auto graph_of = [&](const circle_set& given) -> network {
        if (options.objective == objective::bipartite) return two_mode_graph(given, inducing);
        return induce_network(given, inducing);
    };
    const auto shuffle = [&](std::uint64_t seed) {
        return std::bind_front(graph_of, shuffle_circles(circles, seed));
    };
    return test_against(graph_of(circles), shuffle, shuffled_part::circles,
                        circles.member_count() + circles.membership_count(), options, original);
}

}  // namespace

chance_level circles_by_chance(const circle_set& circles, const induce_options& inducing,
                               const cluster_options& options) {
    return test_circles(circles, nullptr, inducing, options);
}

chance_level circles_by_chance(const circle_set& circles, const network& original,
                               const induce_options& inducing, const cluster_options& options) {
    detail::check_original(circles.member_count(), original);
    return test_circles(circles, &original, inducing, options);
}

chance_level cascades_by_chance(const cascade_set& cascades, const cascade_options& inducing,
                                const cluster_options& options) {
    const cascade_options limited = with_limits(inducing, limits_of(options));
    const auto shuffle = [&](std::uint64_t seed) {
        return [&, shuffled = shuffle_times(cascades, seed)] {
            return induce_network(shuffled, limited);
        };
    };
    // An adoption is paired with a whole window of others.
    const std::size_t size = cascades.member_count() + 4 * cascades.adoption_count();
    return test_against(induce_network(cascades, limited), shuffle, shuffled_part::times, size,
                        options);
}

chance_level graph_by_chance(const compact_graph& graph, const cluster_options& options) {
    const auto shuffle = [&](std::uint64_t seed) {
        return [shuffled = shuffle_edges(graph, seed)] { return network(shuffled); };
    };
    return test_against(graph, shuffle, shuffled_part::edges,
                        graph.vertex_count() + graph.edge_count(), options);
}

chance_level evidence_by_chance(const evidence& given, const cluster_options& options) {
    if (given.circles() != nullptr) {
        return circles_by_chance(*given.circles(), given.circle_weighing(), options);
    }
    if (given.cascades() != nullptr) {
        return cascades_by_chance(*given.cascades(), given.cascade_weighing(), options);
    }
    return graph_by_chance(given.ties()->graph, options);
}

std::string describe_figures(const chance_level& level) {
    return fmt::format(
        "Modularity is {:.4f}{}, against {:.4f}{} (standard deviation {:.4f}) in {} shuffles of "
        "the {}, of which {} reached it ({}).",
        level.observed, detail::plus_minus(level.observed_margin), level.on_induced,
        detail::plus_minus(level.induced_margin), level.spread, level.runs, noun_of(level.shuffled),
        level.reached == 0 ? "none" : std::to_string(level.reached),
        level.extrapolated
            ? fmt::format("p < {}, extrapolated from their spread", level.p_value)
            : fmt::format("p = {:.{}f}", level.p_value, level.p_value < 0.1 ? 3 : 2));
}

std::string describe_verdict(const chance_level& level) {
    if (level.beats_chance()) {
        return fmt::format(
            "It is the lead of {:.2g}, not the score, that speaks for real structure.",
            level.observed - level.on_induced);
    }
    if (level.p_value <= weak_p) {
        return fmt::format(
            "That is suggestive, but no proof: about 1 in {:.0f} inputs with no structure does as "
            "well.",
            1 / level.p_value);
    }
    if (level.reached == level.runs && level.on_induced - level.observed <= rounding_error) {
        return "Shuffling does not change the score, so it is no evidence of real structure.";
    }
    return level.shuffled == shuffled_part::times
               ? "So the order of adoption adds little to the knowledge of who adopted what."
               : "So the score by itself is no evidence of real structure.";
}

}  // namespace circlet

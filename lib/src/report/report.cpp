#include <circlet/report.hpp>

#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/edge_stream.hpp>

#include "report/figures.hpp"
#include "report/page.hpp"

namespace circlet {
namespace {

/// What the circles or cascades alone induce at `theta`.
network induce_at(const report_subject& given, double theta) {
    if (given.circles != nullptr) {
        induce_options weights = given.circle_weights;
        weights.theta = theta;
        return induce_network(*given.circles, weights);
    }
    cascade_options weights = given.cascade_weights;
    weights.theta = theta;
    return induce_network(*given.cascades, weights);
}

void describe_communities(const report_subject& given, detail::findings& shown) {
    const unsigned threads = given.options.threads;
    const partition& communities = given.result->communities();
    shown.ranks = number_by_size(communities);
    shown.numbers.resize(given.result->community_count);
    for (std::size_t member = 0; member < communities.size(); ++member) {
        shown.numbers[shown.ranks[member]] = communities[member];
    }
    shown.firmness.assign(given.firmness.begin(), given.firmness.end());
    shown.stability.assign(given.stability.begin(), given.stability.end());

    const explain_options brief{.count = 3, .threads = threads};
    shown.explanations =
        given.circles != nullptr
            ? explain_communities(*given.circles, given.graph, shown.ranks, brief)
            : explain_communities(*given.cascades, given.graph, shown.ranks, brief);
    shown.scores = score_communities(given.graph, shown.ranks, {.threads = threads});
    // At the resolution that was used, as the chance level is.
    shown.scores.modularity = given.result->modularity;
    shown.links =
        link_communities(given.graph, shown.ranks, detail::most_mapped_communities, threads);
    if (communities.size() > detail::most_drawn_members) return;
    const auto keep = [&](std::span<const weighted_edge> edges) {
        shown.edges.insert(shown.edges.end(), edges.begin(), edges.end());
    };
    stream_edges(given.graph, keep, threads);
}

void study_evidence(const report_subject& given, detail::findings& shown) {
    cluster_options options = given.options;
    if (given.cascades != nullptr) shown.cohorts = cohort_agreement(*given.cascades, shown.ranks);
    if (given.ties != nullptr) {
        shown.comparison = compare(induce_at(given, shown.theta), *given.ties, options);
    }
    options.effort = effort::fast;
    const network whole = induce_at(given, 0.0);
    shown.weights = detail::find_weight_range(whole, options.threads);
    const sweep_grid grid{.thetas = shown.weights.thetas};
    shown.sweep = given.ties != nullptr ? sweep(whole, *given.ties, grid, options)
                                        : sweep(whole, grid, options);
}

}  // namespace

std::string report_page(const report_subject& subject) {
    const bool of_circles = subject.circles != nullptr;
    detail::findings shown{
        .title = subject.title,
        .method = subject.method,
        .evidence = of_circles ? "circle" : "cascade",
        .evidence_count =
            of_circles ? subject.circles->circle_count() : subject.cascades->cascade_count(),
        .theta = of_circles ? subject.circle_weights.theta : subject.cascade_weights.theta,
        .mix = subject.mix,
        .members = subject.members,
        .chance = subject.chance};
    describe_communities(subject, shown);
    study_evidence(subject, shown);
    return detail::page(shown).source();
}

std::string weight_figure(std::span<const weight_bin> bins) {
    return detail::draw_weights(bins).source();
}

std::string sweep_figure(std::span<const sweep_row> rows) {
    return detail::draw_sweep(rows).source();
}

}  // namespace circlet

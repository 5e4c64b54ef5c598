#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <circlet/histogram.hpp>
#include <circlet/measure.hpp>
#include <circlet/overlap.hpp>
#include <circlet/scores.hpp>

#include "induce/circle_source.hpp"
#include "induce/mixed_source.hpp"
#include "model/class_shares.hpp"
#include "score/all_pairs.hpp"
#include "score/inner_degrees.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

constexpr index_type taste_count = 4;

/// Member `m` has the taste `m % taste_count`, and picks popular circles, mostly of that taste.
/// Some pick nothing, some only a rare circle, and many are twins.
circle_set popular_circles(std::uint64_t seed, index_type member_count,
                           bool with_strengths = false) {
    detail::random_stream random(seed);
    circle_set_builder builder;
    for (index_type member = 0; member < member_count; ++member) {
        const std::string id = std::to_string(1'000'000 + member);
        builder.add_member(id);
        for (index_type picks = random.below(1 + random.below(16)); picks > 0; --picks) {
            const index_type taste = random.below(3) == 0 ? random.below(taste_count) : member;
            const index_type rank = random.below(5) > 0 ? random.below(2) : random.below(300);
            const index_type circle =
                builder.add_circle({}, std::to_string(rank * taste_count + taste % taste_count));
            if (with_strengths) {
                builder.add_membership(circle, id, 1 + random.below(3));
            } else {
                builder.add_membership(circle, id);
            }
        }
    }
    return std::move(builder).build();
}

/// By taste, which splits twins, with a few small communities and a few members alone.
partition by_taste(std::size_t member_count) {
    partition communities;
    for (index_type member = 0; member < member_count; ++member) {
        communities.push_back(member < 60 ? taste_count + member / 20 : member % taste_count);
    }
    communities.resize(member_count - 3);
    return communities;
}

/// One graph twice: with every figure exact, and with every figure estimated that can be.
struct graph_pair {
    network exact;
    network estimated;
};

graph_pair induce_both(const circle_set& circles, circle_weight weight = circle_weight::jaccard) {
    return {induce_network(circles, {.weight = weight, .exact = true}),
            detail::induce_circles(circles, {.weight = weight}, 0)};
}

graph_pair with_ties(const graph_pair& circles, std::uint64_t seed) {
    const auto vertex_count = static_cast<index_type>(circles.exact.member_count() + 5);
    const index_type groups = taste_count;
    plain_graph ties = planted_graph(seed, vertex_count, groups, 1, 0.3, true);
    ties.add(70, 70, 2.0);
    const detail::layer layer{network(ties.compact()).shared_rows(), 3.0};
    return {network(detail::mix_rows({circles.exact.shared_rows(), 0.5}, layer)),
            network(detail::mix_rows({circles.estimated.shared_rows(), 0.5}, layer))};
}

/// How often margins cover the truth, and whether they are needlessly wide.
class coverage {
public:
    void add(double truth, double found, std::optional<double> margin) {
        if (!margin) {
            BOOST_TEST(std::abs(found - truth) <= 1e-9 * (1 + std::abs(truth)));
            return;
        }
        ++trials_;
        misses_ += std::abs(found - truth) > *margin ? 1 : 0;
        beyond_a_quarter_ += std::abs(found - truth) > *margin / 4 ? 1 : 0;
    }

    void check(const std::string& name) const {
        BOOST_TEST_CONTEXT(name << ": " << misses_ << " misses in " << trials_) {
            BOOST_TEST_MESSAGE(name << ": " << misses_ << " misses and " << beyond_a_quarter_
                                    << " beyond a quarter in " << trials_);
            BOOST_TEST(trials_ > 0);
            // One in twenty, and three standard errors of that count.
            BOOST_TEST(misses_ <= 0.05 * trials_ + 3 * std::sqrt(0.05 * 0.95 * trials_));
            BOOST_TEST(beyond_a_quarter_ >= 0.1 * trials_);
        }
    }

private:
    double trials_ = 0;
    double misses_ = 0;
    double beyond_a_quarter_ = 0;
};

struct coverages : std::map<std::string, coverage> {
    void check() const {
        for (const auto& [name, each] : *this) each.check(name);
    }
};

BOOST_AUTO_TEST_SUITE(estimates)

BOOST_AUTO_TEST_CASE(margins_of_the_whole_graph_cover_the_truth_as_often_as_they_claim) {
    coverages figures;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        graph_pair graphs = induce_both(popular_circles(seed, 600, seed % 3 == 0));
        if (seed % 4 == 0) graphs = with_ties(graphs, seed);
        const partition communities = by_taste(600);
        const double resolution = seed % 2 == 0 ? 1.0 : 2.5;
        const measures truth = measure(graphs.exact, communities, resolution);
        const measures found = measure(graphs.estimated, communities, resolution);
        BOOST_TEST_REQUIRE(!truth.margins.modularity.has_value());
        BOOST_TEST_REQUIRE(found.margins.modularity.has_value());
        BOOST_TEST(found.isolated == truth.isolated);
        figures["modularity"].add(truth.modularity, found.modularity, found.margins.modularity);
        figures["weight"].add(truth.total_weight, found.total_weight, found.margins.total_weight);
        figures["edges"].add(static_cast<double>(truth.edge_count),
                             static_cast<double>(found.edge_count), found.margins.edge_count);

        const std::vector bins = weight_histogram(graphs.estimated, {.bins = 5});
        if (bins.back().to > 1) continue;
        const std::vector true_bins = weight_histogram(graphs.exact, {.bins = 5});
        for (std::size_t bin = 0; bin < bins.size(); ++bin) {
            figures["bins"].add(static_cast<double>(true_bins[bin].edges),
                                static_cast<double>(bins[bin].edges), bins[bin].margin);
        }
    }
    figures.check();
}

void add_scores(coverages& figures, const std::string& prefix, const community_score& truth,
                const community_score& found, const community_score& margins) {
    for (const score_column& column : score_columns) {
        const std::optional<double>& value = found.*column.value;
        if (!value) continue;
        figures[prefix + std::string(column.name)].add((truth.*column.value).value_or(-1), *value,
                                                       margins.*column.value);
    }
}

void add_links(coverage& figures, const graph_pair& graphs, const partition& communities) {
    std::map<std::pair<index_type, index_type>, double> truth;
    for (const community_link& link : link_communities(graphs.exact, communities, 6)) {
        truth[{link.first, link.second}] = link.weight;
    }
    const std::vector links = link_communities(graphs.estimated, communities, 6);
    BOOST_TEST(links.size() == truth.size());
    for (const community_link& link : links) {
        figures.add(truth.at({link.first, link.second}), link.weight, link.margin);
    }
}

void add_overlap(coverage& figures, const graph_pair& graphs, const partition& communities) {
    // Only shares well above the bound, since an estimate near it is listed only when it errs up.
    const std::vector found = find_overlap(graphs.estimated, communities);
    std::size_t missing = 0;
    const std::vector truths = find_overlap(graphs.exact, communities, {.min_share = 0.45});
    for (const affiliation& truth : truths) {
        const auto same = std::ranges::find_if(found, [&](const affiliation& each) {
            return each.member == truth.member && each.community == truth.community;
        });
        if (same == found.end()) {
            ++missing;
        } else {
            figures.add(truth.share, same->share, same->margin);
        }
    }
    BOOST_TEST(missing <= truths.size() / 20);
}

BOOST_AUTO_TEST_CASE(margins_of_communities_and_members_cover_the_truth) {
    coverages figures;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        graph_pair graphs = induce_both(popular_circles(seed, 4000));
        if (seed % 4 == 0) graphs = with_ties(graphs, seed);
        const partition communities = by_taste(4000);
        const partition_scores truth = score_communities(graphs.exact, communities);
        const partition_scores found = score_communities(graphs.estimated, communities);
        BOOST_TEST(truth.left_out.empty());
        BOOST_TEST(found.left_out.size() == 5U);
        BOOST_TEST(!found.average.tpr.has_value());
        for (std::size_t nth = 0; nth < truth.communities.size(); ++nth) {
            add_scores(figures, "", truth.communities[nth], found.communities[nth],
                       found.community_margins.at(nth));
        }
        add_scores(figures, "average ", truth.average, found.average, found.average_margins);
        add_links(figures["links"], graphs, communities);
        add_overlap(figures["overlap"], graphs, communities);
    }
    figures.check();
}

BOOST_AUTO_TEST_CASE(weights_that_are_sums_over_circles_stay_exact) {
    std::uint64_t seed = 0;
    for (const circle_weight weight :
         {circle_weight::count, circle_weight::newman, circle_weight::cosine}) {
        for (const bool with_strengths : {false, true}) {
            graph_pair graphs = induce_both(popular_circles(++seed, 500, with_strengths), weight);
            if (seed % 3 == 0) graphs = with_ties(graphs, seed);
            const partition communities = by_taste(500);
            const partition_scores truth = score_communities(graphs.exact, communities);
            const partition_scores found = score_communities(graphs.estimated, communities);
            BOOST_CHECK_CLOSE(found.modularity, truth.modularity, 1e-8);
            BOOST_TEST(!found.margins.modularity.has_value());
            BOOST_TEST(found.margins.edge_count.has_value());
            BOOST_TEST(found.left_out == std::vector<std::string_view>{"tpr"});
            BOOST_TEST(!found.average_margins.conductance.has_value());
            BOOST_TEST(found.average.fomd.has_value());
            coverages figures;
            add_scores(figures, "", truth.average, found.average, found.average_margins);
            add_links(figures["links"], graphs, communities);
            add_overlap(figures["overlap"], graphs, communities);

            const detail::workers pool(1);
            BOOST_TEST(inner_degrees(graphs.estimated, communities, pool) ==
                           inner_degrees(graphs.exact, communities, pool),
                       boost::test_tools::tolerance(1e-9) << boost::test_tools::per_element());
        }
    }
}

BOOST_AUTO_TEST_CASE(an_estimate_does_not_depend_on_the_threads) {
    const network graph = induce_both(popular_circles(1, 4000)).estimated;
    const partition communities = by_taste(4000);
    const partition_scores alone = score_communities(graph, communities, {.threads = 1});
    const partition_scores together = score_communities(graph, communities, {.threads = 3});
    BOOST_TEST(alone.modularity == together.modularity);
    BOOST_CHECK(alone.average.conductance == together.average.conductance);
    BOOST_CHECK(find_overlap(graph, communities, {.threads = 1}) ==
                find_overlap(graph, communities, {.threads = 3}));
}

BOOST_AUTO_TEST_CASE(a_theta_and_the_overlap_measure_are_never_estimated) {
    const circle_set circles = popular_circles(1, 300);
    for (const induce_options& options :
         {induce_options{.theta = 0.1}, induce_options{.weight = circle_weight::overlap},
          induce_options{.exact = true}}) {
        const measures found = measure(detail::induce_circles(circles, options, 0), by_taste(300));
        BOOST_TEST(!found.margins.edge_count.has_value());
    }
}

BOOST_AUTO_TEST_CASE(weighing_all_pairs_gives_the_totals_of_the_definition) {
    std::uint64_t seed = 0;
    for (const circle_weight weight : {circle_weight::jaccard, circle_weight::cosine,
                                       circle_weight::overlap, circle_weight::newman}) {
        for (const bool with_strengths : {false, true}) {
            const circle_set circles = popular_circles(++seed, 200, with_strengths);
            const network graph = induce_network(circles, {.weight = weight});
            const detail::class_shares shares(graph.rows().classes(), by_taste(200));
            const detail::partition_totals found = sum_all_pairs(graph, shares, detail::workers(2));

            const plain_graph plain = plain_induce(circles, {.weight = weight});
            std::vector<double> volumes(shares.community_count(), 0.0);
            double inner = 0.0;
            for (std::size_t edge = 0; edge < plain.ends.size(); ++edge) {
                const index_type one = shares.communities()[plain.ends[edge].source];
                const index_type other = shares.communities()[plain.ends[edge].target];
                volumes[one] += plain.weights[edge];
                volumes[other] += plain.weights[edge];
                if (one == other) inner += 2 * plain.weights[edge];
            }
            BOOST_TEST(found.volumes == volumes, boost::test_tools::tolerance(1e-9)
                                                     << boost::test_tools::per_element());
            BOOST_CHECK_CLOSE(found.inner_weight, inner, 1e-8);
            BOOST_TEST(found.end_count == 2 * plain.ends.size());
            BOOST_TEST(found.isolated == measure(plain.compact(), {}).isolated);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

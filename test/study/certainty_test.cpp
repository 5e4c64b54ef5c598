#include <boost/test/unit_test.hpp>

#include <tbb/global_control.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>
#include <numeric>
#include <stop_token>
#include <string>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/choose_resolution.hpp>
#include <circlet/consensus.hpp>
#include <circlet/error.hpp>
#include <circlet/read.hpp>

#include "study/planted_fit.hpp"
#include "support/plain_graph.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

partition planted_groups(index_type count, index_type groups) {
    partition labels;
    for (index_type vertex = 0; vertex < count; ++vertex) labels.push_back(vertex % groups);
    return labels;
}

plain_graph ring_of_cliques(index_type cliques, index_type size) {
    plain_graph ring{std::size_t{cliques} * size};
    for (index_type vertex = 0; vertex < ring.vertex_count; ++vertex) {
        for (index_type other = vertex % cliques; other < vertex; other += cliques) {
            ring.add(other, vertex);
        }
        if (vertex < cliques) ring.add(vertex, cliques + (vertex + 1) % cliques);
    }
    return ring;
}

std::stop_token stopped_token() {
    std::stop_source source;
    source.request_stop();
    return source.get_token();
}

/// Line `i` of `labels` is for the member with the id `i`, counted from 1.
agreement auto_agreement(const std::string& data) {
    const circle_set circles = read_circles(shared_data("circles/hyperedges-" + data + ".txt"));
    std::ifstream labels(shared_data("circles/node-labels-" + data + ".txt"));
    partition truth(circles.member_count(), no_index);
    for (index_type line = 1, label = 0; labels >> label; ++line) {
        truth.at(circles.find_member(std::to_string(line))) = label;
    }
    return measure_agreement(choose_resolution(circles).result.communities(), truth);
}

BOOST_AUTO_TEST_SUITE(automatic_resolution)

BOOST_AUTO_TEST_CASE(the_estimate_is_the_logarithmic_mean_of_the_two_rates) {
    const detail::planted_fit fit{.inside = 0.8, .expected = 0.2};
    BOOST_CHECK_CLOSE(fit.resolution(), (4 - 0.25) / std::log(16), 1e-9);
    BOOST_CHECK_CLOSE(fit.gain_on(fit), 0.6 * std::log(4), 1e-9);
    BOOST_TEST(fit.gain_on({.inside = 0.2, .expected = 0.2}) < 0);
}

BOOST_AUTO_TEST_CASE(cliques_below_the_resolution_limit_come_apart) {
    const network ring = ring_of_cliques(60, 6).compact();
    BOOST_TEST(find_communities(ring).community_count < 60U);
    const resolution_choice choice = choose_resolution(ring);
    BOOST_TEST(to_string(choice.outcome) == "settled");
    BOOST_TEST(choice.result.communities() == planted_groups(360, 60));
    BOOST_TEST(choice.path.front().resolution == 1.0);
    BOOST_TEST(choice.path.at(1).resolution == choice.path.front().estimate.value());
}

BOOST_AUTO_TEST_CASE(few_and_many_planted_groups_are_both_found) {
    for (const index_type groups : {2, 6, 100}) {
        const resolution_choice choice =
            choose_resolution(planted_graph(3, 1500, groups, 7, 0.2).compact());
        BOOST_TEST(
            measure_agreement(choice.result.communities(), planted_groups(1500, groups)).ari >
            0.95);
    }
}

BOOST_AUTO_TEST_CASE(a_random_graph_does_not_run_away) {
    const resolution_choice choice = choose_resolution(planted_graph(1, 1500, 1, 4, 0).compact());
    BOOST_TEST(to_string(choice.outcome) == "unsupported");
    BOOST_TEST(choice.resolution == 1.0);
    BOOST_TEST(choice.path.front().estimate.value() > 1.5);
}

BOOST_AUTO_TEST_CASE(too_little_evidence_keeps_the_starting_resolution) {
    BOOST_TEST(choose_resolution(compact_graph()).resolution == 1.0);
    BOOST_TEST(choose_resolution(plain_graph{3}.compact()).result.community_count == 3U);
    const resolution_choice choice = choose_resolution(one_circle(50));
    BOOST_TEST(to_string(choice.outcome) == "unsupported");
    BOOST_TEST(choice.result.community_count == 1U);
}

BOOST_AUTO_TEST_CASE(the_choice_is_free_of_threads_and_honours_sizes) {
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
    const circle_set circles = random_circles(5, 600, 500, 25);
    const resolution_choice one = choose_resolution(circles, {.threads = 1, .max_size = 20});
    const resolution_choice four = choose_resolution(circles, {.threads = 4, .max_size = 20});
    BOOST_TEST(one.resolution == four.resolution);
    BOOST_TEST(one.result.communities() == four.result.communities());
    BOOST_TEST(community_sizes(one.result.communities()).front() <= 20U);
}

BOOST_AUTO_TEST_CASE(it_refuses_other_objectives_and_can_be_cancelled) {
    const network graph = bridge().compact();
    BOOST_CHECK_THROW((void)choose_resolution(graph, {.objective = objective::constant_potts}),
                      option_error);
    BOOST_CHECK_THROW((void)choose_resolution(graph, {.resolution = 0}), option_error);
    BOOST_CHECK_THROW((void)choose_resolution(graph, {.stop = stopped_token()}), cancelled);
}

BOOST_AUTO_TEST_CASE(it_finds_the_classes_of_the_primary_school, *needs_shared_data()) {
    const agreement found = auto_agreement("contact-primary-school-classes");
    BOOST_TEST(found.ami >= 0.93);
    BOOST_TEST(found.ari >= 0.94);
}

BOOST_AUTO_TEST_CASE(it_finds_the_departments_of_eu_core, *needs_shared_data()) {
    circle_set_builder mailboxes;
    std::ifstream mails(shared_data("graphs/email-Eu-core.txt"));
    for (std::string sender, recipient; mails >> sender >> recipient;) {
        const index_type circle = mailboxes.add_circle(sender, "sent");
        mailboxes.add_membership(circle, sender);
        mailboxes.add_membership(circle, recipient);
    }
    const circle_set circles = std::move(mailboxes).build();
    std::ifstream labels(shared_data("graphs/email-Eu-core-department-labels.txt"));
    partition truth(circles.member_count(), no_index);
    for (std::string id; labels >> id;) labels >> truth.at(circles.find_member(id));
    BOOST_TEST(measure_agreement(choose_resolution(circles).result.communities(), truth).ami >=
               0.64);
}

BOOST_AUTO_TEST_CASE(it_does_not_run_away_on_walmart, *needs_shared_data()) {
    const agreement found = auto_agreement("walmart-trips");
    BOOST_TEST(found.ami >= 0.08);
    BOOST_TEST(found.ari >= 0.1);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(updating)

BOOST_AUTO_TEST_CASE(new_owners_move_few_of_twitters_members, *needs_shared_data()) {
    const circle_set all = read_circles(shared_data("ego/twitter.tar.gz"));
    name_table owners;
    while (20 * owners.size() < 19 * all.owners().size())
        owners.push_back(all.owners()[owners.size()]);
    const circle_set earlier = all.owned_by(owners);
    const partition found = find_communities(induce_network(earlier)).communities();
    partition before(all.member_count(), no_index);
    for (index_type member = 0; member < found.size(); ++member) {
        before[all.find_member(earlier.members()[member])] = found[member];
    }
    const partition updated =
        find_communities(induce_network(all), {.initial = before}).communities();
    const partition fresh = find_communities(induce_network(all)).communities();
    const std::size_t stayed = std::inner_product(before.begin(), before.end(), updated.begin(),
                                                  std::size_t{0}, std::plus(), std::equal_to());
    BOOST_TEST(100 * stayed > 90 * earlier.member_count());
    BOOST_TEST(measure_agreement(before, updated).ari > measure_agreement(before, fresh).ari);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(consensus)

BOOST_AUTO_TEST_CASE(plain_communities_are_wholly_firm_and_stable) {
    plain_graph graph = bridge();
    graph.vertex_count = 7;
    const consensus_result found = find_consensus(graph.compact());
    BOOST_TEST(found.result.communities() == (partition{0, 0, 0, 1, 1, 1, 2}));
    BOOST_TEST(found.firmness == std::vector(7, 1.0));
    BOOST_TEST(found.stability == std::vector(7, 1.0));
}

BOOST_AUTO_TEST_CASE(noise_is_neither_firm_nor_stable) {
    const consensus_result found = find_consensus(planted_graph(1, 3000, 1, 4, 0).compact());
    BOOST_TEST(std::reduce(found.firmness.begin(), found.firmness.end()) / 3000 < 0.5);
    BOOST_TEST(found.stability.front() < 0.5);
}

BOOST_AUTO_TEST_CASE(it_is_nearer_the_planted_groups_than_single_runs_are) {
    const network graph = planted_graph(2, 2000, 10, 5, 0.45).compact();
    const partition planted = planted_groups(2000, 10);
    double single = 0.0;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        single +=
            measure_agreement(find_communities(graph, {.seed = seed}).communities(), planted).ari /
            5;
    }
    BOOST_TEST(measure_agreement(find_consensus(graph).result.communities(), planted).ari > single);
}

BOOST_AUTO_TEST_CASE(it_is_connected_bounded_numbered_by_size_and_free_of_threads) {
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const circle_set circles = random_circles(seed, 300, 90, 20);
        cluster_options options{.seed = seed, .threads = 1, .max_size = seed % 2 * 12};
        const consensus_result found = find_consensus(induce_network(circles), options, 6);
        const partition& communities = found.result.communities();
        BOOST_TEST(connected_part_count(plain_induce(circles), communities) ==
                   found.result.community_count);
        BOOST_TEST(communities == number_by_size(communities));
        if (options.max_size != 0) BOOST_TEST(community_sizes(communities).front() <= 12U);
        options.threads = 4;
        BOOST_TEST(find_consensus(induce_network(circles), options, 6).firmness == found.firmness);
    }
}

BOOST_AUTO_TEST_CASE(fixed_members_keep_their_community_and_its_number) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        cluster_options options{
            .seed = seed, .initial = partition(200, no_index), .fixed = std::vector(200, false)};
        for (index_type member = 0; member < 12; ++member) {
            options.initial[member] = 4'000'000'000 + member % 3;
            options.fixed[member] = true;
        }
        const consensus_result found =
            find_consensus(planted_graph(seed, 200, 4, 3, 0.3).compact(), options, 5);
        BOOST_TEST(std::equal(options.initial.begin(), options.initial.begin() + 12,
                              found.result.communities().begin()));
        BOOST_TEST(found.stability.at(0) == found.stability.at(3));
    }
}

BOOST_AUTO_TEST_CASE(it_needs_two_runs_takes_no_members_and_can_be_cancelled) {
    const network graph = bridge().compact();
    BOOST_CHECK_THROW((void)find_consensus(graph, {}, 1), option_error);
    BOOST_CHECK_THROW((void)find_consensus(graph, {.stop = stopped_token()}), cancelled);
    BOOST_TEST(find_consensus(compact_graph()).firmness.empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

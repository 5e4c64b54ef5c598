#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "read/reading.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

/// Numbers dense and sparse, numbers in disguise, and text on both sides of every length at which
/// ids are stored differently.
std::string random_id(detail::random_stream& random) {
    const std::string number = std::to_string(random.below(std::uint64_t{10} << random.below(28)));
    switch (random.below(6)) {
        case 0:
            return "0" + number;
        case 1:
            return std::string(random.below(14), 'x') + number;
        case 2:
            return number + std::string(random.below(14), ':');
        default:
            return std::to_string(random.below(std::uint64_t{1} << random.below(30)));
    }
}

using pair_weights = std::map<std::pair<index_type, index_type>, double>;

pair_weights weights_of(const compact_graph& graph) {
    pair_weights weights;
    for (index_type vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        if (!graph.loops().empty() && graph.loops()[vertex] > 0)
            weights[{vertex, vertex}] = graph.loops()[vertex];
        for (auto arc = graph.offsets()[vertex]; arc < graph.offsets()[vertex + 1]; ++arc) {
            weights[{vertex, graph.targets()[arc]}] +=
                graph.weights().empty() ? 1 : graph.weights()[arc];
        }
    }
    return weights;
}

const circle_set two_owners({{"ann", "choir", {"bob", "cy"}},
                             {"bob", "choir", {"ann", "di"}},
                             {"bob", "chess", {"ann"}}});

}  // namespace

BOOST_AUTO_TEST_SUITE(sets)

BOOST_AUTO_TEST_CASE(circles_are_ordered_by_owner_then_name_then_members) {
    const circle_set circles({{"z", "a", {"1"}},
                              {"", "b", {"9", "10"}},
                              {"", "", {"2", "3"}},
                              {"", "", {"2"}},
                              {"z", "", {"1"}}});
    BOOST_TEST(shown(circles) == ":2 :2|3 b:10|9 z/:1 z/a:1");
}

BOOST_AUTO_TEST_CASE(a_name_and_an_owner_make_one_circle_and_nameless_circles_stay_apart) {
    const circle_set circles({{"o", "c", {"a"}},
                              {"p", "c", {"a"}},
                              {"p", "c", {"b", "a"}},
                              {"", "", {"a"}},
                              {"", "", {"a"}},
                              {"o", "none", {}}});
    BOOST_TEST(shown(circles) == ":a :a o/c:a o/none: p/c:a|b");
    BOOST_TEST(circles.repeat_count() == 1U);
    BOOST_TEST(circles.empty_circle_count() == 1U);
}

BOOST_AUTO_TEST_CASE(ids_are_text_in_composed_form) {
    const circle_set circles({{"", "", {"007", "7", "+7", "Zo\u00EB", "Zoe\u0308"}}});
    BOOST_TEST(shown(circles.members()) == "+7 007 7 Zo\u00EB");
    BOOST_TEST(circles.find_member("Zoe\u0308") == 3U);
    BOOST_TEST(circles.find_member("07") == no_index);
}

BOOST_AUTO_TEST_CASE(ids_that_are_not_short_text_are_refused) {
    const auto with = [](const std::string& id) { return circle_set({{"", "", {"a", id}}}); };
    CHECK_REFUSED(with(""), "empty");
    CHECK_REFUSED(with("\xFF"), "UTF-8");
    CHECK_REFUSED(with(std::string("a\0", 2)), "UTF-8");
    CHECK_REFUSED(with(std::string(max_id_length + 1, 'x')), "4097 bytes");
    BOOST_TEST(with(std::string(max_id_length, 'x')).member_count() == 2U);
}

BOOST_AUTO_TEST_CASE(a_built_set_equals_one_kept_in_sorted_containers) {
    detail::random_stream random(1);
    std::vector<std::set<std::string>> expected(20000);
    std::set<std::string> everyone;
    circle_set_builder builder;
    for (std::set<std::string>& members : expected) {
        const index_type circle = builder.add_circle();
        for (std::size_t left = random.below(9); left > 0; --left) {
            const std::string id = random_id(random);
            builder.add_membership(circle, id);
            members.insert(id);
            everyone.insert(id);
        }
    }
    std::sort(expected.begin(), expected.end());

    const circle_set circles = std::move(builder).build({.threads = 4});
    std::vector<std::set<std::string>> found(circles.circle_count());
    for (std::size_t circle = 0; circle < found.size(); ++circle) {
        for (const index_type member : circles.members_of(circle))
            found[circle].emplace(circles.members()[member]);
    }
    BOOST_TEST((found == expected));
    BOOST_TEST(circles.member_count() == everyone.size());
    index_type next = 0;
    BOOST_TEST(std::ranges::all_of(
        everyone, [&](const std::string& id) { return circles.find_member(id) == next++; }));
}

BOOST_AUTO_TEST_CASE(merging_joins_circles_of_one_identity_in_either_order) {
    const circle_set more({{"ann", "choir", {"ed"}}, {"", "choir", {"ed"}}});
    BOOST_TEST(shown(merge(two_owners, more)) ==
               "choir:ed ann/choir:bob|cy|ed bob/chess:ann bob/choir:ann|di");
    BOOST_TEST((merge(two_owners, more) == merge(more, two_owners)));
}

BOOST_AUTO_TEST_CASE(dropping_the_owners_keeps_every_circle) {
    BOOST_TEST(shown(two_owners.without_owners()) == "ann/choir:cy bob/chess: bob/choir:di");
    BOOST_TEST(shown(two_owners.without_owners().members()) == "cy di");
}

BOOST_AUTO_TEST_CASE(choosing_owners_drops_other_members_but_choosing_circles_does_not) {
    BOOST_TEST(shown(two_owners.owned_by({"ann"}).members()) == "bob cy");
    BOOST_TEST(shown(two_owners.with_circles({false, true, false})) == "bob/chess:ann");
    BOOST_TEST(two_owners.with_circles({false, true, false}).member_count() == 4U);
}

BOOST_AUTO_TEST_CASE(new_memberships_are_sorted_and_checked) {
    BOOST_TEST(shown(two_owners.with_memberships(partition{3, 0, 2, 1, 1})) ==
               "ann/choir:ann|di bob/chess:cy bob/choir:bob");
    CHECK_REFUSED_AS(option_error, two_owners.with_memberships(partition{0, 0, 0, 0, 4}),
                     "below 4");
}

BOOST_AUTO_TEST_CASE(a_cascade_keeps_first_times_in_order_of_time_and_member) {
    const cascade_set cascades(
        {{"n", {{"c", 2}, {"b", 9}, {"a", 2}}}, {"m", {{"a", 0}}}, {"n", {{"b", 1}}}});
    BOOST_TEST(shown(cascades) == "m:a@0 n:b@1|a@2|c@2");
    BOOST_TEST(cascades.repeat_count() == 1U);
    BOOST_TEST(shown(cascades.with_times(std::vector<double>{5, 3, 2, 1})) ==
               "m:a@5 n:c@1|a@2|b@3");
    BOOST_TEST(shown(cascades.with_cascades({true, false})) == "m:a@0");
    CHECK_REFUSED(cascade_set({{"n", {{"a", NAN}}}}), "\"a\"", "finite");
}

BOOST_AUTO_TEST_CASE(a_compact_graph_equals_a_map_of_its_edges_for_any_threads) {
    detail::random_stream random(2);
    std::vector<edge_ends> edges(100000);
    std::vector<double> weights;
    pair_weights sums;
    pair_weights ones;
    for (edge_ends& edge : edges) {
        edge = {random.below(200), random.below(200)};
        weights.push_back(random.below(8) == 0 ? 0 : random.fraction());
        for (const auto& pair :
             std::set{std::pair(edge.source, edge.target), std::pair(edge.target, edge.source)}) {
            if (weights.back() > 0) sums[pair] += weights.back();
            ones[pair] = 1;
        }
    }
    const compact_graph serial(200, edges, weights, repeats::sum, {.threads = 1});
    const compact_graph parallel(200, edges, weights, repeats::sum, {.threads = 3});
    BOOST_TEST((weights_of(parallel) == sums));
    BOOST_TEST(std::ranges::equal(serial.targets(), parallel.targets()));
    BOOST_TEST((weights_of(compact_graph(200, edges, {}, repeats::once, {.threads = 3})) == ones));
}

BOOST_AUTO_TEST_CASE(a_compact_graph_stores_weights_only_if_one_is_not_1) {
    const std::vector<edge_ends> edges{{0, 1}, {1, 0}, {1, 2}};
    BOOST_TEST(compact_graph(3, edges, std::vector{0.5, 0.5, 1.0}).weights().empty());
    BOOST_TEST(compact_graph(3, edges).weights()[0] == 2);
    BOOST_TEST(compact_graph(3, edges).edge_count() == 2U);
}

BOOST_AUTO_TEST_CASE(a_compact_graph_names_its_first_bad_edge) {
    const std::vector<edge_ends> edges{{0, 1}, {1, 2}, {2, 1}};
    for (const double bad : {-1.0, double{NAN}, double{INFINITY}}) {
        CHECK_REFUSED(compact_graph(3, edges, std::vector{1.0, bad, bad}), "edge 1 (1-2)");
    }
    CHECK_REFUSED(compact_graph(2, edges), "edge 1 (1-2)", "2 vertices");
    CHECK_REFUSED(compact_graph(3, edges, std::vector{1.0, 1e308, 1e308}), "infinity");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

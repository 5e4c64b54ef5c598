#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <string>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/explain.hpp>
#include <circlet/read.hpp>

#include "score/label_words.hpp"
#include "score/privacy.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"
#include "support/scratch_folder.hpp"

namespace circlet::test {
namespace {

using texts = std::vector<std::string>;

texts labels_of(const std::vector<trait>& traits) {
    texts labels;
    for (const trait& each : traits) labels.push_back(each.label);
    return labels;
}

/// In byte order.
texts words_in(const texts& names) {
    const auto name_of = [&](std::size_t nth) { return std::string_view(names[nth]); };
    texts words;
    for (const auto& entry : detail::index_words(names.size(), name_of))
        words.push_back(entry.first);
    return words;
}

const partition halves{0, 0, 0, 1, 1, 1};

BOOST_AUTO_TEST_SUITE(explanations)

BOOST_AUTO_TEST_CASE(what_everyone_shares_explains_nothing) {
    const circle_set circles({{"o", "All friends", {"a", "b", "c", "d", "e", "f"}},
                              {"o", "Choir friends", {"a", "b"}},
                              {"p", "CHOIR", {"b", "c"}},
                              {"", "", {"d", "e", "f"}}});
    const std::vector<explanation> found = explain_communities(circles, halves);
    BOOST_TEST(labels_of(found.at(0).circles) == (texts{"o/Choir friends", "p/CHOIR"}));
    BOOST_TEST(labels_of(found[0].words) == texts{"choir"});
    BOOST_TEST(found[0].words[0].inside == 1.0);
    BOOST_TEST(found[0].words[0].outside == 0.0);
    BOOST_TEST(found[0].central.front() == 1U);
    BOOST_TEST(labels_of(found.at(1).circles) == texts{"#4"});
    BOOST_TEST(found[1].words.empty());
}

BOOST_AUTO_TEST_CASE(contrast_outranks_frequency) {
    const cascade_set cascades(
        {{"news", {{"a", 1}, {"b", 1}, {"c", 1}, {"d", 1}, {"e", 1}, {"f", 1}, {"g", 1}}},
         {"secret", {{"a", 1}, {"b", 2}, {"c", 3}}},
         {"alone", {{"h", 1}}}});
    const std::vector<explanation> found =
        explain_communities(cascades, partition{0, 0, 0, 0, 1, 1, 1, 1});
    BOOST_TEST(labels_of(found.at(0).circles) == (texts{"secret", "news"}));
    BOOST_TEST(found[0].circles[1].outside == 0.75);
}

BOOST_AUTO_TEST_CASE(names_give_their_words_and_ids_give_none) {
    BOOST_TEST(words_in({"The Book_Club 2019"}) == (texts{"book", "club"}));
    BOOST_TEST(words_in({"u12-football, choir2019"}) == (texts{"choir", "football"}));
    BOOST_TEST(words_in({"ÉCOLE d'été 合唱"}) == (texts{"école", "été", "合唱"}));
    BOOST_TEST(words_in({"iPhone fans of McGill"}) == (texts{"fans", "iphone", "mcgill"}));
    for (const char* name : {"circle0", "Circle 12", "group_7", "4711", "g12", "x7Kq2Zp", "",
                             "9f86d081-884c-7d65", "-aBcDEfgh"}) {
        BOOST_TEST(words_in({name}).empty(), name);
    }
}

BOOST_AUTO_TEST_CASE(an_id_that_reads_as_a_word_is_known_by_its_company) {
    texts names(8, "x7Kq2Zp");
    names.insert(names.end(), {"Dcufzhx", "family"});
    BOOST_TEST(words_in(names) == texts{"family"});
}

BOOST_AUTO_TEST_CASE(gaps_in_the_numbers_cost_nothing) {
    const circle_set circles = one_circle(4);
    const std::vector<explanation> found =
        explain_communities(circles, partition{4'000'000'000, 7, no_index, 7});
    BOOST_TEST_REQUIRE(found.size() == 2U);
    BOOST_TEST(found[0].size == 2U);
    BOOST_TEST(found[1].community == 4'000'000'000U);
}

BOOST_AUTO_TEST_CASE(a_partition_of_other_members_is_refused) {
    const circle_set circles = one_circle(3);
    BOOST_CHECK_THROW((void)explain_communities(circles, partition{0}), option_error);
    BOOST_CHECK_THROW((void)explain_communities(circles, induce_network(circles), partition{0}),
                      option_error);
}

BOOST_AUTO_TEST_CASE(a_word_that_only_repeats_a_listed_circle_is_dropped) {
    const circle_set circles({{"", "Journal club", {"a", "b", "c"}},
                              {"", "Chess club", {"a", "b"}},
                              {"", "North choir", {"d", "e"}},
                              {"", "South choir", {"e", "f"}}});
    const std::vector<explanation> found = explain_communities(circles, halves);
    BOOST_TEST(found.at(0).words.empty());
    BOOST_TEST(found[0].name == "Journal club");
    BOOST_TEST(labels_of(found.at(1).words) == texts{"choir"});
    BOOST_TEST(found[1].name == "choir");
}

BOOST_AUTO_TEST_CASE(a_circle_with_no_name_is_shown_by_its_file_and_line) {
    // Long enough to be read in several pieces, with lines that hold no circle.
    std::string text = "# trips\n";
    for (int line = 0; line < 100'000; ++line) text += "x1 x2 x3 x4 x5\n\n";
    const scratch_folder folder;
    const circle_set circles = read_circles(folder.write("trips.txt", text + "a b c\n"),
                                            {.format = file_format::groups, .threads = 3});
    const partition communities{0, 0, 0, 1, 1, 1, 1, 1};
    for (const circle_set& set : {circles, circles.without_members({"nobody"})}) {
        const std::vector<explanation> found = explain_communities(set, communities);
        BOOST_TEST(labels_of(found.at(0).circles) == texts{"trips.txt:200002"});
        BOOST_TEST(found[0].name == "Around a");
    }
}

BOOST_AUTO_TEST_CASE(names_are_short_and_distinct) {
    const std::string start = "Société des amis de la bibliothèque ";
    const circle_set circles({{"", start + "nord", {"a", "b"}},
                              {"", start + "sud", {"c", "d"}},
                              {"", "17", {"e", "f"}},
                              {"", "", {"g"}}});
    texts names;
    for (const explanation& each : explain_communities(circles, partition{0, 0, 1, 1, 2, 2, 3})) {
        names.push_back(each.name);
    }
    const std::string cut = "Société des amis de la bibl\u2026";
    BOOST_TEST(names == (texts{cut, cut + ", around c", "Circle 17", "g"}),
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(strengths_tell_apart_what_everyone_has) {
    const texts all{"a", "b", "c", "d", "e", "f"};
    const circle_set circles({{"", "jazz", all, {8, 9, 13, 1, 1, 1}}, {"", "rock", all}});
    const std::vector<explanation> found = explain_communities(circles, halves);
    BOOST_TEST(labels_of(found.at(0).circles) == texts{"jazz"});
    BOOST_TEST(found[0].circles[0].outside == 1.0);
    BOOST_CHECK_CLOSE(found[0].circles[0].strength_ratio, 10.0, 1e-9);
    BOOST_TEST(found[0].central == (partition{2, 1, 0}));
    BOOST_TEST(found[0].centrality == (std::vector<double>{14, 10, 9}));
    BOOST_TEST(found.at(1).circles.empty());
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(key_members)

BOOST_AUTO_TEST_CASE(the_member_of_most_clubs_comes_first_and_no_twin_fills_the_list) {
    std::vector<circle> clubs(7);
    for (std::size_t club = 0; club < clubs.size(); ++club) {
        for (int nth = 0; nth < 9; ++nth) {
            clubs[club].members.push_back(std::to_string(club) + "-" + std::to_string(nth));
        }
        if (club < 5) clubs[club].members.emplace_back("zed");
        if (club < 2) clubs[club].members.emplace_back("yan");
    }
    const circle_set circles(clubs);
    partition communities(circles.member_count(), 0);
    std::fill_n(communities.begin() + 54, 9, 1);
    const std::vector<explanation> found = explain_communities(circles, communities);
    const partition leaders{circles.find_member("zed"), circles.find_member("yan")};
    BOOST_TEST(found.at(0).central == leaders);
    BOOST_TEST(found[0].centrality == (std::vector<double>{5, 2}));
    BOOST_TEST(found[0].more_central == 0U);
    BOOST_TEST(found.at(1).central.size() == 5U);
    BOOST_TEST(found[1].more_central == 4U);
}

BOOST_AUTO_TEST_CASE(the_core_equals_its_definition) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const circle_set circles = random_circles(seed, 80, 30, 12);
        detail::random_stream random(seed);
        partition communities(circles.member_count());
        for (index_type& each : communities) each = random.below(5);
        std::vector<double> shared(communities.size(), 0.0);
        for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
            for (const index_type member : circles.members_of(circle)) {
                const auto is_fellow = [&](index_type other) {
                    return other != member && communities[other] == communities[member];
                };
                shared[member] +=
                    std::ranges::any_of(circles.members_of(circle), is_fellow) ? 1 : 0;
            }
        }
        const std::vector<explanation> found = explain_communities(circles, communities);
        for (index_type member = 0; member < communities.size(); ++member) {
            const explanation& own = found.at(communities[member]);
            BOOST_TEST(own.centrality.at(0) == shared[own.central.at(0)]);
            BOOST_TEST(own.centrality[0] >= shared[member]);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_bridge_is_in_another_communitys_circle_and_not_just_in_everyones) {
    const circle_set circles({{"", "choir", {"a", "b", "c"}},
                              {"", "wall", {"c", "d", "e", "f"}},
                              {"", "all", {"a", "b", "c", "d", "e", "f"}}});
    const std::vector<explanation> found =
        explain_communities(circles, partition{7, 7, 7, 9, 9, 9});
    BOOST_CHECK(found.at(0).bridges == (std::vector<circlet::bridge>{{2, 9}}));
    BOOST_TEST(found.at(1).bridges.empty());
    BOOST_TEST(found[0].neighbours.at(0).community == 9U);
    BOOST_TEST(found[1].neighbours.at(0).community == 7U);
    BOOST_TEST(found[1].neighbours[0].reach == 3.0 / 4 - 3.0 / 6);
}

BOOST_AUTO_TEST_CASE(in_a_graph_the_weight_of_the_ties_decides) {
    const std::vector<edge_ends> edges{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {3, 5}};
    const evidence ties(named_graph{compact_graph(6, edges, std::vector<double>{1, 2, 9, 1, 1}),
                                    {"a", "b", "c", "d", "e", "f"}});
    const std::vector<explanation> found = explain_communities(ties, halves);
    BOOST_TEST(found.at(0).central == (partition{1, 2, 0}));
    BOOST_TEST(found[0].centrality == (std::vector<double>{3, 2, 1}));
    BOOST_TEST(found[0].name == "Around b");
    BOOST_CHECK(found.at(1).bridges == (std::vector<circlet::bridge>{{3, 0}}));
    BOOST_TEST(found[1].neighbours.at(0).reach == 9 + 9);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(privacy)

BOOST_AUTO_TEST_CASE(a_name_is_shown_only_where_several_owners_use_it) {
    const circle_set circles({{"olga", "choir", {"a", "b", "c"}},
                              {"pia", "choir", {"a", "b"}},
                              {"olga", "owes money", {"d", "e", "f"}},
                              {"pia", "owes money", {"a"}}});
    const std::vector<explanation> found =
        explain_communities(circles, halves, {.disclosure = disclosure::no_owners});
    BOOST_TEST(labels_of(found.at(0).circles) == (texts{"choir", ""}));
    BOOST_TEST(found[0].words.empty());
    BOOST_TEST(found[0].name == "choir");
    BOOST_TEST(labels_of(found.at(1).circles) == texts{""});
    BOOST_TEST(found[1].words.empty());
    BOOST_TEST(found[1].name == "Around d");
}

BOOST_AUTO_TEST_CASE(no_owner_shows_through_a_common_name_or_as_the_core) {
    const circle_set circles({{"olga", "choir", {"a", "b"}},
                              {"pia", "choir", {"b", "c"}},
                              {"d", "mine", {"d", "e", "f"}},
                              {"d", "best", {"d", "f"}}});
    const std::vector<explanation> found =
        explain_communities(circles, halves, {.disclosure = disclosure::no_owners});
    BOOST_TEST(labels_of(found.at(0).circles) == texts{"choir"});
    BOOST_TEST(found[0].circles[0].inside == 1.0);
    BOOST_TEST(found[0].words.empty());
    BOOST_TEST(found.at(1).central == (partition{5, 4}));
    BOOST_TEST(found[1].name == "Around f");
    BOOST_TEST(explain_communities(circles, halves).at(1).central.at(0) == 3U);
}

BOOST_AUTO_TEST_CASE(an_id_is_recognised_however_it_is_spelt) {
    const circle_set circles({{"", "", {"Ann Lee", "bob", "carol.k@example.org", "田中", "17"}}});
    const detail::withheld_ids ids(circles, disclosure::no_ids);
    for (const char* text : {"ann_lee's", "theannleefans", "Bob2024", "MyBobList", "CAROLK",
                             "田中さんの友達", "list17"}) {
        BOOST_TEST(ids.appear_in(text), text);
    }
    for (const char* text : {"Ann", "bobsleigh", "example.org", "2017", ""}) {
        BOOST_TEST(!ids.appear_in(text), text);
    }
}

BOOST_AUTO_TEST_CASE(a_token_second_owner_protects_nobody) {
    const circle_set circles({{"olga", "debtors", {"a", "b", "c", "d"}},
                              {"pia", "debtors", {"a"}},
                              {"", "public", {"e", "f"}}});
    const std::vector<explanation> found = explain_communities(
        circles, partition{0, 0, 0, 0, 1, 1}, {.disclosure = disclosure::no_owners});
    BOOST_TEST(labels_of(found.at(0).circles) == (texts{"", ""}));
    BOOST_TEST(found[0].words.empty());
    BOOST_TEST(labels_of(found.at(1).circles) == texts{"public"});
}

BOOST_AUTO_TEST_CASE(a_name_that_holds_a_withheld_id_is_withheld) {
    const circle_set circles({{"", "Friends of OLGA.K", {"ann", "bo", "cy"}},
                              {"", "Ann's gang", {"di", "ed", "flo"}},
                              {"olga k", "", {}}});
    const auto names = [&](disclosure level) {
        const std::vector<explanation> found =
            explain_communities(circles, halves, {.disclosure = level});
        return texts{found.at(0).name, found.at(1).name};
    };
    BOOST_TEST(names(disclosure::everything) == (texts{"Friends of OLGA.K", "Ann's gang"}));
    BOOST_TEST(names(disclosure::no_owners) == (texts{"Around ann", "Ann's gang"}));
    BOOST_TEST(names(disclosure::no_ids) == (texts{"Community 0", "Community 1"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

#include <fmt/format.h>

#include <cmath>
#include <map>

#include <boost/test/unit_test.hpp>

#include <circlet/choose_resolution.hpp>
#include <circlet/consensus.hpp>
#include <circlet/read.hpp>

#include "command/program_run.hpp"

namespace circlet::test {

/// Two circles of four, and x, who is in a circle with one member of each.
struct two_clubs : program_fixture {
    two_clubs() {
        write("clubs.circles", "choir\ta\tb\tc\td\nchess\te\tf\tg\th\nwalk\ta\tx\nswim\te\tx\n");
    }

    std::filesystem::path write_ring() const {
        std::string ring;
        for (int vertex = 0; vertex < 400; ++vertex) {
            ring += fmt::format("{} {}\n", vertex, (vertex + 1) % 400);
        }
        return write("ring.edges", ring);
    }

    std::string detect(words options = {}) const {
        options.insert(options.begin(), {"detect", "clubs.circles"});
        return succeed(options).out;
    }
};

BOOST_FIXTURE_TEST_SUITE(controls, two_clubs)

BOOST_AUTO_TEST_CASE(each_weight_is_its_formula, *boost::unit_test::tolerance(1e-15)) {
    write("pair.circles", "1\ta\tb\n2\ta\tb\tc\n3\ta\n4\ta\n5\tb\n");
    const std::map<std::string, double> expected{{"jaccard", 2.0 / 5},
                                                 {"cosine", 2 / std::sqrt(12.0)},
                                                 {"overlap", 2.0 / 3},
                                                 {"count", 2},
                                                 {"newman", 1.5}};
    for (const auto& [name, weight] : expected) {
        const std::string edges = succeed({"induce", "pair.circles", "--weight", name}).out;
        BOOST_TEST(std::stod(column_of(edges, "weight").front()) == weight);
    }
}

BOOST_AUTO_TEST_CASE(members_alone_and_small_components_are_counted_apart) {
    write("others.circles", "duet\ty\tz\nsolo\tw\n");
    BOOST_TEST(holds(succeed({"detect", "clubs.circles", "others.circles"}).err,
                     "Found 3 communities, and 1 member alone, on"));
    BOOST_TEST((figure("communities") == 4 && figure("alone") == 1));
    const program_run run =
        succeed({"detect", "clubs.circles", "others.circles", "--communities=1", "--min-size=3"});
    BOOST_TEST(groups_of(run.out) == "a b c d e f g h x|w|y z");
    BOOST_TEST(holds(run.err, "Found 1 community, and 1 member alone, and 2 members in 1 small"));
    check_fails({"detect", "clubs.circles", "--communities=5"}, 2, {"--communities 5", "most 4"});
    check_fails({"detect", "none", "--communities=2", "--resolution=2"}, 2, {"which sets it"});
}

BOOST_AUTO_TEST_CASE(an_automatic_weight_says_what_it_tried) {
    const program_run run = succeed({"detect", "clubs.circles", "--weight=auto"});
    BOOST_TEST((holds(run.err, "bipartite") && holds(run.err, "Chose --weight jaccard")));
    BOOST_TEST(summary_json("weight_trials/1/weight") == "\"newman\"");
    BOOST_TEST(run.out == detect());
    check_fails({"detect", "none", "--weight=auto", "--theta=0.1"}, 2, {"only one weight"});
    check_fails({"induce", "none", "--weight=auto"}, 2, {"only for detect"});
}

BOOST_AUTO_TEST_CASE(the_histogram_counts_each_edge) {
    const std::string bins = succeed({"induce", "clubs.circles", "--histogram", "--bins", "2"}).out;
    BOOST_TEST(bins == "from\tto\tedges\n0\t0.5\t8\n0.5\t1\t6\n");
}

// A ring has so many good partitions that every option changes which is found.
BOOST_AUTO_TEST_CASE(the_command_gives_what_the_library_gives) {
    const named_graph ring = read_compact_graph(write_ring());
    const auto check = [&](const std::string& option, const cluster_result& expected) {
        const words found = column_of(succeed({"cluster", "ring.edges", option}).out, "community");
        BOOST_TEST(fmt::to_string(fmt::join(found, " ")) ==
                       fmt::to_string(fmt::join(expected.communities(), " ")),
                   option);
    };
    check("--seed=5", find_communities(ring.graph, {.seed = 5}));
    check("--algorithm=leiden", find_communities(ring.graph, {.algorithm = algorithm::leiden}));
    check("--effort=best", find_communities(ring.graph, {.effort = effort::best}));
    check("--confidence", find_consensus(ring.graph).result);
    const resolution_choice choice = choose_resolution(ring.graph);
    check("--resolution=auto", choice.result);
    BOOST_TEST(figure("resolution") == choice.resolution);
    BOOST_TEST(figure("resolution_path/0/resolution") == choice.path.at(0).resolution);
}

BOOST_AUTO_TEST_CASE(the_potts_model_keeps_what_is_denser_than_the_resolution) {
    BOOST_TEST(groups_of(detect({"--objective=cpm", "--resolution=0.7"})) == "a|b c d|e|f g h|x");
}

BOOST_AUTO_TEST_CASE(communities_keep_the_numbers_of_a_start) {
    write("start.csv",
          "member,community\na,41\nb,41\nc,41\nd,41\nx,41\ne,7\nf,7\ng,7\nh,7\ngone,3\n");
    const words communities = column_of(detect({"--initial", "start.csv"}), "community");
    BOOST_TEST(fmt::to_string(fmt::join(communities, " ")) == "41 41 41 41 7 7 7 7 41");
    BOOST_TEST(figure("initial/unknown") == 1);
    write("other.csv", "member,community\ngone,3\n");
    check_fails({"detect", "clubs.circles", "--initial", "other.csv"}, 1, {"other.csv", "gone"});
}

BOOST_AUTO_TEST_CASE(fixed_members_stay_and_outrank_the_start) {
    write("start.csv", "member,community\nb,left\nc,left\nf,right\nx,left\n");
    write("held.csv", "member,community\nx,right\nf,right\n");
    BOOST_TEST(groups_of(detect({"--initial=start.csv", "--fixed=held.csv"})) ==
               "a b c d|e f g h x");
    write("held.csv", "member,community\nx,9\nb,9\n");
    const std::string table = detect({"--fixed=held.csv"});
    BOOST_TEST(groups_of(table) == "a b c d x|e f g h");
    BOOST_TEST(column_of(table, "community").back() == "9");
}

BOOST_AUTO_TEST_CASE(sizes_are_honoured_or_reported) {
    detect({"--max-size=3"});
    BOOST_TEST(figure("largest_community") == 3);
    detect({"--min-size=6"});
    BOOST_TEST(figure("communities") == 1);
    detect({"--min-size=10"});
    BOOST_TEST(figure("undersized") == 1);
    BOOST_TEST(holds(summary_json("warnings"), "--min-size 10"));
}

BOOST_AUTO_TEST_CASE(levels_nest_and_end_in_the_result) {
    write_ring();
    const std::string table = succeed({"cluster", "ring.edges", "--levels"}).out;
    const words finest = column_of(table, "level_0");
    const words communities = column_of(table, "community");
    BOOST_TEST(communities == column_of(succeed({"cluster", "ring.edges"}).out, "community"));
    std::map<std::string, std::string> parents;
    for (std::size_t row = 0; row < finest.size(); ++row) {
        BOOST_TEST(parents.emplace(finest[row], communities[row]).first->second ==
                   communities[row]);
    }
    BOOST_TEST(static_cast<double>(parents.size()) > figure("communities"));
}

BOOST_AUTO_TEST_CASE(a_member_between_two_communities_overlaps) {
    const std::string table = detect({"--overlap"});
    const words others = column_of(table, "overlap");
    BOOST_TEST(others.back() == "1:0.5");
    BOOST_TEST(others[1].empty());
}

BOOST_AUTO_TEST_CASE(separate_circles_are_certain) {
    const std::string table = detect({"--theta=0.4", "--confidence", "--runs=4"});
    BOOST_TEST(column_of(table, "confidence") == words(9, "1"));
    BOOST_TEST(column_of(table, "stability") == words(9, "1"));
}

BOOST_AUTO_TEST_CASE(a_community_is_explained_by_its_own_circle) {
    detect({"--theta=0.4", "--explain", "why.tsv"});
    const words circles = column_of(read("why.tsv"), "circles");
    BOOST_TEST(circles.at(0).starts_with("clubs/choir (100% against 0%)"));
    BOOST_TEST(circles.at(1).starts_with("clubs/chess (100% against 0%)"));
    BOOST_TEST(column_of(read("why.tsv"), "size") == words({"4", "4", "1"}));
}

BOOST_AUTO_TEST_CASE(only_a_hollow_result_gets_the_warning) {
    detect();
    BOOST_TEST(summary_json("warnings").empty());
    for (const words& hollow : std::vector<words>{{"--theta=1", "lower --theta"},
                                                  {"--resolution=50", "lower --resolution"},
                                                  {"--resolution=0", "higher --resolution"}}) {
        BOOST_TEST(holds(succeed({"detect", "clubs.circles", hollow[0]}).err, hollow[1]),
                   hollow[0]);
    }
}

BOOST_AUTO_TEST_CASE(ties_place_people_who_are_in_no_circle) {
    write("ties.edges", "y b\ny c\nz f\nz g\nx b\nx c\n");
    BOOST_TEST(groups_of(detect({"--graph", "ties.edges", "--mix", "0.7"})) ==
               "a b c d x y|e f g h z");
    BOOST_TEST(figure("members") == 11);
}

BOOST_AUTO_TEST_CASE(cascades_are_weighed_by_rank_or_by_gap) {
    write("news.csv", "cascade,member,time\nn,a,0\nn,b,10\nn,c,30\n");
    const auto weights = [&](const std::string& option) {
        return column_of(succeed({"induce", "--cascades=news.csv", option}).out, "weight");
    };
    BOOST_TEST(weights("--weight=rank") == words({"1", "0.5", "1"}));
    BOOST_TEST(weights("--window=1") == words({"1", "1"}));
    BOOST_TEST(std::stod(weights("--weight=consecutive").at(1)) == std::exp(-1.0),
               boost::test_tools::tolerance(1e-6));
    BOOST_TEST(figure("options/tau") == 20);
}

BOOST_AUTO_TEST_CASE(cascades_of_separate_eras_are_called_cohorts) {
    std::string table = "cascade,member,time\n";
    for (int member = 0; member < 40; ++member)
        table += fmt::format("{},{},{}\n", member / 10, member, member);
    write("eras.csv", table);
    const program_run result = succeed({"detect", "--cascades=eras.csv"});
    BOOST_TEST(figure("cohorts/ami") == 1, boost::test_tools::tolerance(1e-9));
    BOOST_TEST(figure("chance_modularity") == 0.75, boost::test_tools::tolerance(1e-9));
    BOOST_TEST(holds(result.err, "may be cohorts"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

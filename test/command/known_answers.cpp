// Small inputs with known answers: each is a kind of fault that community detection is prone to.

#include <fmt/core.h>

#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"

namespace circlet::test {
namespace {

/// The triangles {0, 1, 2} and {3, 4, 5}, joined by the edge 2-3.
std::string bridge_edges(std::string_view weight = "") {
    return fmt::format("0 1 {0}\n0 2 {0}\n1 2 {0}\n2 3 {0}\n3 4 {0}\n3 5 {0}\n4 5 {0}\n", weight);
}

/// Circles that give a and b the weight `both / either`.
std::string pair_with_weight(int both, int either) {
    std::string groups;
    for (int circle = 0; circle < either; ++circle) groups += circle < both ? "a b\n" : "a\n";
    return groups;
}

}  // namespace

struct small_inputs : program_fixture {
    std::string on_groups(const std::string& command, const std::string& groups,
                          words options = {}) const {
        options.insert(options.begin(), {command, "-", "--format", "groups"});
        return succeed(options, {.input = groups}).out;
    }
    std::string on_edges(const std::string& edges, words options = {}) const {
        options.insert(options.begin(), {"cluster", write("graph.edges", edges)});
        return succeed(options).out;
    }
};

BOOST_FIXTURE_TEST_SUITE(known_answers, small_inputs, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(rounded_ties_end_for_every_seed) {
    for (int seed = 0; seed < 16; ++seed) {
        const std::string table =
            on_groups("detect", "2 3 4\n0 3 4 5\n0 1 3\n", {"--seed", std::to_string(seed)});
        BOOST_TEST(column_of(table, "member").size() == 6U);
    }
}

BOOST_AUTO_TEST_CASE(the_bridge_splits_alike_at_any_scale) {
    for (const char* weight : {"", "1", "100000", "1e-60", "1e160"}) {
        BOOST_TEST(on_edges(bridge_edges(weight)) ==
                   "member\tcommunity\n0\t0\n1\t0\n2\t0\n3\t1\n4\t1\n5\t1\n");
        BOOST_TEST(figure("modularity") == 5.0 / 14);
    }
}

BOOST_AUTO_TEST_CASE(every_one_of_many_triangles_is_found) {
    std::string edges;
    for (int first = 0; first < 60000; first += 3) {
        edges += fmt::format("{0} {1}\n{1} {2}\n{0} {2}\n", first, first + 1, first + 2);
    }
    on_edges(edges);
    BOOST_TEST(figure("communities") == 20000);
    BOOST_TEST(figure("largest_community") == 3);
}

BOOST_AUTO_TEST_CASE(the_resolution_scales_the_null_term) {
    on_edges(bridge_edges(), {"--resolution", "0.5"});
    BOOST_TEST(figure("modularity") == 17.0 / 28);
    on_edges(bridge_edges(), {"--resolution", "2"});
    BOOST_TEST(figure("modularity") == -1.0 / 7);
}

BOOST_AUTO_TEST_CASE(a_loop_counts_once_in_the_weight_and_twice_in_the_degree) {
    on_edges("0 0\n0 1\n", {"--max-size", "1"});
    BOOST_TEST(figure("modularity") == -0.125);
}

BOOST_AUTO_TEST_CASE(a_repeated_pair_counts_once_unless_summed) {
    const std::string edges = "0 1\n1 0\n1 2\n2 3\n";
    BOOST_TEST(groups_of(on_edges(edges, {"--repeats", "sum"})) == "0 1|2 3");
    BOOST_TEST(figure("modularity") == 0.21875);
    on_edges(edges);
    BOOST_TEST(figure("modularity") == 1.0 / 6);
    BOOST_TEST(figure("repeats") == 1);
}

BOOST_AUTO_TEST_CASE(with_nothing_to_divide_by_everyone_is_alone) {
    BOOST_TEST(groups_of(on_edges(bridge_edges("0"))) == "0|1|2|3|4|5");
    BOOST_TEST(figure("modularity") == 0);
    BOOST_TEST(figure("isolated") == 6);
}

BOOST_AUTO_TEST_CASE(a_bad_weight_is_named_with_its_line) {
    for (const std::string weight : {"-3", "nan", "inf"}) {
        write("bad.edges", bridge_edges("1") + "0 5 " + weight + '\n');
        check_fails({"cluster", "bad.edges"}, 1, {"bad.edges:8:", weight});
    }
}

BOOST_AUTO_TEST_CASE(a_member_with_no_edge_is_kept) {
    BOOST_TEST(on_groups("detect", "c\nb a\n") == "member\tcommunity\na\t0\nb\t0\nc\t1\n");
    BOOST_TEST(figure("isolated") == 1);
}

BOOST_AUTO_TEST_CASE(a_weight_equal_to_theta_is_no_edge) {
    const std::string header = "source\ttarget\tweight\n";
    BOOST_TEST(on_groups("induce", pair_with_weight(3, 10), {"--theta", "0.3"}) == header);
    BOOST_TEST(on_groups("induce", pair_with_weight(29, 50), {"--theta", "0.58"}) == header);
    BOOST_TEST(on_groups("induce", pair_with_weight(3, 10), {"--theta", "0.29"}) ==
               header + "a\tb\t0.3\n");
}

BOOST_AUTO_TEST_CASE(ids_are_text_and_never_indices) {
    write("far.edges", "1 4000000000\n");
    BOOST_TEST(groups_of(succeed({"cluster", "far.edges"}, {.memory_cap = 512 * mebibyte}).out) ==
               "1 4000000000");
    BOOST_TEST(groups_of(on_edges("1 2\n")) == "1 2");
    BOOST_TEST(groups_of(on_edges("007 7\n")) == "007 7");
}

BOOST_AUTO_TEST_CASE(a_start_may_have_any_labels) {
    write("start.tsv",
          "member\tcommunity\n0\t7\n1\t7\n2\t1000000000000\n3\tblue\n4\tblue\n5\tblue\n");
    const std::string table = on_edges(bridge_edges(), {"--initial", "start.tsv"});
    BOOST_TEST(groups_of(table) == "0 1 2|3 4 5");
    BOOST_TEST(column_of(table, "community").front() == "7");
}

BOOST_AUTO_TEST_CASE(a_disconnected_start_comes_apart) {
    write("start.tsv", "member\tcommunity\na\t0\nb\t0\nc\t0\nd\t0\ne\t0\nf\t0\n");
    BOOST_TEST(groups_of(on_edges("a b\nb c\na c\nd e\ne f\nd f\n", {"--initial", "start.tsv"})) ==
               "a b c|d e f");
}

BOOST_AUTO_TEST_CASE(one_huge_circle_is_counted_and_not_listed) {
    std::string circle;
    for (int member = 0; member < 100000; ++member) circle += fmt::format("{} ", member);
    succeed({"detect", "-", "--format", "groups", "--threads", "2"},
            {.input = circle, .memory_cap = 512 * mebibyte, .time_cap = 20});
    BOOST_TEST(summary_json("edges") == "4999950000");
    BOOST_TEST(figure("communities") == 1);
}

BOOST_AUTO_TEST_CASE(twins_part_when_they_should) {
    BOOST_TEST(groups_of(on_groups("detect", "a b c d e f\n", {"--resolution", "2"})) ==
               "a|b|c|d|e|f");
    BOOST_TEST(groups_of(on_groups("detect", "a b\n", {"--theta", "1"})) == "a|b");
    BOOST_TEST(figure("modularity") == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

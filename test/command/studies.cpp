// evaluate, compare and sweep. The numbers themselves are checked in the score and study suites.

#include <algorithm>
#include <array>

#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

/// A cell of compare's table.
std::string figure_in(const std::string& table, std::string_view row, std::string_view column) {
    const words rows = column_of(table, "figure");
    return column_of(table, column).at(std::find(rows.begin(), rows.end(), row) - rows.begin());
}

}  // namespace

struct study_fixture : program_fixture {
    study_fixture() {
        write("bridge.edges", "a b\nb c\na c\nc d\nd e\ne f\nd f\n");
        write("halves.tsv", "member\tcommunity\na\tblue\nb\tblue\nc\tblue\nd\t7\ne\t7\nf\t7\n");

        // The egos x and y are each other's alters; z has circles, but no ties.
        write("egos/x.circles", "one\ta\tb\tc\ty\n");
        write("egos/x.edges", "a b\nb a\nb c\na c\nc y\nc g\ng g\n");
        write("egos/x.feat", "a 0\nb 0\nc 1\ng 0\nh 1\ny 0\n");
        write("egos/y.circles", "one\td\te\tf\n");
        write("egos/y.edges", "d e\ne f\nd f\nc d\nc x\n");
        write("egos/z.circles", "one\tp\tq\n");
    }
};

BOOST_FIXTURE_TEST_SUITE(evaluating, study_fixture)

BOOST_AUTO_TEST_CASE(any_labels_are_kept_and_scored_like_numbers) {
    write("sparse.txt", "a blue\nb blue\nc blue\nd 1000000000000\ne 1000000000000\nf 7\n");
    const std::string table =
        succeed({"evaluate", "sparse.txt", "--graph", "bridge.edges", "--format", "table"}).out;
    BOOST_TEST((column_of(table, "community") == words{"7", "1000000000000", "blue"}));
    BOOST_TEST((column_of(table, "size") == words{"1", "2", "3"}));
    BOOST_TEST((column_of(table, "density") == words{"", "1", "1"}));
    BOOST_TEST(std::stod(column_of(table, "conductance").at(2)) == 1. / 7);
    BOOST_CHECK_CLOSE(figure("modularity"), 4. / 7 - (49. + 25 + 4) / 196, 1e-10);
    BOOST_CHECK_CLOSE(figure("average/tpr"), 0.5, 1e-10);
}

BOOST_AUTO_TEST_CASE(modularity_is_at_the_resolution_given) {
    succeed({"evaluate", "halves.tsv", "--graph", "bridge.edges", "--resolution", "2"});
    BOOST_CHECK_CLOSE(figure("modularity"), -1. / 7, 1e-10);
}

BOOST_AUTO_TEST_CASE(members_on_one_side_only_are_counted_and_reported) {
    write("part.tsv", "member\tcommunity\na\t0\nb\t0\nc\t0\nstranger\t0\n");
    const program_run run = succeed({"evaluate", "part.tsv", "--graph", "bridge.edges"});
    BOOST_TEST((column_of(run.out, "size") == words{"4"}));
    BOOST_TEST(figure("coverage") == 0.5);
    BOOST_TEST(figure("not_in_graph") == 1);
    BOOST_CHECK_CLOSE(figure("modularity"), 3. / 7 - (49. + 9 + 4 + 4) / 196, 1e-10);
    BOOST_TEST(holds(run.err, "warning: the graph lacks 1 member"));
}

BOOST_AUTO_TEST_CASE(labels_by_line_are_not_matched_with_ids_from_zero) {
    write("pairs.edges", "0 1\n2 3\n");
    write("lines.txt", "x\nx\ny\ny\n");
    write("numbered.txt", "     0\tx\n     1\tx\n     2\ty\n     3\ty\n");
    check_fails({"evaluate", "lines.txt", "--graph", "pairs.edges"}, 1, {"the partition numbers"});
    check_fails({"evaluate", "numbered.txt", "--truth", "lines.txt"}, 1, {"the truth numbers"});
    check_fails({"cluster", "pairs.edges", "--initial", "lines.txt"}, 1, {"lines.txt", "nl -v0"});
    succeed({"evaluate", "numbered.txt", "--graph", "pairs.edges"});
    BOOST_TEST(figure("modularity") == 0.5);
}

BOOST_AUTO_TEST_CASE(egos_cannot_be_dropped_from_a_plain_graph) {
    write("plain.txt", "a b\n");
    check_fails({"evaluate", "halves.tsv", "--graph", "plain.txt", "--egos", "drop"}, 1,
                {"--egos drop needs ego networks"});
}

BOOST_AUTO_TEST_CASE(evidence_scores_as_the_graph_that_it_induces) {
    const std::array<std::pair<std::string, std::string>, 2> inputs{
        {{"--circles", sample("town")}, {"--cascades", sample("rumours.csv")}}};
    for (const auto& [option, input] : inputs) {
        const auto on_input =
            [operands = option == "--circles" ? words{input} : words{option, input}](words line) {
                line.insert(line.end(), operands.begin(), operands.end());
                return line;
            };
        succeed(on_input({"induce", "-o", "induced.tsv"}));
        succeed(on_input({"detect", "-o", "found.tsv", "--chance"}));
        const double modularity = figure("modularity");
        const double chance = figure("chance_modularity");
        succeed({"evaluate", "found.tsv", "--graph", "induced.tsv"});
        const double conductance = figure("average/conductance");

        succeed({"evaluate", "found.tsv", option, input, "--chance"});
        BOOST_CHECK_CLOSE(figure("modularity"), modularity, 1e-10);
        BOOST_CHECK_CLOSE(figure("average/conductance"), conductance, 1e-10);
        BOOST_TEST(figure("chance_modularity") == chance);
    }
}

BOOST_AUTO_TEST_CASE(a_truth_alone_gives_agreement) {
    write("0011.tsv", "member\tcommunity\na\t0\nb\t0\nc\t1\nd\t1\n");
    write("0101.tsv", "member\tcommunity\na\t0\nb\t1\nc\t0\nd\t1\ne\t2\n");
    const program_run run = succeed({"evaluate", "0011.tsv", "--truth", "0101.tsv"});
    BOOST_TEST(run.out == "community\tsize\tf1\n0\t2\t0.5\n1\t2\t0.5\n");
    BOOST_TEST(figure("ari") == -0.5);
    BOOST_TEST(figure("f1/truth_to_communities") == 1. / 3);
}

BOOST_AUTO_TEST_CASE(an_overlapping_truth_gives_only_f1) {
    write("truth.cmty.txt", "a b c\nc d\n");
    succeed({"evaluate", "halves.tsv", "--truth", "truth.cmty.txt"});
    BOOST_TEST(summary_json("nmi").empty());
    BOOST_CHECK_CLOSE(figure("f1/communities_to_truth"), (1 + 2. / 5) / 2, 1e-10);
}

BOOST_AUTO_TEST_CASE(what_cannot_be_evaluated_is_refused_with_the_reason) {
    write("numbers.edges", "1 2\n");
    check_fails({"evaluate", "halves.tsv", "--graph", "numbers.edges"}, 1, {"no member in common"});
    check_fails({"evaluate", "halves.tsv"}, 2, {"--graph", "--truth"});
    check_fails({"evaluate", "--graph", "bridge.edges"}, 2, {"no partition"});
    check_fails({"evaluate", "halves.tsv", "--graph", "bridge.edges", "--circles", "egos"}, 2,
                {"cannot be combined"});
    check_fails({"evaluate", "halves.tsv", "--graph", "bridge.edges", "--theta", "0.5"}, 2,
                {"--theta", "--circles"});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(comparing, study_fixture)

BOOST_AUTO_TEST_CASE(only_owners_with_ties_are_compared_and_egos_are_dropped) {
    const program_run run = succeed({"compare", "egos"});
    BOOST_TEST(holds(run.err, "only 2 of the 3 owners have ties"));
    BOOST_TEST(figure("members") == 6);
    BOOST_CHECK_CLOSE(figure("modularity/circles/induced"), 0.5, 1e-10);
    // The ties are the bridge, c-g and a loop at g.
    BOOST_CHECK_CLOSE(figure("modularity/circles/original"), 7. / 9 - (64. + 49 + 9) / 324, 1e-10);
    BOOST_CHECK_CLOSE(std::stod(figure_in(run.out, "modularity_circles", "covered")), 5. / 14,
                      1e-10);
    BOOST_TEST(figure_in(run.out, "edges", "original") == "8");
    BOOST_TEST(figure("coverage") == 6. / 7);
}

BOOST_AUTO_TEST_CASE(the_size_with_egos_counts_each_implied_tie_once) {
    // The files hold 10 ties. x adds a, b, g, h and y; y adds d, e and f; both have c already.
    const std::string table = succeed({"compare", "egos"}).out;
    BOOST_TEST(figure_in(table, "members_with_egos", "original") == "10");
    BOOST_TEST(figure_in(table, "edges_with_egos", "original") == "18");
    BOOST_TEST(figure_in(table, "edges_with_egos", "induced") == "9");
}

BOOST_AUTO_TEST_CASE(egos_can_be_kept) {
    succeed({"compare", "egos", "--egos", "keep"});
    BOOST_TEST(figure("members") == 7);
    BOOST_TEST(figure("size/original/edges") == 10);
}

BOOST_AUTO_TEST_CASE(circles_and_ties_may_come_from_separate_files) {
    succeed({"compare", "egos/x.circles", "egos/y.circles", "--graph", "bridge.edges"});
    BOOST_CHECK_CLOSE(figure("modularity/baseline/original"), 5. / 14, 1e-10);
    BOOST_CHECK_CLOSE(figure("modularity/baseline/induced"), 0.5, 1e-10);
    BOOST_TEST(figure("ami") == 1);
}

BOOST_AUTO_TEST_CASE(circles_with_no_ties_get_their_half_of_the_table) {
    const std::string table = succeed({"compare", "egos/x.circles", "egos/y.circles"}).out;
    BOOST_TEST(figure_in(table, "modularity_circles", "induced") == "0.5");
    BOOST_TEST(figure_in(table, "modularity_chance", "induced") == "0.5");
    BOOST_TEST(!holds(table, "baseline"));
}

BOOST_AUTO_TEST_CASE(ties_among_other_people_give_a_warning_and_no_agreement) {
    write("numbers.edges", "1 2\n");
    const program_run run = succeed({"compare", "egos", "--graph", "numbers.edges"});
    BOOST_TEST(holds(run.err, "same ids"));
    BOOST_TEST(figure_in(run.out, "ami", "covered").empty());
}

BOOST_AUTO_TEST_CASE(the_comparison_is_the_same_for_any_threads) {
    BOOST_TEST(succeed({"compare", sample("town"), "--threads", "1"}).out ==
               succeed({"compare", sample("town"), "--threads", "4"}).out);
}

BOOST_AUTO_TEST_CASE(facebook_has_its_published_sizes_and_its_reference_modularity,
                     *needs_shared_data()) {
    std::vector<double> circles;
    std::vector<double> baselines;
    for (const char* seed : {"0", "1", "2", "3", "4"}) {
        succeed({"compare", shared_data("ego/facebook"), "--seed", seed});
        circles.push_back(figure("modularity/circles/induced"));
        baselines.push_back(figure("modularity/baseline/original"));
    }
    std::sort(circles.begin(), circles.end());
    std::sort(baselines.begin(), baselines.end());
    BOOST_TEST(circles[2] >= 0.839);
    BOOST_TEST(baselines[2] >= 0.846);
    BOOST_TEST(figure("size/original_with_egos/members") == 4039);
    BOOST_TEST(figure("size/original_with_egos/edges") == 88234);
    BOOST_TEST(figure("size/original/members") == 3953);
    BOOST_TEST(figure("size/original/edges") == 84070);
}

BOOST_AUTO_TEST_CASE(twitter_reproduces, *needs_shared_data()) {
    succeed({"compare", shared_data("ego/twitter.tar.gz")});
    BOOST_TEST(figure("modularity/circles/induced") >= 0.9655);
    BOOST_TEST(figure("modularity/baseline/original") >= 0.812);
    BOOST_TEST(figure("size/original/members") == 75165);
    BOOST_TEST(figure("size/original/edges") == 1162048);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(sweeping, study_fixture)

BOOST_AUTO_TEST_CASE(thetas_are_swept_unless_resolutions_are) {
    BOOST_TEST(column_of(succeed({"sweep", "egos"}).out, "theta").size() == 10U);
    const std::string table = succeed({"sweep", "egos", "--resolution", "1,9"}).out;
    BOOST_TEST((column_of(table, "theta") == words{"0", "0"}));
    BOOST_TEST((column_of(table, "communities") == words{"3", "8"}));
}

BOOST_AUTO_TEST_CASE(each_row_shows_its_sizes_and_its_agreement_with_a_truth) {
    write("clubs.circles", "choir\ta\tb\tc\nchess\td\te\nsolo\tf\n");
    write("clubs.csv", "member,community\na,x\nb,x\nc,x\nd,y\ne,y\n");
    const std::string table =
        succeed({"sweep", "clubs.circles", "--theta", "0,1", "--truth", "clubs.csv"}).out;
    BOOST_TEST((column_of(table, "sizes") == words{"3 2", ""}));
    BOOST_TEST((column_of(table, "alone") == words{"1", "6"}));
    BOOST_TEST((column_of(table, "ari") == words{"1", "0"}));
}

BOOST_AUTO_TEST_CASE(ties_add_a_score_on_them_and_a_baseline) {
    const program_run run =
        succeed({"sweep", "egos", "--egos", "drop", "--theta", "0,1", "--graph", "bridge.edges"});
    BOOST_TEST((column_of(run.out, "edges") == words{"7", "0"}));
    BOOST_CHECK_CLOSE(std::stod(column_of(run.out, "modularity_original").at(0)), 5. / 14, 1e-10);
    BOOST_CHECK_CLOSE(std::stod(column_of(run.out, "baseline").at(1)), 5. / 14, 1e-10);
    BOOST_TEST(holds(run.err, "from theta 1 on most members are isolated"));
}

BOOST_AUTO_TEST_CASE(a_row_for_cascades_is_what_detect_gives) {
    const std::string table =
        succeed({"sweep", "--cascades", sample("rumours.csv"), "--theta", "0,0.5"}).out;
    succeed({"detect", "--cascades", sample("rumours.csv"), "--theta", "0.5"});
    BOOST_TEST(std::stod(column_of(table, "edges").at(1)) == figure("edges"));
    BOOST_TEST(std::stod(column_of(table, "modularity").at(1)) == figure("modularity"));
}

BOOST_AUTO_TEST_CASE(every_study_refuses_an_empty_input) {
    write("none.circles", "");
    write("none.tsv", "member\tcommunity\n");
    check_fails({"sweep", "none.circles"}, 1, {"none.circles", "empty"});
    check_fails({"compare", "none.circles"}, 1, {"none.circles", "empty"});
    check_fails({"evaluate", "none.tsv", "--graph", "bridge.edges"}, 1, {"none.tsv", "empty"});
}

BOOST_AUTO_TEST_CASE(the_two_figures_are_drawn_by_the_extension) {
    succeed({"sweep", "egos", "--graph", "bridge.edges", "-o", "sweep.svg"});
    BOOST_TEST((read("sweep.svg").starts_with("<svg") && holds(read("sweep.svg"), "Baseline")));
    succeed({"induce", "egos", "--histogram", "-o", "weights.svg"});
    BOOST_TEST(holds(read("weights.svg"), "10</title>"));
    check_fails({"induce", "egos", "-o", "edges.svg"}, 2, {"--histogram"});
    check_fails({"sweep", "egos", "--theta", "0,1", "--resolution", "1,2", "-o", "both.svg"}, 2,
                {"only one"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

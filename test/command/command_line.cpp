#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

std::string unquoted(const std::string& json_text) {
    return json_text.substr(1, json_text.size() - 2);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(command_line, program_fixture)

BOOST_AUTO_TEST_CASE(help_and_version_go_to_standard_output) {
    BOOST_TEST(run({"--version"}).out.starts_with("circlet "));
    const program_run overview = run({"--help"});
    BOOST_TEST(overview.status == 0);
    for (const std::string name : {"detect", "induce", "cluster"}) {
        BOOST_TEST(holds(overview.out, "\n  " + name));
        const std::string page = run({name, "--help"}).out;
        BOOST_TEST(holds(page, "Examples:\n  circlet " + name));
        BOOST_TEST(run({"help", name}).out == page);
        BOOST_TEST(page.find("\n  -o, --output") == page.find("\n  -"));
    }
}

BOOST_AUTO_TEST_CASE(a_slip_gets_a_suggestion) {
    check_fails({}, 2, {"--help"});
    check_fails({"detcet", "x"}, 2, {"did you mean detect?"});
    check_fails({"friends.csv"}, 2, {"detect, induce"});
    check_fails({"detect", "x", "--thetta=1"}, 2, {"--thetta;", "did you mean --theta?"});
    check_fails({"detect", "x", "--res", "2"}, 2, {"did you mean --resolution?"});
    check_fails({"detect", "x", "-theta", "1"}, 2, {"did you mean --theta?"});
    check_fails({"detect", "x", "--leiden"}, 2, {"did you mean --algorithm?"});
    check_fails({"--seed", "1", "detect", "x"}, 2, {"must come before --seed"});
    check_fails({"detect", "x", "--zzz"}, 2, {"circlet detect --help"});
    check_fails({"cluster", "x", "--theta", "1"}, 2, {"belongs to detect"});
}

// The input does not exist, so status 2 also shows that the check comes before the reading.
BOOST_AUTO_TEST_CASE(a_wrong_value_is_named_before_anything_is_read) {
    for (const words& wrong : std::vector<words>{{"--theta", "-1"},
                                                 {"--theta", "nan"},
                                                 {"--theta", "0,3"},
                                                 {"--resolution", "inf"},
                                                 {"--seed", "1.5"},
                                                 {"--threads", "-2"},
                                                 {"--max-size", "0"},
                                                 {"--max-memory", "12Q"},
                                                 {"--max-memory", "256"},
                                                 {"--weight", "rank"},
                                                 {"--algorithm", "louvian"},
                                                 {"--egos", "yes"},
                                                 {"--output-format", "xlsx"}}) {
        check_fails({"detect", "absent", wrong[0], wrong[1]}, 2, wrong);
    }
    check_fails({"detect", "absent", "--format", "excel"}, 2, {"excel", "groups"});
    check_fails({"detect", "absent", "--theta"}, 2, {"--theta"});
    check_fails({"detect", "absent", "-o", "--quiet"}, 2, {"--output"});
    check_fails({"detect", "absent", "--seed", "1", "--seed", "2"}, 2, {"more than once"});
    check_fails({"detect", "--cascades=absent", "--weight=decay", "--tau=3y"}, 2, {"3y", "180d"});
    check_fails({"detect", ""}, 2, {"empty name"});
    check_fails({"detect"}, 2, {"no circles"});
    check_fails({"cluster"}, 2, {"no graph"});
}

BOOST_AUTO_TEST_CASE(an_option_with_no_effect_is_refused_with_the_reason) {
    for (const words& idle : std::vector<words>{{"--tau=1", "--cascades"},
                                                {"--window=9", "--cascades"},
                                                {"--mix=0.5", "--graph"},
                                                {"--repeats=sum", "--graph"},
                                                {"--graph-format=gml", "--graph"},
                                                {"--runs=4", "--confidence"},
                                                {"--min-share=0.1", "--overlap"}}) {
        check_fails({"detect", "absent", idle[0]}, 2, {"no effect without " + idle[1]});
    }
    check_fails({"induce", "absent", "--bins=5"}, 2, {"without --histogram"});
    check_fails({"detect", "--cascades=absent", "--tau=1"}, 2, {"--weight decay"});
    check_fails({"detect", "--cascades=absent", "--egos=drop"}, 2, {"is for circles"});
}

BOOST_AUTO_TEST_CASE(options_that_clash_are_refused_with_the_reason) {
    check_fails({"detect", "a", "--cascades=b"}, 2, {"cannot be combined"});
    check_fails({"detect", "a", "--levels", "--confidence"}, 2, {"no hierarchy"});
    check_fails({"detect", "a", "--resolution=auto", "--objective=cpm"}, 2, {"for modularity"});
    check_fails({"detect", "a", "--resolution=auto", "--algorithm=louvain"}, 2, {"Leiden"});
    check_fails({"detect", "a", "--min-size=5", "--max-size=4"}, 2, {"5 is above --max-size 4"});
    check_fails({"induce", "a", "--histogram", "-o", "h.graphml"}, 2, {"GraphML"});
    check_fails({"detect", "a", "-o", "out.tsv.gz"}, 2, {".gz", ".tsv"});
    check_fails({"detect", "a", "--summary", "-"}, 2, {"standard output"});
    check_fails({"detect", "-", "--graph", "-"}, 2, {"only once"});
    BOOST_TEST(listing().empty());
}

BOOST_AUTO_TEST_CASE(sizes_and_times_take_the_usual_units) {
    succeed({"induce", "--cascades", sample("rumours.csv"), "--weight=decay", "--tau=1.5d"});
    BOOST_TEST(figure("options/tau") == 129600);
    for (const char* size : {"1536M", "1.5G", "1.5gb", "1536MiB", "1610612736"}) {
        succeed({"detect", sample("town"), "--max-memory", size});
        BOOST_TEST(summary_json("options/max_memory") == "1610612736");
    }
}

BOOST_AUTO_TEST_CASE(the_summary_holds_the_options_in_force_and_the_counts) {
    write("me.circles", "one\ta\tb\tb\tme\ntwo\tc\td\nnone\n");
    const program_run result = succeed({"detect", "me.circles", "--egos", "drop", "--seed", "3"});
    BOOST_TEST(summary_json("options/seed") == "3");
    BOOST_TEST(summary_json("options/weight") == "\"jaccard\"");
    BOOST_TEST(run({"--version"}).out == "circlet " + unquoted(summary_json("version")) + '\n');
    BOOST_TEST(figure("members") == 4);
    BOOST_TEST(figure("egos_dropped") == 1);
    BOOST_TEST(figure("circles") == 3);
    BOOST_TEST(figure("empty_circles") == 1);
    BOOST_TEST(figure("repeats") == 1);
    BOOST_TEST(figure("edges") == 2);
    BOOST_TEST(figure("modularity") == 0.5);
    for (const std::string phase : {"read", "induce", "cluster", "write"}) {
        BOOST_TEST(figure("seconds/" + phase) > 0);
    }
    BOOST_TEST(holds(result.err, "4 members in 3 circles (1 empty); 1 repeated membership"));
}

BOOST_AUTO_TEST_CASE(quiet_leaves_warnings_to_the_summary) {
    BOOST_TEST(succeed({"detect", sample("town"), "--theta", "1", "-q"}).err.empty());
    BOOST_TEST(holds(summary_json("warnings"), "hollow"));
}

BOOST_AUTO_TEST_CASE(advice_names_the_options_of_the_input_at_fault) {
    write("ties.txt", "Alma Bruno 1700000000\nBruno Pablo 1700000060\n");
    check_fails({"detect", sample("town"), "--graph", "ties.txt"}, 1,
                {"ties.txt", "--graph-columns"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <boost/test/unit_test.hpp>

#include <fmt/core.h>

#include <string>

#include "command/program_run.hpp"

namespace circlet::test {
namespace {

/// The lines that `line(i)` gives for each i below `count`.
template <class Line>
std::string lines_of(int count, const Line& line) {
    std::string text;
    for (int nth = 0; nth < count; ++nth) text += line(nth) + '\n';
    return text;
}

std::string one_circle_of(int members) {
    std::string circle = "all";
    for (int member = 0; member < members; ++member) circle += fmt::format("\t{}", member);
    return circle;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(limits, program_fixture)

BOOST_AUTO_TEST_CASE(a_refusal_stays_within_the_limit_and_names_one_that_is_enough,
                     *boost::unit_test::enable_if<!sanitized>()) {
    // Many members with few memberships each take the most memory for the size of their input.
    write("own.csv",
          "member,circle\n" + lines_of(60000, [](int i) { return fmt::format("{0},{0}", i); }));
    write("chain.edges", lines_of(60000, [](int i) { return fmt::format("{} {}", i, i + 1); }));
    write("times.csv", "cascade,member,time\n" + lines_of(60000, [](int i) {
                           return fmt::format("{},{},{}", i / 6, i, i % 6);
                       }));
    write("own.tsv", succeed({"detect", "own.csv"}).out);
    for (const words& job : {words{"detect", "own.csv", "--explain=why.tsv"},
                             {"detect", "--cascades=times.csv"},
                             {"cluster", "chain.edges", "--confidence", "--runs=4"},
                             {"induce", "own.csv", "--graph=chain.edges"},
                             {"evaluate", "own.tsv", "--graph=chain.edges"},
                             {"compare", "own.csv", "--graph=chain.edges"},
                             {"sweep", "own.csv", "--theta=0,0.5"},
                             {"report", "own.csv"}}) {
        BOOST_TEST_INFO_SCOPE(job[0] + ' ' + job[1]);
        const auto run_within = [&](std::size_t mebibytes) {
            words line = job;
            line.insert(line.end(),
                        {"-o", "/dev/null", fmt::format("--max-memory={}M", mebibytes)});
            program_run result = run_measured(line);
            BOOST_TEST(result.peak_bytes <= mebibytes * mebibyte);
            return result;
        };
        const program_run refused = run_within(16);
        const std::string advice = "raise --max-memory to ";
        BOOST_TEST_REQUIRE(holds(refused.err, advice));
        const std::size_t enough =
            std::stoul(refused.err.substr(refused.err.find(advice) + advice.size()));
        BOOST_TEST(run_within(enough).status == 0);
        BOOST_TEST(run_within(enough / 2).status <= 1);
    }
}

BOOST_AUTO_TEST_CASE(many_edges_are_written_within_a_small_limit,
                     *boost::unit_test::enable_if<!sanitized>()) {
    write("all.circles", one_circle_of(2500));
    const program_run result =
        run_measured({"induce", "all.circles", "-o", "/dev/null", "--max-memory=24M"});
    BOOST_TEST(result.status == 0);
    BOOST_TEST(result.peak_bytes <= 24 * mebibyte);
}

BOOST_AUTO_TEST_CASE(more_edges_than_anyone_could_store_are_refused_before_any_is_written) {
    write("all.circles", one_circle_of(100000));
    const run_settings brief{.file_cap = mebibyte, .time_cap = 20};
    check_fails({"induce", "all.circles"}, 1, {"4,999,950,000 edges", "--max-pair-work"}, brief);
    check_fails({"detect", "all.circles", "-o", "all.graphml"}, 1, {"4,999,950,000 edges"}, brief);
    BOOST_TEST(listing() == "all.circles");
}

BOOST_AUTO_TEST_CASE(a_window_that_pairs_everybody_is_refused) {
    const auto cascade_of = [](int size) {
        return "cascade,member,time\n" +
               lines_of(size, [](int i) { return fmt::format("x,{0},{0}", i); });
    };
    write("long.csv", cascade_of(100000));
    check_fails({"detect", "--cascades=long.csv", "--window=1000000"}, 1,
                {"1e+10 pairs", "--window"}, {.time_cap = 20});
    write("short.csv", cascade_of(4));
    check_fails({"detect", "--cascades=short.csv", "--max-pair-work=11"}, 1, {"12 pairs"});
    succeed({"detect", "--cascades=short.csv", "--max-pair-work=12"});
}

BOOST_AUTO_TEST_CASE(no_output_takes_the_extension_of_another_format) {
    write("in.circles", one_circle_of(3));
    for (const words& outputs : {words{"detect", "-o", "x.PNG"},
                                 {"detect", "-o", "x.pdf", "--output-format=csv"},
                                 {"detect", "--explain", "x.graphml"},
                                 {"detect", "--summary", "x.csv"},
                                 {"report", "-o", "x.pdf"},
                                 {"report", "-o", "x.tsv"}}) {
        words line = outputs;
        line.emplace_back("in.circles");
        check_fails(line, 2, {outputs[2], "cannot be written as"});
    }
    BOOST_TEST(listing() == "in.circles");
    succeed({"report", "in.circles", "-o", "x.htm"});
    succeed({"detect", "in.circles", "-o", "x.xml", "--output-format=graphml"});
    succeed({"detect", "in.circles", "-o", "x.txt"});
    BOOST_TEST(read("x.txt").starts_with("member\tcommunity\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

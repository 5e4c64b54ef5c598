#include <fmt/core.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"

namespace circlet::test {

namespace fs = std::filesystem;

/// The results of an earlier run, which a run that fails must leave as they are.
struct earlier_results : program_fixture {
    earlier_results() {
        write("out.tsv", "earlier table");
        write("out.json", "earlier summary");
        std::string circle = "all";
        for (int member = 0; member < 600; ++member) circle += fmt::format("\t{}", member);
        write("big.circles", circle);
        BOOST_TEST_REQUIRE(::mkfifo(path("slow.circles").c_str(), 0600) == 0);
    }

    void check_intact() const {
        BOOST_TEST(read("out.tsv") == "earlier table");
        BOOST_TEST(read("out.json") == "earlier summary");
        BOOST_TEST(!holds(listing(), ".part"), listing());
    }
};

BOOST_FIXTURE_TEST_SUITE(faults, earlier_results)

BOOST_AUTO_TEST_CASE(bad_input_leaves_earlier_results) {
    write("bad.circles", "one\ta\tb\ntwo\t\xff\n");
    check_fails({"detect", "bad.circles", "-o", "out.tsv", "--summary", "out.json"}, 1,
                {"bad.circles:2:"});
    check_fails({"detect", "absent.circles", "-o", "new.tsv"}, 1, {"absent.circles"});
    BOOST_TEST(!fs::exists(path("new.tsv")));
    check_intact();
}

BOOST_AUTO_TEST_CASE(a_write_that_fails_half_way_leaves_earlier_results) {
    check_fails({"induce", "big.circles", "-o", "out.tsv", "--summary", "out.json"}, 1,
                {"out.tsv: cannot write"}, {.file_cap = 100000});
    check_intact();
}

BOOST_AUTO_TEST_CASE(a_full_disk_under_either_output_leaves_the_other) {
    check_fails({"detect", "big.circles", "-o", "/dev/full", "--summary", "out.json"}, 1,
                {"/dev/full", "No space"});
    check_fails({"detect", "big.circles", "-o", "out.tsv", "--summary", "/dev/full"}, 1,
                {"/dev/full", "No space"});
    check_intact();
}

// Nobody writes to slow.circles, so a run that began to read it would never end.
BOOST_AUTO_TEST_CASE(a_bad_output_path_is_found_before_the_work) {
    fs::create_directory(path("folder"));
    for (const std::string bad : {"nowhere/out", "folder", "out.tsv/below"}) {
        check_fails({"detect", "slow.circles", "-o", bad, "--summary", "out.json"}, 1, {bad},
                    {.time_cap = 20});
        check_fails({"detect", "slow.circles", "-o", "out.tsv", "--summary", bad}, 1, {bad},
                    {.time_cap = 20});
    }
    check_intact();
}

BOOST_AUTO_TEST_CASE(an_output_that_is_an_input_is_refused_by_any_name) {
    const std::string circles = read("big.circles");
    fs::create_symlink("big.circles", path("soft"));
    fs::create_hard_link(path("big.circles"), path("hard"));
    for (const char* name : {"big.circles", "./big.circles", "soft", "hard"}) {
        check_fails({"detect", "big.circles", "-o", name}, 2, {"also an input"});
        check_fails({"detect", "big.circles", "--summary", name}, 2, {"also an input"});
    }
    write("folder/my.circles", circles);
    check_fails({"detect", "folder", "-o", "folder/my.circles"}, 2, {"also an input"});
    BOOST_TEST(read("folder/my.circles") == circles);
    check_fails({"detect", "big.circles", "--initial", "out.tsv", "-o", "out.tsv"}, 2,
                {"also an input"});
    check_fails({"detect", "big.circles", "-o", "new", "--summary", "./new"}, 2, {"two outputs"});
    BOOST_TEST(read("big.circles") == circles);
    check_intact();
}

BOOST_AUTO_TEST_CASE(a_result_kept_beside_its_input_can_be_made_again) {
    write("folder/my.circles", "one\ta\tb\n");
    for (int round = 0; round < 2; ++round) {
        const program_run result =
            run({"detect", "folder", "-o", "folder/out.tsv", "--summary=folder/out.json"});
        BOOST_TEST(result.status == 0, result.err);
        BOOST_TEST(read("folder/out.tsv") == "member\tcommunity\na\t0\nb\t0\n");
    }
}

BOOST_AUTO_TEST_CASE(an_interruption_says_so_and_leaves_no_trace) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        std::ofstream feed;
        const auto interrupt = [&](pid_t program, std::string_view) {
            feed.open(path("slow.circles"));
            BOOST_TEST(holds(listing(), ".part"));
            return ::kill(program, number) == 0;
        };
        check_fails({"detect", "slow.circles", "-o", "out.tsv", "--summary", "out.json"},
                    128 + number, {"interrupted"}, {.watch = interrupt});
        check_intact();
    }
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_ends_quietly) {
    const program_run result =
        run({"induce", "big.circles", "--summary", "out.json"},
            {.watch = [](pid_t, std::string_view out) { return out.empty(); }});
    BOOST_TEST(result.status == 128 + SIGPIPE);
    BOOST_TEST(result.err.empty());
    check_intact();
}

BOOST_AUTO_TEST_CASE(standard_output_can_be_named) {
    const std::string table = run({"detect", "big.circles"}).out;
    BOOST_TEST(column_of(table, "member").size() == 600U);
    BOOST_TEST(run({"detect", "big.circles", "-o", "-"}).out == table);
    BOOST_TEST(run({"detect", "big.circles", "-o", "/dev/stdout"}).out == table);
    BOOST_TEST(
        run({"detect", "big.circles", "-o", "/dev/null", "--summary", "-"}).out.starts_with('{'));
}

BOOST_AUTO_TEST_CASE(control_characters_never_reach_the_terminal) {
    write("odd.circles", "one\ta\x1b[2J\tb\xc2\x9b\n");
    const std::string shown = succeed({"detect", "odd.circles", "-q"}, {.terminal = true}).out;
    BOOST_TEST(shown == "member\tcommunity\r\na\\x1b[2J\t0\r\nb\\xc2\\x9b\t0\r\n");
    BOOST_TEST(holds(succeed({"detect", "odd.circles"}).out, "a\x1b[2J\t"));
    check_fails({"detect", "no\x1b]0;such\nfile"}, 1, {"no\\x1b]0;such\\x0afile"});
}

BOOST_AUTO_TEST_CASE(slow_work_shows_progress_on_a_terminal_and_wipes_it) {
    bool fed = false;
    const auto feed_once_shown = [&](pid_t, std::string_view shown) {
        if (!fed && holds(shown, " read")) {
            std::ofstream(path("slow.circles")) << "one\ta\tb\n";
            fed = true;
        }
        return true;
    };
    const std::string shown =
        succeed({"detect", "slow.circles"}, {.terminal = true, .watch = feed_once_shown}).out;
    BOOST_TEST(holds(shown, "\r\x1b[Kmember\tcommunity"));
}

BOOST_AUTO_TEST_CASE(too_much_pair_work_is_refused_at_once_with_the_ways_out) {
    constexpr int members = 1000000;
    std::string groups;
    for (int member = 0; member < members; ++member) groups += fmt::format("{} ", member);
    for (int member = 1; member < members; ++member)
        groups += fmt::format("\n{} {}", member - 1, member);
    write("everyone.txt", groups);
    check_fails({"detect", "everyone.txt", "--format=groups", "--threads=2", "--exact"}, 1,
                {"--max-circle-size", "--max-pair-work"}, {.memory_cap = 1024 * mebibyte});
}

BOOST_AUTO_TEST_CASE(either_way_out_of_the_pair_limit_works) {
    write("few.circles", "all\ta\tb\tc\td\none\ta\tb\ntwo\tb\tc\n");
    check_fails({"detect", "few.circles", "--exact", "--max-pair-work=10"}, 1, {"all"});
    succeed({"detect", "few.circles", "--exact", "--max-pair-work=0"});
    BOOST_TEST(figure("edges") == 6);
    succeed({"detect", "few.circles", "--exact", "--max-pair-work=10", "--max-circle-size=2"});
    BOOST_TEST(figure("edges") == 2);
    BOOST_TEST(figure("circles_left_out") == 1);
    BOOST_TEST(figure("members") == 4);
}

BOOST_AUTO_TEST_CASE(limits_on_input_and_memory_are_refused_clearly) {
    const run_settings capped{.memory_cap = 512 * mebibyte, .time_cap = 20};
    write("long.circles", "one\ta\t" + std::string(5000, 'x'));
    check_fails({"detect", "long.circles"}, 1, {"long.circles:1:", "4096"}, capped);
    write("deep.json", "{\"metadata\":" + std::string(1000000, '['));
    check_fails({"detect", "deep.json"}, 1, {"deep.json"}, capped);
    check_fails({"detect", "big.circles", "--max-memory=1K"}, 1, {"--max-memory"}, capped);
}

BOOST_AUTO_TEST_CASE(induce_streams_more_edges_than_fit_in_memory) {
    std::string circle = "all";
    for (int member = 0; member < (sanitized ? 1000 : 8000); ++member)
        circle += fmt::format("\t{}", member);
    write("huge.circles", circle);
    succeed({"induce", "huge.circles", "-o", "/dev/null", "--threads=2"},
            {.memory_cap = 400 * mebibyte});
    BOOST_TEST(figure("edges") == (sanitized ? 499500 : 31996000));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <boost/test/unit_test.hpp>

#include <string>

#include "command/program_run.hpp"
#include "support/plain_graph.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

words operator+(words left, const words& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

}  // namespace

struct ranks_fixture : program_fixture {
    ranks_fixture() { write_circles("many.cmty.txt", random_circles(1, 5000, 2000, 24)); }

    void write_circles(const std::string& name, const circle_set& circles) const {
        std::string text;
        for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
            for (const index_type member : circles.members_of(circle)) {
                text.append(circles.members()[member]) += ' ';
            }
            text += '\n';
        }
        write(name, text);
    }

    /// Open MPI, through shared memory alone, and on more ranks than there may be cores. It keeps
    /// some memory to the end, which a sanitizer would call a leak.
    [[nodiscard]] program_run launch(const words& programs,
                                     const run_settings& settings = {}) const {
        return run_program(words{"/usr/bin/env", "ASAN_OPTIONS=detect_leaks=0", CIRCLET_MPIEXEC,
                                 "--allow-run-as-root", "--oversubscribe", "--quiet", "--mca",
                                 "pml", "ob1", "--mca", "btl", "self,vader"} +
                               programs,
                           settings);
    }

    static words on(unsigned ranks, const words& arguments) {
        return words{"-n", std::to_string(ranks), CIRCLET_MPI_PROGRAM} + arguments;
    }

    void check_same_bytes(unsigned ranks, const words& arguments, const words& extra = {}) const {
        const program_run alone = run(arguments);
        const program_run together = launch(on(ranks, arguments + extra));
        BOOST_TEST_INFO(ranks << " ranks: " << together.err);
        BOOST_REQUIRE(together.status == 0);
        BOOST_TEST(!alone.out.empty());
        BOOST_TEST((together.out == alone.out));
    }

    void check_job_fails(const words& programs, int status, const std::string& cause,
                         const run_settings& settings = {}) const {
        write("kept.tsv", "earlier");
        const std::string before = listing();
        const program_run failed = launch(programs, settings);
        BOOST_TEST_INFO_SCOPE(failed.err);
        BOOST_TEST(failed.status == status);
        BOOST_TEST(failed.out.empty());
        BOOST_TEST(occurrences(failed.err, cause) == 1U);
        BOOST_TEST(read("kept.tsv") == "earlier");
        BOOST_TEST(listing() == before);
    }
};

BOOST_FIXTURE_TEST_SUITE(ranks, ranks_fixture)

BOOST_AUTO_TEST_CASE(any_number_of_ranks_writes_the_bytes_that_circlet_does) {
    for (unsigned ranks = 1; ranks <= 4; ++ranks) {
        const words threads{"--threads", std::to_string(1 + ranks % 2)};
        check_same_bytes(ranks, {"detect", "many.cmty.txt"}, threads);
        check_same_bytes(ranks, {"induce", "many.cmty.txt", "--theta", "0.2"}, threads);
    }
}

BOOST_AUTO_TEST_CASE(so_do_the_other_options) {
    check_same_bytes(2,
                     {"detect", "many.cmty.txt", "--algorithm", "leiden", "--levels", "--overlap"});
    check_same_bytes(3, {"detect", "many.cmty.txt", "--resolution", "40", "--max-size", "30"});
    check_same_bytes(2, {"detect", sample("town"), "--effort", "best", "--confidence"});
    check_same_bytes(2, {"detect", sample("town"), "--resolution", "auto"});
    check_same_bytes(2, {"detect", "--cascades", sample("rumours.csv")});
    check_same_bytes(2, {"induce", "many.cmty.txt", "--histogram"});
}

BOOST_AUTO_TEST_CASE(so_do_strengths) {
    std::string table = "member,circle,weight\n";
    for (int row = 0; row < 6000; ++row) {
        table += std::to_string(row % 1499) + ',' + std::to_string(row * 7 % 401) + ',' +
                 std::to_string(1 + row % 13) + '\n';
    }
    write("plays.csv", table);
    check_same_bytes(2, {"detect", "plays.csv"});
}

BOOST_AUTO_TEST_CASE(so_do_rows_on_demand, *boost::unit_test::enable_if<!sanitized>()) {
    // Over ten million arcs between classes, at eight bytes each.
    write_circles("dense.cmty.txt", random_circles(2, 4000, 60, 2400));
    for (unsigned ranks = 1; ranks <= 4; ++ranks) {
        check_same_bytes(ranks, {"detect", "dense.cmty.txt"},
                         {"--max-memory", "48M", "--threads", "1"});
    }
}

BOOST_AUTO_TEST_CASE(only_the_first_rank_speaks) {
    const program_run together = launch(on(3, {"detect", "many.cmty.txt", "-o", "found.tsv"}));
    BOOST_TEST(together.out.empty());
    BOOST_TEST(occurrences(together.err, "Modularity") == 1U);
    BOOST_TEST((read("found.tsv") == run({"detect", "many.cmty.txt"}).out));
}

BOOST_AUTO_TEST_CASE(a_failure_on_any_rank_ends_the_job_with_one_message) {
    const words good{"detect", "many.cmty.txt", "-o", "kept.tsv"};
    const words missing{"detect", "absent.circles", "-o", "kept.tsv"};
    check_job_fails(on(3, missing), 1, "absent.circles");
    check_job_fails(on(2, good + words{"--theta", "high"}), 2, "high");
    check_job_fails(on(2, {"induce", "many.cmty.txt", "-o", "/dev/full"}), 1, "/dev/full");
    check_job_fails(on(2, good) + words{":"} + on(1, missing), 1, "rank 2: absent.circles");
    check_job_fails(on(1, good) + words{":"} + on(1, good + words{"--max-memory", "1M"}), 1,
                    "rank 1: ");
}

BOOST_AUTO_TEST_CASE(ranks_that_read_different_data_are_told_so) {
    write("few.cmty.txt", "a b c\n");
    check_job_fails(
        on(1, {"detect", "many.cmty.txt"}) + words{":"} + on(1, {"detect", "few.cmty.txt"}), 1,
        "different data");
}

BOOST_AUTO_TEST_CASE(a_caller_gets_the_result_or_the_exception_on_every_rank) {
    const program_run called = launch({"-n", "3", CIRCLET_MPI_CALLER, "many.cmty.txt"});
    BOOST_TEST_INFO_SCOPE(called.out << called.err);
    BOOST_TEST(occurrences(called.out, "same, rank 2: gave up\n") == 2U);
    BOOST_TEST(occurrences(called.out, "same, gave up\n") == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

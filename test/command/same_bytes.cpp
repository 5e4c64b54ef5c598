#include <fmt/format.h>

#include <circlet/circle_set.hpp>

#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {

/// The same circles, large enough for the work to be shared between threads, in several layouts.
struct many_circles : program_fixture {
    many_circles() {
        const circle_set circles = random_circles(1, 12000, 3000, 24);
        for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
            for (const index_type member : circles.members_of(circle)) {
                rows.push_back(
                    fmt::format("{},c{},o{}\n", circles.members()[member], circle / 7, circle % 7));
            }
        }
        write_table("all.csv", rows);
    }

    void write_table(const std::string& name, std::span<const std::string> part) const {
        write(name, fmt::format("member,circle,owner\n{}", fmt::join(part, "")));
    }

    words rows;
};

BOOST_FIXTURE_TEST_SUITE(same_bytes, many_circles)

BOOST_AUTO_TEST_CASE(threads_change_neither_the_output_nor_the_summary) {
    succeed({"induce", "all.csv", "-o", "graph.tsv"});
    for (words job :
         std::vector<words>{{"induce", "all.csv"},
                            {"detect", "all.csv", "--levels", "--overlap"},
                            {"detect", "all.csv", "--algorithm=leiden", "--output-format=graphml"},
                            {"cluster", "graph.tsv"}}) {
        job.emplace_back("--threads=1");
        const std::string serial = succeed(job).out;
        const std::string serial_summary = repeatable_summary();
        job.back() = "--threads=8";
        BOOST_TEST((succeed(job).out == serial), job.front());
        BOOST_TEST(repeatable_summary() == serial_summary);
    }
}

BOOST_AUTO_TEST_CASE(the_portable_loops_give_the_same_output) {
    for (const std::string algorithm : {"louvain", "leiden"}) {
        const words job{"detect", "all.csv", "--levels", "--algorithm", algorithm};
        BOOST_TEST((succeed(job, {.variable = "CIRCLET_PORTABLE"}).out == succeed(job).out));
    }
}

BOOST_AUTO_TEST_CASE(shuffling_and_splitting_the_input_changes_nothing) {
    detail::random_stream(2).shuffle(std::span(rows));
    write_table("one.csv", std::span(rows).first(5000));
    write_table("two.csv", std::span(rows).subspan(5000));
    for (const std::string command : {"detect", "induce"}) {
        const std::string whole = succeed({command, "all.csv"}).out;
        BOOST_TEST((succeed({command, "one.csv", "two.csv"}).out == whole));
        BOOST_TEST((succeed({command, "two.csv", "-"}, {.input = read("one.csv")}).out == whole));
    }
}

BOOST_AUTO_TEST_CASE(renaming_the_circles_changes_nothing) {
    write("renamed.csv", fmt::format("member,owner,circle\n{}", fmt::join(rows, "")));
    BOOST_TEST((succeed({"detect", "renamed.csv"}).out == succeed({"detect", "all.csv"}).out));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <algorithm>
#include <sstream>

#include <boost/test/unit_test.hpp>

#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/write.hpp>

#include "support/scratch_folder.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

struct logged {
    job_log log;

    [[nodiscard]] bool warned(std::string_view part) const {
        return std::ranges::any_of(log.remarks(), [&](const remark& each) {
            return each.kind == remark_kind::warning &&
                   each.line.text().find(part) != std::string::npos;
        });
    }

    /// The message of the `option_error` that `run_detect` throws.
    std::string refusal_of(job_request request) {
        try {
            static_cast<void>(run_detect(std::move(request), log));
        } catch (const option_error& failure) {
            return failure.what();
        }
        return "nothing was thrown";
    }
};

std::string as_tsv(const table& rows) {
    std::ostringstream out;
    write_table(out, rows);
    return out.str();
}

circle_set two_clubs() {
    return circle_set(
        {{.name = "chess", .members = {"a", "b", "c"}}, {.name = "choir", .members = {"d", "e"}}});
}

BOOST_FIXTURE_TEST_SUITE(jobs, logged)

BOOST_AUTO_TEST_CASE(circles_in_memory_give_a_table_that_outlives_the_result) {
    const table rows = member_table(run_detect({.input = two_clubs()}, log));
    BOOST_TEST(as_tsv(rows) == "member\tcommunity\na\t0\nb\t0\nc\t0\nd\t1\ne\t1\n");
    // Three of the four edges are in one community: 1 - (3/4)^2 - (1/4)^2.
    BOOST_TEST(log.record().text().find("\"modularity\": 0.375") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(data_in_memory_gives_what_its_files_give) {
    const std::filesystem::path town = sample("town");
    const std::filesystem::path groups = sample("town-groups.tsv");
    const auto all_tables = [&](const job_input& circles, const job_input& ties,
                                const job_input& classes) {
        const job_request mixed{
            circles, {{"graph", ties}, {"fixed", classes}}, {{"mix", 0.4}, {"egos", "drop"}}};
        return as_tsv(member_table(run_detect(mixed, log))) +
               as_tsv(member_table(run_cluster({ties, {}, {{"seed", 3}}}, log))) +
               as_tsv(sweep_table(run_sweep({circles, {{"graph", ties}}}, log))) +
               as_tsv(run_compare({circles, {{"graph", ties}}}, log)) +
               as_tsv(run_evaluate({classes, {{"circles", circles}, {"truth", classes}}}, log));
    };
    const std::string from_files = all_tables(town, town, groups);
    BOOST_TEST(all_tables(read_circles(town), read_compact_graph(town), read_partition(groups)) ==
               from_files);
    BOOST_TEST(all_tables(town, town, read_groups(groups)) == from_files);
}

BOOST_AUTO_TEST_CASE(a_hollow_result_draws_a_warning_that_names_the_setting) {
    const detection found = run_detect({.input = two_clubs(), .settings = {{"theta", 1}}}, log);
    BOOST_TEST(found.result.isolated == 5U);
    BOOST_TEST(warned("5 of 5 members are isolated, with no edge; try a lower theta"));
}

BOOST_AUTO_TEST_CASE(nothing_that_is_given_is_ignored) {
    BOOST_TEST(refusal_of({"absent", {}, {{"thetta", 1}}}) ==
               "thetta does not apply here; did you mean theta?");
    BOOST_TEST(refusal_of({"absent", {{"truth", "x"}}}) == "truth does not apply here");
    BOOST_TEST(refusal_of({"absent", {}, {{"runs", 4}}}) ==
               "runs has no effect without confidence");
    BOOST_TEST(refusal_of({"absent", {}, {{"graph", "x"}}}) == "graph is an input, not a setting");
    BOOST_TEST(refusal_of({"absent", {{"theta", "x"}}}) == "theta is a setting, not an input");
    BOOST_TEST(refusal_of({"absent", {}, {{"levels", "no"}}}) ==
               "levels takes true or false, not \"no\"");
    BOOST_TEST(refusal_of({two_clubs(), {}, {{"format", "table"}}}) ==
               "format has no effect on data in memory");
    BOOST_TEST(refusal_of({named_graph()}) == "the input must be circles");
}

BOOST_AUTO_TEST_CASE(a_switch_that_is_false_is_off) {
    const detection found =
        run_detect({two_clubs(), {}, {{"confidence", false}, {"overlap", true}}}, log);
    BOOST_TEST(found.firmness.empty());
    BOOST_TEST(found.overlap.has_value());
}

BOOST_AUTO_TEST_CASE(advice_names_the_settings_of_the_input_at_fault) {
    const scratch_folder folder;
    const auto ties = folder.write("ties.txt", "a b 1700000000\nb c 1700000060\n");
    BOOST_CHECK_EXCEPTION(static_cast<void>(run_detect({two_clubs(), {{"graph", ties}}}, log)),
                          input_error, [](const error& failure) {
                              return std::ranges::count(failure.cause().settings(), "graph_columns",
                                                        &setting::name) > 0;
                          });
}

BOOST_AUTO_TEST_CASE(the_upper_of_two_partitions_has_the_last_word) {
    const named_partition both =
        overlay({{"a", "b"}, {"x"}, {0, 0}}, {{"b", "c"}, {"x", "y"}, {1, 0}});
    BOOST_TEST((both.members == name_table{"a", "b", "c"}));
    BOOST_TEST((both.labels == name_table{"x", "y"}));
    BOOST_TEST(both.communities == (partition{0, 1, 0}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

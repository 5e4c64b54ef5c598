#include <boost/test/unit_test.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/write.hpp>

namespace circlet::test {
namespace {

constexpr index_type grid_side = 240;
constexpr double grid_members = grid_side * grid_side;

/// Each member is in "everyone", a row and a column. So two weigh 2/4 if they are in line, and
/// otherwise 1/5.
const circle_set& grid_circles() {
    static const circle_set circles = [] {
        circle_set_builder builder;
        const index_type everyone = builder.add_circle({}, "everyone");
        std::vector<index_type> lines(2 * grid_side);
        for (index_type& line : lines) line = builder.add_circle();
        for (index_type member = 0; member < grid_side * grid_side; ++member) {
            for (const index_type circle :
                 {everyone, lines[member / grid_side], lines[grid_side + member % grid_side]}) {
                builder.add_membership(circle, std::to_string(member));
            }
        }
        return std::move(builder).build();
    }();
    return circles;
}

std::string headings_in(const table& rows) {
    std::string headings;
    for (const table_column& column : rows.columns) headings += column.name + ' ';
    return headings;
}

bool has_part(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

BOOST_AUTO_TEST_SUITE(large_circles)

BOOST_AUTO_TEST_CASE(an_estimate_comes_with_its_error_wherever_it_is_shown) {
    job_log log;
    const induction induced =
        run_induce({.input = grid_circles(), .settings = {{"histogram", true}}}, log);
    const auto summary = nlohmann::json::parse(log.record().text());
    const double pairs = grid_members * (grid_members - 1) / 2;
    const double in_line = grid_members * (grid_side - 1);
    for (const auto& [key, truth] :
         {std::pair{"edges", pairs}, {"total_weight", in_line / 2 + (pairs - in_line) / 5}}) {
        const double error = summary.at("estimated").at(key);
        BOOST_TEST(std::abs(summary.at(key).get<double>() - truth) <= 2 * error);
        BOOST_TEST(error < truth / 100);
    }
    BOOST_TEST(summary.at("estimated").size() == 2U);
    BOOST_TEST(has_part(log.remarks().back().line.text(), " ± "));
    BOOST_TEST(headings_in(histogram_table(induced.bins)) == "from to edges edges_error ");
}

BOOST_AUTO_TEST_CASE(exact_figures_have_no_trace_of_an_error) {
    job_log log;
    const induction induced = run_induce(
        {.input = circle_set({{.members = {"a", "b"}}}), .settings = {{"histogram", true}}}, log);
    BOOST_TEST(!has_part(log.record().text(), "estimated"));
    BOOST_TEST(headings_in(histogram_table(induced.bins)) == "from to edges ");
}

BOOST_AUTO_TEST_CASE(slow_work_is_announced_with_its_cause_and_then_shows_a_share_done) {
    for (const auto& [name, value] :
         {std::pair{"exact", "true"}, {"weight", "overlap"}, {"theta", "0.1"}}) {
        std::string announced;
        job_log log({.progress =
                         [&](const std::string& activity) {
                             if (has_part(activity, "pass 1, 0% done")) throw cancelled();
                         },
                     .announce = [&](const message& line) { announced = line.text(); }});
        BOOST_CHECK_THROW(
            (void)run_detect({.input = grid_circles(), .settings = {{name, value}, {"threads", 1}}},
                             log),
            cancelled);
        BOOST_TEST(has_part(announced, std::string("slow with ") + name));
        BOOST_TEST(has_part(announced, "\"everyone\" (57600 members)"));
    }
}

BOOST_AUTO_TEST_CASE(a_long_output_is_announced_before_any_of_it_is_written) {
    std::ostringstream out;
    const write_options options{.announce = [](const message& line) { throw limit_error(line); }};
    BOOST_CHECK_EXCEPTION(write_edges(out, induce_network(grid_circles()), grid_circles().members(),
                                      table_format::tsv, options),
                          limit_error, [](const error& stop) {
                              return has_part(stop.what(), "writing about 1.7e+09 edges") &&
                                     has_part(stop.what(), "everyone");
                          });
    BOOST_TEST(out.str().empty());
}

BOOST_AUTO_TEST_CASE(the_most_similar_members_are_a_table_of_edges) {
    job_log log;
    const circle_set circles(
        {{.members = {"a", "b", "c"}}, {.members = {"a", "b"}}, {.members = {"c", "d"}}});
    std::ostringstream out;
    write_table(out, top_table(run_induce({.input = circles, .settings = {{"top", 1}}}, log)));
    BOOST_TEST(out.str() == "source\ttarget\tweight\na\tb\t1\nb\ta\t1\nc\td\t0.5\nd\tc\t0.5\n");
    BOOST_CHECK_THROW(
        (void)run_induce({.input = circles, .settings = {{"top", 1}, {"histogram", true}}}, log),
        option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

#include <boost/test/unit_test.hpp>

#include <string>

#include <circlet/error.hpp>
#include <circlet/report.hpp>

#include "induce/circle_source.hpp"
#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

/// Its figures are estimated wherever exact ones would take more than `exact_work_limit`.
detection detect_for_report(double exact_work_limit) {
    const circle_set circles = random_circles(1, 300, 24, 120);
    const network graph = detail::induce_circles(circles, {}, exact_work_limit);
    const cluster_result result = find_communities(graph);
    // With a verdict at hand, the report shuffles nothing.
    const chance_level chance{.observed = result.modularity,
                              .observed_margin = result.margins.modularity};
    return {.given = circles, .graph = graph, .result = result, .chance = chance};
}

bool page_has(const std::string& page, const std::string& text) {
    return page.find(text) != std::string::npos;
}

BOOST_AUTO_TEST_SUITE(reports)

BOOST_AUTO_TEST_CASE(estimates_and_only_they_are_shown_with_their_error) {
    const std::string estimated = report_page(detect_for_report(1));
    const std::string exact = report_page(detect_for_report(1e9));
    for (const char* mark : {" \u00b1 0.", "\u22480.", "Each count is an estimate",
                             "id=\"estimates\"", "\"margins\":["}) {
        BOOST_TEST(page_has(estimated, mark), mark);
        BOOST_TEST(!page_has(exact, mark), mark);
    }
    BOOST_TEST(!page_has(estimated, "\"Triangles\""));
    BOOST_TEST(page_has(exact, "\"Triangles\""));
}

BOOST_AUTO_TEST_CASE(owners_cannot_be_both_shown_and_hidden) {
    BOOST_CHECK_THROW(
        (void)report_map(detect_for_report(1e9), {.show_owners = true, .anonymous = true}),
        option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

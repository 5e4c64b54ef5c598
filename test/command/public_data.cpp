// Figures worked out with SciPy from the public data.

#include <array>

#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

struct induced_figures {
    const char* data;
    const char* egos;
    const char* theta;
    double members;
    double edges;
    double weight;
};

constexpr std::array references{
    induced_figures{"ego/facebook", "keep", "0", 2884, 200485, 151645.4968},
    induced_figures{"ego/facebook", "keep", "0.3", 2884, 176344, 146517.5717},
    induced_figures{"ego/facebook", "drop", "0.5", 2878, 124894, 123825.7557},
    induced_figures{"ego/twitter.tar.gz", "keep", "0", 22964, 525017, 277441.4036},
    induced_figures{"ego/twitter.tar.gz", "drop", "0.3", 22418, 327590, 243118.4274},
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(public_data, program_fixture, *needs_shared_data())

BOOST_AUTO_TEST_CASE(the_edges_that_induce_writes_add_up_to_the_reference) {
    for (const induced_figures& expected : references) {
        succeed({"induce", shared_data(expected.data), "--egos", expected.egos, "--theta",
                 expected.theta, "-o", "edges.tsv"});
        const words weights = column_of(read("edges.tsv"), "weight");
        double total = 0;
        for (const std::string& weight : weights) total += std::stod(weight);
        BOOST_TEST(total == expected.weight, boost::test_tools::tolerance(1e-9));
        BOOST_TEST(static_cast<double>(weights.size()) == expected.edges);
        BOOST_TEST(figure("edges") == expected.edges);
        BOOST_TEST(figure("members") == expected.members);
    }
}

BOOST_AUTO_TEST_CASE(detect_reaches_the_modularity_of_the_paper_on_twitter) {
    succeed({"detect", shared_data("ego/twitter.tar.gz"), "--egos=drop"});
    BOOST_TEST(figure("modularity") >= 0.964483);
}

BOOST_AUTO_TEST_CASE(cluster_drops_the_egos_as_the_paper_does) {
    succeed({"cluster", shared_data("ego/facebook"), "--egos=drop"});
    BOOST_TEST(figure("members") == 3953);
    BOOST_TEST(figure("edges") == 84070);
}

BOOST_AUTO_TEST_CASE(best_effort_reaches_the_optimum_of_karate) {
    succeed({"cluster", shared_data("graphs/karate.gml"), "--effort=best"});
    BOOST_TEST(figure("modularity") == 0.419790, boost::test_tools::tolerance(2e-6));
}

BOOST_AUTO_TEST_CASE(flickr_fits_in_a_small_budget_with_the_same_result,
                     *boost::unit_test::precondition([](auto) { return !sanitized; })) {
    words job{"detect", shared_data("circles/flickr-group-edges.csv"), "--columns=member,circle",
              "--threads=2"};
    const std::string stored = succeed(job).out;
    BOOST_TEST(figure("edges") == 159407967);
    job.emplace_back("--max-memory=48M");
    BOOST_TEST((succeed(job).out == stored));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

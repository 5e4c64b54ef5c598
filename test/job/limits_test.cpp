#include <sstream>

#include <boost/test/unit_test.hpp>

#include <circlet/edge_stream.hpp>
#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/measure.hpp>
#include <circlet/mix_networks.hpp>
#include <circlet/modularity.hpp>
#include <circlet/to_network.hpp>
#include <circlet/write.hpp>

#include "support/shared_data.hpp"

#define CHECK_CANCELLED(call) BOOST_CHECK_THROW(static_cast<void>(call), cancelled)

namespace circlet::test {
namespace {

BOOST_AUTO_TEST_SUITE(lifetimes_and_limits)

BOOST_AUTO_TEST_CASE(every_long_call_can_be_stopped) {
    std::stop_source source;
    source.request_stop();
    const run_limits stopped{.stop = source.get_token()};
    const evidence town = read_circles(sample("town"));
    const network graph = town.induce();
    const partition labels(graph.member_count(), 0);
    std::ostringstream out;

    CHECK_CANCELLED(town.induce(stopped));
    CHECK_CANCELLED(evidence(read_cascades(sample("rumours.csv"))).induce(stopped));
    CHECK_CANCELLED(mix_networks(graph, graph, {.stop = stopped.stop}));
    CHECK_CANCELLED(count_edges(graph, stopped));
    CHECK_CANCELLED(stream_edges(
        graph, [](std::span<const weighted_edge>) {}, stopped));
    CHECK_CANCELLED(modularity(graph, labels, 1, stopped));
    CHECK_CANCELLED(link_communities(graph, labels, 1, stopped));
    CHECK_CANCELLED(
        write_edges(out, graph, town.members(), table_format::tsv, {.stop = stopped.stop}));
    CHECK_CANCELLED(
        write_table(out, histogram_table({{}}), table_format::tsv, {.stop = stopped.stop}));

    const compact_graph ties = read_compact_graph(sample("town")).graph;
    const boost::static_property_map<int> one(1);
    const partition together(ties.vertex_count(), 0);
    CHECK_CANCELLED(to_network(ties, one, stopped));
    CHECK_CANCELLED(modularity(ties, one, together.data(), 1, stopped));

    job_log log;
    CHECK_CANCELLED(run_compare({.input = sample("town"), .stop = stopped.stop}, log));
}

BOOST_AUTO_TEST_CASE(a_network_outlives_the_graph_that_it_was_made_from) {
    const std::vector<edge_ends> path{{0, 1}, {1, 2}};
    compact_graph ties(3, path);
    const network mixed = mix_networks(ties, ties);
    ties = compact_graph(3, {});
    BOOST_TEST(count_edges(mixed) == 2U);
}

BOOST_AUTO_TEST_CASE(too_few_flags_for_the_groups_are_an_error_of_the_library) {
    for (const evidence& given :
         {evidence(read_circles(sample("town"))), evidence(read_cascades(sample("rumours.csv")))}) {
        BOOST_CHECK_THROW(static_cast<void>(given.with_groups({true})), error);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

#include <circlet/read.hpp>

#include <boost/test/unit_test.hpp>

#include "command/program_run.hpp"

namespace circlet::test {

/// One circle of ids that some format must escape.
struct awkward_ids : program_fixture {
    awkward_ids() {
        write("ids.json", R"({"incidences": [
            {"edge": 1, "node": "=1+1"}, {"edge": 1, "node": "'=x"}, {"edge": 1, "node": "'plain"},
            {"edge": 1, "node": "-5"}, {"edge": 1, "node": "@home"}, {"edge": 1, "node": "#hash"},
            {"edge": 1, "node": "a\tb"}, {"edge": 1, "node": "line\nbreak"}, {"edge": 1, "node": "007"},
            {"edge": 1, "node": "say \"hi\""}, {"edge": 1, "node": "x,y;z"}, {"edge": 1, "node": "two words"},
            {"edge": 1, "node": "<b>&amp;"}, {"edge": 1, "node": "Zo\u00eb\\"}]})");
    }
};

BOOST_FIXTURE_TEST_SUITE(round_trips, awkward_ids)

BOOST_AUTO_TEST_CASE(a_partition_reads_back_with_the_same_ids) {
    const name_table ids = read_circles(path("ids.json")).members();
    for (const std::string name : {"out.tsv", "out.CSV", "out.json"}) {
        succeed({"detect", "ids.json", "--confidence", "--overlap", "-o", name});
        BOOST_TEST((read_partition(path(name)).members == ids), name);
    }
    BOOST_TEST(holds(read("out.CSV"), "\n'=1+1,0"));
}

BOOST_AUTO_TEST_CASE(an_induced_graph_clusters_as_its_circles_do) {
    const std::string direct = succeed({"detect", "ids.json"}).out;
    for (const std::string name : {"out.tsv", "out.csv", "out.graphml"}) {
        succeed({"induce", "ids.json", "-o", name});
        BOOST_TEST(succeed({"cluster", name}).out == direct, name);
        BOOST_TEST(figure("edges") == 14 * 13 / 2.0);
    }
}

BOOST_AUTO_TEST_CASE(labels_of_nodes_are_written_on_request) {
    write(
        "pair.gml",
        R"(graph [ node [ id 1 label "Ann" ] node [ id 2 label "Ann" ] edge [ source 1 target 2 ] ])");
    BOOST_TEST(succeed({"cluster", "pair.gml", "--labels"}).out ==
               "member\tcommunity\tlabel\n1\t0\tAnn\n2\t0\tAnn\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <filesystem>
#include <numeric>

#include "read/reading.hpp"
#include "support/shared_data.hpp"

// The figures are those that the publishers of the data give.

namespace circlet::test {

BOOST_AUTO_TEST_SUITE(public_files, *needs_shared_data())

BOOST_AUTO_TEST_CASE(circle_files_have_their_published_sizes) {
    const auto check = [](const char* name, std::size_t circles, std::size_t members,
                          const char* columns = "") {
        const circle_set set = read_circles(shared_data(name), {.columns = columns});
        BOOST_TEST(set.circle_count() == circles, name);
        BOOST_TEST(set.member_count() == members, name);
    };
    check("ego/facebook", 193, 2884);
    check("ego/twitter.tar.gz", 4065, 22964);
    check("ego/gplus.tar.gz", 468, 23591);
    check("circles/com-youtube.all.cmty.txt", 16386, 52675);
    check("circles/hyperedges-walmart-trips.txt", 69906, 88860);
    check("circles/deezer-ro-genres.csv.gz", 84, 41773);
    check("circles/flickr-group-edges.csv", 195, 80513, "member,circle");
}

BOOST_AUTO_TEST_CASE(graph_files_have_their_published_sizes) {
    const auto check = [](const char* name, std::size_t vertices, std::size_t edges) {
        const compact_graph graph = read_compact_graph(shared_data("graphs") / name).graph;
        BOOST_TEST(graph.vertex_count() == vertices, name);
        BOOST_TEST(graph.edge_count() == edges, name);
    };
    check("facebook_combined.txt", 4039, 88234);
    check("email-Enron.txt.gz", 36692, 183831);
    check("blogcatalog-edges.csv", 10312, 333983);
    check("netscience.gml", 1589, 2742);
    check("power.graph", 4941, 6594);
    check("karate.xml.gz", 34, 78);
}

BOOST_AUTO_TEST_CASE(three_formats_of_one_weighted_graph_agree) {
    for (const char* name : {"lesmis.gml", "lesmis.graph", "lesmis.xml.gz"}) {
        const compact_graph graph = read_compact_graph(shared_data("graphs") / name).graph;
        BOOST_TEST(graph.edge_count() == 254U);
        BOOST_TEST(std::accumulate(graph.weights().begin(), graph.weights().end(), 0.0) == 2 * 820);
    }
}

BOOST_AUTO_TEST_CASE(facebook_without_its_egos_has_the_reference_size) {
    const ego_data data = read_ego_data(shared_data("ego/facebook"));
    const named_graph ties = align(data.ties, {}, data.egos);
    BOOST_TEST(data.circles.without_owners().member_count() == 2878U);
    BOOST_TEST(ties.graph.vertex_count() == 3953U);
    BOOST_TEST(ties.graph.edge_count() == 84070U);
}

BOOST_AUTO_TEST_CASE(hif_conformance_files_are_taken_or_refused_as_the_standard_says) {
    for (const auto& file : std::filesystem::directory_iterator(shared_data("hif/compliant"))) {
        // The standard allows a file with no node, but there is nothing in it to cluster.
        const std::string name = file.path().stem();
        if (name.starts_with("empty_") || name.starts_with("single_edge")) {
            CHECK_REFUSED(read_circles(file.path()), "no members");
        } else {
            BOOST_CHECK_NO_THROW(static_cast<void>(read_circles(file.path())));
        }
    }
    for (const auto& file : std::filesystem::directory_iterator(shared_data("hif/non-compliant"))) {
        CHECK_REFUSED(read_circles(file.path()), file.path().native());
    }
}

BOOST_AUTO_TEST_CASE(labels_and_cascades_are_read) {
    BOOST_TEST(
        read_partition(shared_data("graphs/email-Eu-core-department-labels.txt")).labels.size() ==
        42U);
    BOOST_TEST(
        read_partition(shared_data("circles/node-labels-walmart-trips.txt")).members.size() ==
        88860U);
    BOOST_TEST(read_cascades(shared_data("cascades/christianity-cascades.csv")).cascade_count() ==
               589U);
    BOOST_TEST(read_cascades(shared_data("cascades/netinf-example-cascades.txt")).member_count() ==
               32U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <algorithm>
#include <sstream>
#include <string>

#include <boost/test/unit_test.hpp>

#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/write.hpp>

#include "support/scratch_folder.hpp"

namespace circlet::test {
namespace {

/// Two triangles and the tie between them, with every arc towards the higher vertex.
struct bridge_files {
    static constexpr double directed = 18.0 / 49;
    static constexpr double undirected = 5.0 / 14;

    scratch_folder folder;
    job_log log;
    std::string ties = "1 2\n2 3\n1 3\n3 4\n4 5\n5 6\n4 6\n";
    std::filesystem::path arcs = folder.write("arcs.net", "*Vertices 6\n*Arcs\n" + ties);
    std::filesystem::path edges = folder.write("edges.net", "*Vertices 6\n*Edges\n" + ties);

    double modularity_of(job_input graph, bool keep_direction) {
        return run_cluster({std::move(graph), {}, {{"directed", keep_direction}}}, log)
            .result.modularity;
    }

    [[nodiscard]] bool noted(std::string_view part) const {
        return std::ranges::any_of(log.remarks(), [&](const remark& each) {
            return each.kind == remark_kind::note &&
                   each.line.text().find(part) != std::string::npos;
        });
    }
};

circle_set choir_and_games() {
    return circle_set({{.name = "choir", .members = {"a", "b", "c"}},
                       {.name = "darts", .members = {"d", "e"}},
                       {.owner = "d", .name = "go", .members = {"d", "e"}}});
}

BOOST_FIXTURE_TEST_SUITE(direction_and_modes, bridge_files, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(a_directed_file_draws_a_note_only_if_its_direction_is_dropped) {
    BOOST_TEST(modularity_of(arcs, true) == directed);
    BOOST_TEST(modularity_of(edges, false) == undirected);
    BOOST_TEST(!noted("directed"));
    BOOST_TEST(modularity_of(arcs, false) == undirected);
    BOOST_TEST(noted("is directed"));
}

BOOST_AUTO_TEST_CASE(an_undirected_file_has_an_arc_each_way) {
    BOOST_TEST(modularity_of(edges, true) == undirected);
    BOOST_TEST(noted("is undirected"));
}

BOOST_AUTO_TEST_CASE(a_file_of_both_kinds_has_no_direction_to_keep) {
    const auto both = folder.write("both.net", "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n");
    BOOST_CHECK_THROW(modularity_of(both, true), input_error);
}

BOOST_AUTO_TEST_CASE(a_graph_in_memory_follows_the_setting_as_its_file_does) {
    const named_graph kept = read_compact_graph(arcs, {.directed = true});
    BOOST_TEST(modularity_of(kept, true) == directed);
    BOOST_TEST(modularity_of(kept, false) == undirected);
    BOOST_TEST(noted("is directed"));
    BOOST_CHECK_THROW(modularity_of(read_compact_graph(arcs), true), option_error);
}

BOOST_AUTO_TEST_CASE(graphml_keeps_the_arcs) {
    const detection found = run_cluster({arcs, {}, {{"directed", true}}}, log);
    std::ostringstream out;
    write_graphml(out, found.graph, found.members(), member_attributes(found));
    BOOST_TEST(modularity_of(folder.write("again.graphml", out.str()), true) == directed);
}

BOOST_AUTO_TEST_CASE(the_explanation_lists_the_circles_of_each_community) {
    const detection found = run_detect(
        {choir_and_games(), {}, {{"objective", "bipartite"}, {"confidence", true}}}, log);
    BOOST_TEST(found.result.modularity == 1 - (9.0 + 16.0) / 49);
    BOOST_TEST(found.firmness.size() == 5U);
    const table rows = explanation_table(found);
    const auto own = std::ranges::find(rows.columns, "own_circles", &table_column::name);
    BOOST_REQUIRE(own != rows.columns.end());
    BOOST_TEST(std::get<std::string_view>(own->at(0).value()) == "choir");
    BOOST_TEST(std::get<std::string_view>(own->at(1).value()) == "darts; d/go");
}

BOOST_AUTO_TEST_CASE(what_an_objective_would_ignore_is_refused) {
    BOOST_CHECK_THROW(
        static_cast<void>(run_detect(
            {choir_and_games(), {}, {{"objective", "bipartite"}, {"weight", "jaccard"}}}, log)),
        option_error);
    BOOST_CHECK_THROW(
        static_cast<void>(run_cluster({arcs, {}, {{"objective", "cpm"}, {"directed", true}}}, log)),
        option_error);
    BOOST_CHECK_THROW(
        static_cast<void>(run_compare({choir_and_games(), {}, {{"directed", true}}}, log)),
        option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

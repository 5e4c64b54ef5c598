#include <fmt/core.h>

#include <algorithm>

#include "read/reading.hpp"
#include "support/random.hpp"

namespace circlet::test {

BOOST_FIXTURE_TEST_SUITE(graph_files, reading)

BOOST_AUTO_TEST_CASE(ids_are_names_and_not_indices) {
    BOOST_TEST(shown(read_compact_graph(write("g", "4000000000 1\n")).names) == "4000000000 1");
    BOOST_TEST(graph("g", "007 7\n") == "007-7");
}

BOOST_AUTO_TEST_CASE(edge_lists_take_any_separator_comment_and_usual_header) {
    for (const char* text :
         {"1 2\n2 3", "1\t2\n2  3\n", "%x\n#y z\n1,2\r\n2,3\r\n", "sep=;\n1;2\n2;3\n",
          "# From\tTo\n1\t2\n2 3\n", "Source,Target,Type\n1,2,x\n2,3,x\n", "to from\n1 2\n2 3\n",
          "node_1,node_2\n1,2\n2,3\n", "id1;id2\n1;2\n2;3\n", "# edges from 1 to 3\n1 2\n2 3\n",
          "1 2 {}\n2 3 {}\n", "u,v\n1,2\n2,3\n", "\"V1\" \"V2\"\n1 2\n2 3\n",
          "left,right,Weight\n1,2,1\n2,3,1\n", "1 2 {'weight': 1}\n2 3 {'weight': 1.0}\n"}) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(graph("g.txt", text) == "1-2 2-3");
    }
}

BOOST_AUTO_TEST_CASE(a_first_line_without_the_usual_names_is_data) {
    BOOST_TEST(graph("g.csv", "a,b\nb,c\n") == "a-b b-c");
    BOOST_TEST(graph("g.txt", "node1 node2\nnode2 node3\n") == "node1-node2 node2-node3");
    BOOST_TEST(graph("g.txt", "u v\nx y\n") == "u-v x-y");
    BOOST_TEST(graph("g.txt", "a b\nfrom to\nb a\n") == "a-b from-to");
    BOOST_TEST(graph("g.csv", "Rows,2\nfrom,to\n1,2\n2,3\n") == "1-2 2-3");
    BOOST_TEST(graph("g.txt", "Ann Lee\tBo Li\n") == "Ann Lee-Bo Li");
}

BOOST_AUTO_TEST_CASE(a_header_that_lacks_one_end_is_no_edge) {
    CHECK_REFUSED(graph("g.csv", "target,weight\na,1\n"), "g.csv", "a source and a target");
}

BOOST_AUTO_TEST_CASE(words_above_numbers_are_data_but_are_mentioned) {
    BOOST_TEST(graph("g.csv", "left,right\n1,2\n2,3\n3,4\n4,5\n", noting()) ==
               "1-2 2-3 3-4 4-5 left-right");
    BOOST_TEST(notes.find("\"left\", is read as data") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_pair_counts_once_unless_it_has_weights_or_repeats_are_summed) {
    BOOST_TEST(graph("g", "a b\nb a\nc c\nc c\n") == "a-b c-c");
    BOOST_TEST(read_compact_graph(path("g")).repeat_count == 2U);
    BOOST_TEST(graph("g", "a b\nb a\n", {.repeated = repeats::sum}) == "a-b=2");
    BOOST_TEST(graph("w", "a b 1\nb a 0.5\nc d 0\n") == "a-b=1.5");
    BOOST_TEST(shown(read_compact_graph({path("g"), path("w")})) == "a-b=2.5");
}

BOOST_AUTO_TEST_CASE(a_semicolon_file_may_have_decimal_commas) {
    BOOST_TEST(graph("g.csv", "a;b;0,5\nb;c;2\n") == "a-b=0.5 b-c=2");
    BOOST_TEST(graph("g.csv", "a;b;1.125\n") == "a-b=1.125");
    CHECK_REFUSED(graph("g.csv", "a;b;0,5\nb;c;1.125\n"), "g.csv:2", "thousands");
    CHECK_REFUSED(graph("g.csv", "from,to,weight\na,b,0,5\n"), "g.csv:2", "4 cells");
}

BOOST_AUTO_TEST_CASE(a_bad_weight_is_refused_at_its_line) {
    for (const char* weight : {"-3", "nan", "inf", "1e999", "heavy"}) {
        CHECK_REFUSED(graph("g.txt", fmt::format("1 2 1\n\n2 3 {}\n", weight)), "g.txt:3", weight);
    }
    CHECK_REFUSED(graph("g.txt", "1 2 1\n2 3\n"), "g.txt:2", "no weight");
    CHECK_REFUSED(graph("g.txt", "1 2\n2 3 1\n"), "g.txt:2", "3 cells");
    BOOST_TEST(graph("g.txt", "1 2 1e160\n2 3 +1E-60\n") == "1-2=1e+160 2-3=1e-60");
}

BOOST_AUTO_TEST_CASE(columns_that_may_be_times_need_the_columns_option) {
    const char* const text = "1 2 1082040961\n";
    CHECK_REFUSED(graph("g.txt", text), "times", "--columns source,target");
    BOOST_TEST(graph("g.txt", text, {.columns = "source,target,time"}) == "1-2");
    BOOST_TEST(graph("g.txt", text, {.columns = "source,target,weight"}) == "1-2=1082040961");
    CHECK_REFUSED(graph("g.txt", "1 2 1 1082040961\n"), "4 columns", "--columns");
}

BOOST_AUTO_TEST_CASE(a_column_that_may_hold_weights_is_mentioned_if_it_is_not_read) {
    BOOST_TEST(graph("g.csv", "source,target,rating\n1,2,5\n", noting()) == "1-2");
    BOOST_TEST(notes.find("weight=rating") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(vertices_are_numbered_as_they_appear_for_any_threads) {
    detail::random_stream random(4);
    std::string text;
    name_table expected;
    // So many that the index of ids outgrows the caches, and is searched in another way.
    std::vector<bool> seen(1000000);
    for (int end = 0; end < 500000; ++end) {
        const std::uint32_t number = random.below(seen.size());
        const std::string id = fmt::format("{}{}", number % 9 == 0 ? "" : "member-", number);
        if (!seen[number]) expected.push_back(id);
        seen[number] = true;
        text += id + (end % 2 == 0 ? " " : "\n");
    }
    const named_graph serial = read_compact_graph(write("g", text), {.threads = 1});
    const named_graph parallel =
        read_compact_graph(write("g.gz", packed(packing::gzip, {{"g", text}})), {.threads = 4});
    BOOST_TEST((serial.names == expected));
    BOOST_TEST((parallel.names == expected));
    BOOST_TEST(std::ranges::equal(serial.graph.targets(), parallel.graph.targets()));
}

BOOST_AUTO_TEST_CASE(given_members_come_first_and_dropped_ids_lose_their_edges) {
    const auto file = write("g", "a b 2\nb c 3\nc ego 1\nc c 4\n");
    for (const named_graph& read : {read_compact_graph(file, {"z", "c"}, {"ego"}),
                                    align(read_compact_graph(file), {"z", "c"}, {"ego"})}) {
        BOOST_TEST(shown(read.names) == "z c a b");
        BOOST_TEST(shown(read) == "a-b=2 b-c=3 c-c=4");
        BOOST_TEST(read.listed_vertices == 3U);
    }
}

BOOST_AUTO_TEST_CASE(edges_in_json_are_read_back) {
    BOOST_TEST(
        graph(
            "g.json",
            R"({"edges":[{"source":"a","target":1,"weight":0.5},{"target":"a","source":"b"}]})") ==
        "1-a=0.5 a-b");
    CHECK_REFUSED(graph("g.json", R"({"edges":[{"source":"a"}]})"), "g.json:1", "target");
    CHECK_REFUSED(graph("g.json", R"({"incidences":[]})"), "circlet detect");
}

BOOST_AUTO_TEST_CASE(metis_has_isolated_vertices_and_weights) {
    BOOST_TEST(graph("g.graph", "% a path\n4 2\n2\n1 4\n\n2\n") == "1-2 2-4");
    BOOST_TEST(shown(read_compact_graph(path("g.graph")).names) == "1 2 3 4");
    BOOST_TEST(graph("g.graph", "2 1 111 2\n9 9 9 2 5\n9 9 9 1 5\n") == "1-2=5");
}

BOOST_AUTO_TEST_CASE(metis_that_contradicts_itself_is_refused) {
    CHECK_REFUSED(graph("g.graph", "3 1\n2\n1\n"), "2 of its 3");
    CHECK_REFUSED(graph("g.graph", "2 1\n2\n3\n"), "g.graph:3", "no vertex 3");
    CHECK_REFUSED(graph("g.graph", "2 1\n2\n\n"), "one of its ends");
    CHECK_REFUSED(graph("g.graph", "2 2\n2\n1\n"), "g.graph:1", "2 edges");
    CHECK_REFUSED(graph("g.graph", "1 0\n\n1\n"), "g.graph:3", "--format edges");
    CHECK_REFUSED_AS(limit_error, graph("g.graph", "9000000000 0\n"), "g.graph:1", "limit");
}

BOOST_AUTO_TEST_CASE(matrix_market_has_isolated_vertices_and_weights) {
    BOOST_TEST(
        graph("g", "%%MatrixMarket matrix coordinate pattern general\n%\n3 3 2\n1 2\n2 1\n") ==
        "1-2");
    BOOST_TEST(read_compact_graph(path("g")).names.size() == 3U);
    BOOST_TEST(
        graph("g.mtx", "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 .5\n2 2 3\n") ==
        "1-2=0.5 2-2=3");
}

BOOST_AUTO_TEST_CASE(matrix_market_that_is_no_whole_graph_is_refused) {
    const std::string banner = "%%MatrixMarket matrix coordinate pattern general\n";
    CHECK_REFUSED(graph("g.mtx", banner + "2 3 0\n"), "g.mtx:2", "square");
    CHECK_REFUSED(graph("g.mtx", banner + "2 2 2\n1 2\n"), "1 of its 2");
    CHECK_REFUSED(graph("g.mtx", banner + "2 2 1\n0 1\n"), "g.mtx:3", "from 1");
    CHECK_REFUSED(graph("g.mtx", "1 2\n"), "--format edges");
    CHECK_REFUSED_AS(limit_error, graph("g.mtx", banner + "2000000000 2000000000 0\n"), "limit");
}

BOOST_AUTO_TEST_CASE(gml_members_are_ids_and_labels_are_kept) {
    const named_graph read = read_compact_graph(write("g", R"(Creator "x [" graph [ # a comment
        node [ id 7 label "Zo&#235; &amp; Co" graphics [ id 9 ] ] node [ label "x" id 8 ]
        node[id 5 label "x"] node [ id 6 ]
        edge [ source 7 target 8 value 2 ] edge [ source 8 target 5 weight 0x1.8p1 value 9 ] ])"));
    BOOST_TEST(shown(read) == "5-8=3 7-8=2");
    BOOST_TEST(shown(read.names) == "7 8 5 6");
    BOOST_TEST(shown(read.labels) == "Zo\u00EB & Co x x ");
    BOOST_TEST(shown(align(read, {"5"}, {"8"}).labels) == "x Zo\u00EB & Co ");
}

BOOST_AUTO_TEST_CASE(bad_gml_is_refused_at_its_line) {
    CHECK_REFUSED(graph("g.gml", "graph [\nedge [ source 1 ] ]"), "g.gml:2", "no target");
    CHECK_REFUSED(graph("g.gml", "graph [\nnode [ id 1 ]"), "] is missing");
    CHECK_REFUSED(graph("g.gml", "graph [\nlabel \"x\n]"), "g.gml:2", "never closed");
    std::string deep;
    for (int level = 0; level < 10000; ++level) deep += "a [ ";
    CHECK_REFUSED_AS(limit_error, graph("g.gml", deep), "g.gml:1", "256");
}

BOOST_AUTO_TEST_CASE(graphml_takes_value_defaults_hex_floats_and_unknown_keys) {
    const named_graph read = read_compact_graph(write("g", R"(<?xml version="1.0"?><graphml>
        <key id="p" for="node" attr.name="pos" attr.type="vector_float"/>
        <key id="l" for="node" attr.name="label" attr.type="string"/>
        <key id="v" for="edge" attr.name="value" attr.type="float"><default>4</default></key>
        <graph><node id="a&amp;"><data key="l">A</data><data key="p"><y:node/></data></node>
        <node id="b"/><node id="c"/><node id="alone"/><edge source="b" target="c"/>
        <edge source="a&amp;" target="b"><data key="v">
            0x1p+1 </data></edge></graph></graphml>)"));
    BOOST_TEST(shown(read) == "a&-b=2 b-c=4");
    BOOST_TEST(shown(read.names) == "a& b c alone");
    BOOST_TEST(read.labels[0] == "A");
}

BOOST_AUTO_TEST_CASE(bad_graphml_is_refused_at_its_line) {
    CHECK_REFUSED(graph("g.xml", "<html/>"), "not GraphML");
    CHECK_REFUSED(graph("g.xml", "<graphml>\n<edge source='a'/></graphml>"), "g.xml:2",
                  "no target");
    CHECK_REFUSED(graph("g.xml", "<graphml>\n<graph>\n</graphml>"), "g.xml:3", "not valid XML");
    std::string deep = "<graphml>";
    for (int level = 0; level < 10000; ++level) deep += "<a>";
    CHECK_REFUSED_AS(limit_error, graph("g.xml", deep), "256");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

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
    BOOST_TEST(graph("g.graph", "3 2 010 0\n5 2\n5 1 3\n5 2\n") == "1-2 2-3");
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

BOOST_AUTO_TEST_CASE(a_symmetric_matrix_is_one_graph_however_it_is_stored) {
    for (const std::string stored : {"coordinate real symmetric\n3 3 2\n1 1 4\n3 2 5\n",
                                     "coordinate real general\n3 3 4\n1 1 4\n3 2 5\n2 3 5\n1 2 0\n",
                                     "array real general\n3 3\n4\n0\n0\n0\n0\n5\n0\n5\n0\n",
                                     "array integer symmetric\n3 3\n4\n0\n0\n0\n5\n0\n"}) {
        BOOST_TEST(graph("g", "%%MatrixMarket matrix " + stored) == "1-1=4 2-3=5");
    }
    BOOST_TEST(graph("g", "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 5\n2 1 3\n") ==
               "1-2=8");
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

BOOST_AUTO_TEST_CASE(gml_ids_that_only_count_the_nodes_give_way_to_their_own) {
    const auto pair = [](std::string_view start, std::string_view first, std::string_view second) {
        return fmt::format(
            "{} graph [ node [ id 0 {} ] node [ id 1 {} ] edge [ source 0 target 1 ] ]", start,
            first, second);
    };
    const std::string_view creator = R"(Creator "x")";
    BOOST_TEST(graph("g.gml", pair("", R"(label "a")", R"(label "b")")) == "a-b");
    BOOST_TEST(graph("g.gml", pair(creator, R"(name "a")", R"(name "b")")) == "a-b");
    BOOST_TEST(graph("g.gml", pair(creator, R"(label "a")", R"(label "b")")) == "0-1");
    BOOST_TEST(graph("g.gml", pair(creator, R"(label "1")", R"(label "2")")) == "1-2");
    BOOST_TEST(graph("g.gml", pair("", R"(label "1")", R"(label "1")"), noting()) == "0-1");
    BOOST_TEST(notes.find("label \"1\" is another node's id") != std::string::npos);

    const auto first = write("first.gml", pair("", R"(label "a")", R"(label "b")"));
    const auto second = write("second.gml", pair("", R"(label "c")", R"(label "a")"));
    BOOST_TEST(shown(read_compact_graph({first, second})) == "a-b a-c");
}

BOOST_AUTO_TEST_CASE(a_gml_weight_may_be_quoted_or_wrapped_by_numpy) {
    BOOST_TEST(graph("g.gml", R"x(graph [ edge [ source 1 target 2 value "3000000000" ]
        edge [ source 2 target 3 weight NP.FLOAT64(1.5) ] edge [ source 3 target 4 value "a" ] ])x") ==
               "1-2=3000000000 2-3=1.5 3-4");
}

BOOST_AUTO_TEST_CASE(graphml_may_have_a_weight_key_for_each_type_and_names_as_igraph_writes) {
    BOOST_TEST(graph("g", R"(<graphml><key id="v" for="edge" attr.name="value" attr.type="int"/>
        <key id="x" for="edge" attr.name="weight" attr.type="double"/>
        <key id="y" for="edge" attr.name="weight" attr.type="long"/>
        <key id="n" for="node" attr.name="name"/><graph>
        <node id="n0"><data key="n">a</data></node><node id="n1"><data key="n">b</data></node>
        <edge source="n0" target="n1"><data key="x">0.5</data><data key="v">9</data></edge>
        <edge source="n1" target="n1"><data key="y">20</data></edge></graph></graphml>)") ==
               "a-b=0.5 b-b=20");
}

BOOST_AUTO_TEST_CASE(numbers_on_edges_that_are_not_called_weight_are_mentioned) {
    for (const char* text :
         {"a b {'calls': 3}\n", "graph [ edge [ source a target b calls 3 ] ]",
          R"({"links": [{"source": "a", "target": "b", "calls": 3}]})",
          R"(<graphml><key id="calls" attr.type="int"/><edge source="a" target="b"/></graphml>)"}) {
        notes.clear();
        BOOST_TEST(graph("g", text, noting()) == "a-b");
        BOOST_TEST(notes.find("\"calls\" is not read") != std::string::npos);
    }
}

BOOST_AUTO_TEST_CASE(networkx_attributes_are_read_as_python_writes_them) {
    for (const char* text :
         {"a b {}\nb c {'weight': 1.5}\n", "# note\na,b,{}\n\nb,c,{'weight': np.float64(1.5)}\n",
          "a\tb\t{'x': {'weight': 7}}\nb\tc\t{'at': (1, 2), 'weight': Decimal('1.5')}\n",
          "a, b, {'x': \"it's, 'weight': 7\"}\nb, c, {'weight': 1.5, 'y': 2}\n"}) {
        BOOST_TEST(graph("g.csv", text) == "a-b b-c=1.5");
    }
    CHECK_REFUSED(graph("g", "a b {}\nAnn Lee b {}\n"), "g:2", "delimiter");
    CHECK_REFUSED(graph("g", "a b {'weight': None}\n"), "g:1", "None");
}

BOOST_AUTO_TEST_CASE(adjacency_lists_keep_lone_vertices) {
    for (const char* text :
         {"#run.py\n# GMT\na b c\nb c\nd\n", "a: b c\nb: a c\nd:\n", "a,b,c\nb,c,\nd,,\n"}) {
        BOOST_TEST(graph("g.adjlist", text) == "a-b a-c b-c");
        BOOST_TEST(shown(read_compact_graph(path("g.adjlist")).names) == "a b c d");
    }
    BOOST_TEST(graph("g.adjlist", "1 2 3\n2 3\n") == "1-2 1-3 2-3");
    CHECK_REFUSED(graph("g.adjlist", "a 1\nb {}\n"), "g.adjlist:2", "multiline");
}

BOOST_AUTO_TEST_CASE(lgl_lists_neighbours_and_weights_under_each_vertex) {
    BOOST_TEST(graph("g.lgl", "# a\nb 2\nc\n# b\nc 3\n# d\n") == "a-b=2 a-c b-c=3");
    BOOST_TEST(shown(read_compact_graph(path("g.lgl")).names) == "a b c d");
    CHECK_REFUSED(graph("g.lgl", "a b\n"), "g.lgl:1", "--format edges");
    CHECK_REFUSED(graph("g.lgl", "# a\nb 2 3\n"), "g.lgl:2");
}

BOOST_AUTO_TEST_CASE(pajek_has_ties_in_pairs_lists_or_a_matrix) {
    const std::string start = "*Network x\n% note\n*Vertices 4\n1 \"A a\" 0.1 0.2\n2 b\n3 \"c\"\n";
    for (const char* ties :
         {"*Arcs\n*Edges\n1 2\n1 3 1 c Red\n", "*arcs :1 \"x\"\n1 2 c Red\n3 1\n",
          "*Edgeslist\n1 2 3\n", "*Matrix\n0 1 1 0\n1 0 0 0\n1 0 0 0\n0 0 0 0\n"}) {
        BOOST_TEST(graph("g", start + ties) == "A a-b A a-c");
        BOOST_TEST(shown(read_compact_graph(path("g")).names) == "A a b c 4");
    }
    BOOST_TEST(graph("g.net", "*Vertices 3\n1 x\n2 x\n*Edges\n1 2\n2 3 2.5\n") == "1-2 2-3=2.5");
    BOOST_TEST(shown(read_compact_graph(path("g.net")).labels) == "x x ");
}

BOOST_AUTO_TEST_CASE(bad_pajek_is_refused_at_its_line) {
    CHECK_REFUSED(graph("g.net", "1 2\n"), "g.net:1", "--format edges");
    CHECK_REFUSED(graph("g.net", "*Vertices 2\n*Edges\n1 3\n"), "g.net:3", "no vertex 3");
    CHECK_REFUSED(graph("g.net", "*Vertices 2\n*Edges\n1 2 -1\n"), "g.net:3", "negative");
    CHECK_REFUSED(graph("g.net", "*Vertices 2\n*Matrix\n0 1 1\n"), "3 of its 4");
    CHECK_REFUSED(graph("g.net", "*Vertices 2\n*Vector\n"), "g.net:2", "*vector");
    CHECK_REFUSED_AS(limit_error, graph("g.net", "*Vertices 2000000000\n"), "limit");
}

BOOST_AUTO_TEST_CASE(node_link_json_names_its_ends_by_id_name_or_position) {
    for (const char* text :
         {R"({"graph": {"edges": 1}, "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
              "edges": [{"source": "b", "target": "a", "weight": 2}]})",
          R"({"links": [{"source": 1, "target": 0, "value": 2}],
              "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}]})",
          R"({"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}],
              "links": [{"source": 1, "target": 0, "value": 2}]})",
          R"({"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}],
              "links": [{"source": "b", "target": "a", "value": 2}]})"}) {
        BOOST_TEST(graph("g", text) == "a-b=2");
        BOOST_TEST(shown(read_compact_graph(path("g")).names) == "a b c");
    }
    BOOST_TEST(
        graph(
            "g",
            R"({"nodes": [{"id": 2}, {"id": 0}, {"id": 1}], "links": [{"source": 0, "target": 1}]})") ==
        "0-1");
    CHECK_REFUSED(circles("g", R"({"nodes": [{"id": 2}]})"), "circlet cluster");
}

BOOST_AUTO_TEST_CASE(a_graph_says_what_its_files_declare_of_its_direction) {
    using enum edge_direction;
    const std::vector<std::pair<std::string, edge_direction>> files{
        {"1 2\n", unstated},
        {"% asym unweighted\n1 2\n", directed},
        {"% sym unweighted\n1 2\n", undirected},
        {"graph [ directed 1 edge [ source 1 target 2 ] ]", directed},
        {"graph [ edge [ source 1 target 2 ] ]", undirected},
        {R"(<graphml><graph edgedefault="directed"><edge source="1" target="2"/></graph></graphml>)",
         directed},
        {R"(<graphml><graph edgedefault="directed"><edge source="1" target="2" directed="false"/></graph></graphml>)",
         undirected},
        {R"({"directed": true, "links": [{"source": 1, "target": 2}]})", directed},
        {"*Vertices 2\n*Arcs\n1 2\n*Edges\n", directed},
        {"*Vertices 2\n*Arcs\n1 2\n*Edges\n1 2\n", mixed},
        {"%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", directed},
        {"%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n2 1\n", undirected}};
    for (const auto& [text, direction] : files) {
        BOOST_TEST_CONTEXT(text) {
            const named_graph read = read_compact_graph(write("g", text));
            BOOST_TEST(shown(read) == "1-2");
            BOOST_TEST((align(read, {"2"}).direction == direction));
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

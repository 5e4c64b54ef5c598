#include "read/reading.hpp"

namespace circlet::test {
namespace {

std::string vcard(std::string_view lines) {
    return "BEGIN:VCARD\r\nVERSION:3.0\r\n" + std::string(lines) + "\r\nEND:VCARD\r\n";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(exchanged_circles, reading)

BOOST_AUTO_TEST_CASE(gmt_has_a_description_after_each_name) {
    BOOST_TEST(circles("s.gmt", "wnt\thttp://x\tG1\tG2\t\n\nmapk\t\tG2\n") == "mapk:G2 wnt:G1|G2");
    CHECK_REFUSED(circles("s.gmt", "wnt na G1\n"), "s.gmt:1", "tab");
}

BOOST_AUTO_TEST_CASE(a_matrix_has_members_down_and_circles_across) {
    const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
    BOOST_TEST(circles("m", banner + "3 2 3\n1 1 2\n2 1 0.5\n3 2 0\n") == "1:1=2|2=0.5 2:");
    BOOST_TEST(read_circles(path("m")).member_count() == 3U);
    CHECK_REFUSED(circles("m", banner + "3 2 1\n1 3 1\n"), "m:3", "no column 3");

    const std::string square = banner + "2 2 1\n2 1 1\n";
    CHECK_REFUSED(circles("m", square), "circlet cluster", "--format mtx");
    BOOST_TEST(circles("m", square, {.format = file_format::matrix_market}) == "1:2 2:");
}

BOOST_AUTO_TEST_CASE(a_folder_may_hold_circles_and_ties_in_one_format) {
    const std::string banner = "%%MatrixMarket matrix coordinate pattern general\n";
    const auto both =
        write("both.tar", packed(packing::tar, {{"circles.mtx", banner + "2 1 1\n2 1\n"},
                                                {"ties.mtx", banner + "2 2 1\n1 2\n"}}));
    BOOST_TEST(shown(read_circles(both)) == "1:2");
    BOOST_TEST(shown(read_compact_graph(both)) == "1-2");
}

BOOST_AUTO_TEST_CASE(konect_numbers_each_of_two_modes_from_one) {
    const std::string two_modes =
        "% bip posweighted\n% 3 2 2\n1 1 2 1082040961\n2 1 0.5 1082040962 \n2\t2\t1\t5\n";
    BOOST_TEST(circles("x.edges", two_modes) == "1:1=2|2=0.5 2:2");
    CHECK_REFUSED(graph("out.x", two_modes), "two modes", "circlet detect");

    const std::string one_mode = "% sym positive\n1 2 3 1082040961\n";
    BOOST_TEST(graph("x.tar", packed(packing::tar,
                                     {{"meta.x", "name: X\n"}, {"out.x", one_mode}})) == "1-2=3");
    BOOST_TEST(graph("out.x", one_mode, {.columns = "source,target"}) == "1-2");
    CHECK_REFUSED(circles("out.x", one_mode), "one mode", "circlet cluster");
}

BOOST_AUTO_TEST_CASE(pajek_with_two_modes_holds_circles) {
    const std::string start = "*Vertices 4 2\n1 a\n2 b\n3 a\n4 x\n";
    BOOST_TEST(circles("p.net", start + "*Edges\n1 3\n3 2\n2 4\n") == "a:a|b x:b");
    BOOST_TEST(circles("p.net", start + "*Matrix\n1 0\n1 1\n") == "a:a|b x:b");
    CHECK_REFUSED(circles("p.net", start + "*Edges\n1 2\n"), "p.net:7", "one mode");
    CHECK_REFUSED(circles("p.net", "*Vertices 2\n"), "circlet cluster");
}

BOOST_AUTO_TEST_CASE(vcard_categories_are_circles) {
    const std::string cards =
        vcard("FN:Ann\r\n  Ash\r\nitem1.CATEGORIES:myContacts,Arts\\, Media,Choir") +
        vcard("N;ENCODING=QUOTED-PRINTABLE:Li;Zo=C3=\r\n=AB\r\ncategories;x=\"a:b\":Choir") +
        "\r\n" + vcard("FN:Cy");
    BOOST_TEST(circles("c", cards, noting()) == "Arts, Media:Ann Ash Choir:Ann Ash|Zo\u00EB Li");
    BOOST_TEST(read_circles(path("c")).member_count() == 3U);
    BOOST_TEST(notes.find("myContacts") != std::string::npos);
    CHECK_REFUSED(circles("c.vcf", "BEGIN:VCARD\nFN:Ann\n"), "END:VCARD");
    CHECK_REFUSED(circles("c.vcf", "##fileformat=VCFv4.2\n"), "c.vcf:1", "BEGIN:VCARD");
}

BOOST_AUTO_TEST_CASE(vcard_groups_list_their_members_and_namesakes_stay_apart) {
    const std::string cards =
        vcard("FN:Work\nX-ADDRESSBOOKSERVER-KIND:group\nX-ADDRESSBOOKSERVER-MEMBER:urn:uuid:A1") +
        vcard("FN:Home\nKIND:group\nMEMBER:mailto:b@x\nMEMBER:urn:uuid:gone") +
        vcard("FN:Ann\nUID:a1\nEMAIL:a@x") + vcard("FN:Ann\nEMAIL;TYPE=home:b@x");
    BOOST_TEST(circles("c.vcf", cards, noting()) == "Home:Ann <b@x> Work:Ann <a@x>");
    BOOST_TEST(notes.find("no card are left out: 1") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(an_integer_edge_id_belongs_to_its_hif_file) {
    const auto first = write("1.json", R"({"incidences": [{"edge": 0, "node": "a"},
        {"edge": 1, "node": "a"}, {"edge": "x", "node": "a"}]})");
    const auto second = write(
        "2.json", R"({"incidences": [{"edge": 0, "node": "b"}, {"edge": "x", "node": "b"}]})");
    BOOST_TEST(shown(read_circles({first, second})) == ":a :b 1:a x:a|b");
    BOOST_TEST((read_circles({second, first}) == read_circles({first, second})));
}

BOOST_AUTO_TEST_CASE(hif_weights_are_strengths_unless_one_is_negative) {
    const std::string start =
        R"({"incidences": [{"edge": 0, "node": "a"}, {"edge": 0, "node": "b", "weight": )";
    BOOST_TEST(circles("h", start + "2.5}]}") == "0:a|b=2.5");
    BOOST_TEST(circles("h", start + "-2}]}", noting()) == "0:a|b");
    BOOST_TEST(notes.find("negative") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_graphml_partition_has_key_defaults_and_gephis_name_for_it) {
    BOOST_TEST(communities("p", R"(<graphml>
        <key id="c" for="node" attr.name="Modularity Class"><default>0</default></key>
        <graph><node id="a"/><node id="b"><data key="c">1</data></node></graph></graphml>)") ==
               "a=0 b=1");
    CHECK_REFUSED(communities("p", R"(<graphml><node id="a"/></graphml>)"), "no partition");
}

BOOST_AUTO_TEST_CASE(a_binary_format_is_named) {
    using namespace std::string_view_literals;
    CHECK_REFUSED(circles("t.parquet", "PAR1\x15\x04\0"sv), "t.parquet: this is a Parquet", "CSV");
    CHECK_REFUSED(graph("m.npz", packed(packing::zip, {{"data.npy", "\x93NUMPY"}})), "NumPy");
    CHECK_REFUSED(circles("t", "\1\0\0\0\0\0"sv), "binary data");
    CHECK_REFUSED(circles("t",
                          "\xFF\xFE"
                          "a\0b\0"sv),
                  "iconv");
    BOOST_TEST(graph("g", "PAR1 PAR2\n") == "PAR1-PAR2");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

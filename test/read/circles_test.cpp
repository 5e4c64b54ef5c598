#include <fmt/core.h>

#include <array>

#include "read/reading.hpp"
#include "support/random.hpp"

namespace circlet::test {

BOOST_FIXTURE_TEST_SUITE(circle_files, reading)

BOOST_AUTO_TEST_CASE(the_owner_of_a_circles_file_is_its_stem) {
    BOOST_TEST(circles("ann.circles", "old friends\tBob Ray\tcy\t\n#rust\tcy\nnew ones\n") ==
               "ann/#rust:cy ann/new ones: ann/old friends:Bob Ray|cy");
    BOOST_TEST(circles("ann.txt", "a\t1\n", {.format = file_format::circles}) == "a:1");
}

BOOST_AUTO_TEST_CASE(typed_spellings_give_the_same_circles) {
    for (const char* text :
         {"a\t1\t2\nb\t2\n", "a: 1 2\nb: 2", "a:1 2\rb:2\r", "a : 1, 2\r\nb: 2\r\n",
          "# mine\na 1  2\n\nb 2\n", "a: 1\t2\nb: 2\n", "a\t1 2\nb\t2\n", "a:\t1 2\nb:\t2\n",
          "a,1,2\nb,2,\n", "a: 1; 2\nb: 2\n", "\uFEFFa:\t1\t2\nb:\t2\n"}) {
        BOOST_TEST(circles("o.circles", text) == "o/a:1|2 o/b:2");
    }
}

BOOST_AUTO_TEST_CASE(a_file_that_separates_its_members_lets_an_id_hold_spaces) {
    for (const char* text :
         {"a: Al, Bo Li\nb: Bo Li\n", "a: Al\tBo Li\nb: Bo Li\n", "a;Al;Bo Li\nb;Bo Li\n",
          "a: Al \"Bo Li\"\r\nb: \"Bo Li\"\r\n", "a:\tAl\tBo Li\nb:\tBo Li\n"}) {
        BOOST_TEST(circles("o.circles", text) == "o/a:Al|Bo Li o/b:Bo Li");
    }
    CHECK_REFUSED(circles("o.circles", "a: Al\nb: \"Bo Li\n"), "o.circles:2", "quote");
}

BOOST_AUTO_TEST_CASE(a_name_before_a_tab_may_hold_a_colon) {
    BOOST_TEST(circles("o.circles", "Work: old\t1\t2\n") == "o/Work: old:1|2");
    BOOST_TEST(circles("o.circles", "Work: old\tAl\nb\tAl\n") == "o/Work: old:Al o/b:Al");
}

BOOST_AUTO_TEST_CASE(numbers_between_both_blanks_and_commas_are_refused) {
    CHECK_REFUSED(circles("g.cmty.txt", "1, 2, 3\n3 4\n"), "g.cmty.txt", "commas");
}

BOOST_AUTO_TEST_CASE(groups_take_any_separator) {
    for (const char* text :
         {"1\n2\t3\n", "1\n2,3\n", "1\n2; 3;\n", "#note\n1\n 2 \t3\n", "\"1\"\n\"2\",3"}) {
        BOOST_TEST(circles("g.cmty.txt", text) == ":1 :2|3");
    }
    BOOST_TEST(circles("hyperedges-x.txt", "Ann Lee\nBo Li,Cy\n") == ":Ann Lee :Bo Li|Cy");
    BOOST_TEST(circles("g.cmty.txt", "# tags\n#a #b\nc #a\n") == ":#a|#b :#a|c");
}

BOOST_AUTO_TEST_CASE(a_bare_file_is_refused_with_the_options_that_settle_it) {
    const char* const text = "1,9\n2,9\n";
    for (const char* name : {"x.txt", "x.csv"}) {
        CHECK_REFUSED(circles(name, text), name, "--format groups", "--columns member,circle");
        BOOST_TEST(circles(name, text, {.format = file_format::groups}) == ":1|9 :2|9");
        BOOST_TEST(circles(name, text, {.format = file_format::table}) == "9:1|2");
        BOOST_TEST(circles(name, text, {.columns = "member,circle"}) == "9:1|2");
        BOOST_TEST(circles(name, text, {.columns = "circle,member"}) == "1:9 2:9");
    }
    CHECK_REFUSED(circles("x.csv", "1,2,3\n", {.format = file_format::table}), "--columns");
}

BOOST_AUTO_TEST_CASE(a_file_of_another_kind_is_refused_with_its_use) {
    CHECK_REFUSED(circles("x.edges", "1 2\n"), "x.edges", "circlet cluster");
    CHECK_REFUSED(circles("x.csv", "cascade,member,time\n"), "x.csv", "--cascades");
    CHECK_REFUSED(graph("x.csv", "member,circle\n1,a\n"), "x.csv", "circlet detect");
    CHECK_REFUSED_AS(option_error, circles("x.txt", "1 2\n", {.format = file_format::gml}), "gml");
    CHECK_REFUSED_AS(option_error, parse_file_format("grups"), "grups", "groups");
}

BOOST_AUTO_TEST_CASE(hif_keeps_lone_nodes_empty_edges_and_long_integers) {
    const circle_set set =
        read_circles(write("h", R"({"nodes": [{"node": "alone", "attrs": {"node": []}}],
        "edges": [{"edge": "none"}], "metadata": {"incidences": [1]},
        "incidences": [{"edge": 1, "node": 111439704478822922350}, {"node": 2.0, "edge": "1"}]})"));
    BOOST_TEST(shown(set) == "1:111439704478822922350|2 none:");
    BOOST_TEST(set.find_member("alone") != no_index);
}

BOOST_AUTO_TEST_CASE(bad_hif_is_refused_at_its_line) {
    CHECK_REFUSED(circles("h.json", "{\"incidences\": [\n{\"edge\": 1}]}"), "h.json:2", "\"node\"");
    CHECK_REFUSED(circles("h.json", "{\"incidences\": [\n\n{,}]}"), "h.json:3", "not valid JSON");
    CHECK_REFUSED(circles("h.json", "[]"), "incidences");
    CHECK_REFUSED_AS(limit_error,
                     circles("h.json", R"({"metadata": {"a": )" + std::string(100000, '[')),
                     "h.json:1", "256");
}

BOOST_AUTO_TEST_CASE(any_order_and_split_over_formats_gives_one_set) {
    detail::random_stream random(3);
    std::vector<std::array<std::uint32_t, 3>> rows(3000);  // owner, circle, member
    std::vector<circle> listed;
    for (auto& row : rows) {
        row = {random.below(3), random.below(30), random.below(500)};
        listed.push_back({row[0] == 0 ? "" : std::to_string(row[0]),
                          std::to_string(row[1]),
                          {std::to_string(row[2])}});
    }
    for (int round = 0; round < 3; ++round) {
        random.shuffle(std::span(rows));
        std::string table = "member,circle,owner\n";
        std::array<std::string, 3> lines;
        for (const auto& [owner, name, member] : rows) {
            if (random.below(2) == 0) {
                table += fmt::format("{},{},{}\n", member, name,
                                     owner == 0 ? "" : std::to_string(owner));
            } else if (owner == 0) {
                lines[0] += fmt::format(R"({}{{"edge":"{}","node":{}}})",
                                        lines[0].empty() ? "" : ",", name, member);
            } else {
                lines.at(owner) += fmt::format("{}\t{}\n", name, member);
            }
        }
        std::vector paths{write("t.csv", table),
                          write("h.json", R"({"incidences":[)" + lines[0] + "]}"),
                          write("1.circles", lines[1]),
                          write("z.zip", packed(packing::zip, {{"2.circles", lines[2]}}))};
        random.shuffle(std::span(paths));
        BOOST_TEST((read_circles(paths) == circle_set(listed)));
    }
}

BOOST_AUTO_TEST_CASE(among_mixed_files_the_format_is_for_those_that_need_it) {
    const input_paths paths{write("o.circles", "a\t1\n"), write("t.csv", "user,list\n2,b\n"),
                            write("g.txt", "3 4\n")};
    BOOST_TEST(shown(read_circles(paths, {.format = file_format::groups})) == ":3|4 b:2 o/a:1");
}

BOOST_AUTO_TEST_CASE(ego_data_has_circles_ties_and_alters) {
    const ego_data data =
        read_ego_data(write("e.tar.gz", packed(packing::tar_gzip, {{"e/b.feat", "4 0 1\n"},
                                                                   {"e/b.edges", "1 2\n2 1\na 1\n"},
                                                                   {"e/a.circles", "c\t1\tb\n"},
                                                                   {"e/a.feat", "9 1\n"},
                                                                   {"e/c.circles", ""}})));
    BOOST_TEST(shown(data.circles) == "a/c:1|b");
    BOOST_TEST(shown(data.ties) == "1-2 1-a");
    BOOST_TEST(shown(data.egos) == "a b c");
    BOOST_TEST(shown(data.egos_with_ties) == "b");
    BOOST_TEST(shown(data.alters) == "b/alters:1|2|4|a");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

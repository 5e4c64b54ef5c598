#include <fmt/core.h>

#include <sstream>

#include "io/write/table_writer.hpp"
#include "read/reading.hpp"

namespace circlet::test {

BOOST_FIXTURE_TEST_SUITE(tables, reading)

BOOST_AUTO_TEST_CASE(a_table_as_really_saved_reads_like_a_clean_one) {
    for (const char* text : {
             "member,circle\nZo\u00EB,a\nBo Li,a\n",
             "member;circle\r\nZo\u00EB;a\r\nBo Li;a",
             "member\tcircle\rZo\u00EB\ta\rBo Li\ta\r",
             "\xEF\xBB\xBF\"member\",\"circle\"\n\"Zo\u00EB\",\"a\"\n \"Bo Li\" ,a\n",
             "Clubs, by member; 2024\n,\nmember,circle\n\nZo\u00EB,a\n,\n  \nBo Li,a\n",
             "sep=;\nGROUP ID;Notes;User_Id\na;\"x;\ny\";Zo\u00EB\na;5\" disk;Bo Li\n",
             ",list,person,\n0, a , Zoe\u0308\u00A0,\n1,a,Bo Li,\n",
             "# member,circle\nZo\u00EB,a\n# a note\nBo Li,a\n",
             "node,group\nZo\u00EB,a\nnode,group\nBo Li,a\n",
             "user_name,user_id,group\nx,Zo\u00EB,a\ny,Bo Li,a\n",
             "user group\nZo\u00EB a\n\"Bo Li\" a\n",
         }) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(circles("t.csv", text) == "a:Bo Li|Zo\u00EB");
    }
}

BOOST_AUTO_TEST_CASE(rows_that_could_be_data_above_a_header_are_mentioned) {
    BOOST_TEST(circles("t.csv", "Saved,Monday\nmember,circle\n1,a\n", noting()) == "a:1");
    BOOST_TEST(notes.find("t.csv:2") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(ids_that_look_like_headings_do_not_make_a_title_of_the_data_above) {
    BOOST_TEST(circles("t.csv", "1,a\nuser,group\n2,a\n", {.columns = "member,circle"}) ==
               "a:1|2 group:user");
    BOOST_TEST(circles("t.csv", "Club,a\nuser,group\n2,a\n") == "a:2");
}

BOOST_AUTO_TEST_CASE(a_row_that_may_be_a_sum_is_kept_and_mentioned) {
    BOOST_TEST(circles("t.csv", "member,circle\nAl,a\nTotal,1\n", noting()) == "1:Total a:Al");
    BOOST_TEST(notes.find("\"Total\" is read as data") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(half_empty_rows_keep_what_they_have_and_are_mentioned) {
    const circle_set set = read_circles(write("t.csv", "member,circle\nalone,\n,none\n"), noting());
    BOOST_TEST(shown(set) == "none:");
    BOOST_TEST(shown(set.members()) == "alone");
    BOOST_TEST(notes.find("no circle: 2\n") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(columns_are_chosen_by_place_or_by_heading) {
    BOOST_TEST(circles("t.csv", "a,x,1,o\n", {.columns = "circle,-,member,owner"}) == "o/a:1");
    BOOST_TEST(circles("t.csv", "user,list\n1,a\n", {.columns = "circle,member"}) == "1:a");
    BOOST_TEST(circles("t.csv", "Choir,user,Pupil\na,x,1\n",
                       {.columns = "member=pupil,circle=Choir"}) == "a:1");
    CHECK_REFUSED(circles("t.csv", "a,b\n", {.columns = "member=pupil"}), "t.csv", "member=pupil");
    CHECK_REFUSED_AS(option_error, circles("t.csv", "1,a\n", {.columns = "member,cirle"}), "cirle");
    CHECK_REFUSED_AS(option_error, circles("t.csv", "1,a\n", {.columns = "member,-"}),
                     "the circle");
}

BOOST_AUTO_TEST_CASE(columns_are_refused_where_no_input_is_a_table) {
    CHECK_REFUSED_AS(option_error, circles("o.circles", "a\t1\n", {.columns = "member,circle"}),
                     "--columns");
}

BOOST_AUTO_TEST_CASE(two_columns_with_an_equal_claim_are_refused) {
    CHECK_REFUSED(circles("t.csv", "user,person,list\n1,2,a\n"), "t.csv:1", "\"person\"",
                  "member=user");
}

BOOST_AUTO_TEST_CASE(a_malformed_row_is_refused_at_its_line) {
    CHECK_REFUSED(circles("t.csv", "member,circle\n\"a\nb\",x\nLee, Ann,x\n"), "t.csv:4",
                  "3 cells");
    CHECK_REFUSED(circles("t.csv", "member,circle\r\n1,x\r\n2\r\n"), "t.csv:3", "no circle");
    CHECK_REFUSED(circles("t.csv", "member,circle\n1,x\n\"2,x\n3,x\n"), "t.csv:3", "never closed");
    CHECK_REFUSED(circles("t.csv", "member,circle\n\"1\"2,x\n"), "t.csv:2", "quote");
    CHECK_REFUSED(circles("t.csv", "member,circle\n" + std::string(5000, 'x') + ",a\n"), "t.csv:2",
                  "4096");
}

BOOST_AUTO_TEST_CASE(text_that_is_not_utf8_is_refused_with_its_line_and_a_remedy) {
    using namespace std::string_view_literals;
    CHECK_REFUSED(circles("t.csv", "member,circle\r1,a\rZo\xEB,a\r"), "t.csv:3", "0xEB", "iconv");
    CHECK_REFUSED(circles("t.csv", "\xFF\xFEm\0e\0"sv), "t.csv:1", "UTF-16");
}

BOOST_AUTO_TEST_CASE(awkward_ids_survive_a_write_and_a_read) {
    const name_table ids{"\tlead", "\"",   "# x", "%y",   "'",      "''=2", "'a",
                         "+1",     "-1",   "007", "=1+1", "@a",     "a\tb", "a\nb",
                         "a\r\nb", "a\"b", "a,b", "a;b",  "member", "z\r"};
    for (const auto& [name, format] :
         {std::pair("p.tsv", table_format::tsv), std::pair("p.csv", table_format::csv),
          std::pair("p.json", table_format::json)}) {
        std::ostringstream out;
        detail::table_writer writer(out, format, {"members", {"member", "community"}});
        for (std::size_t id = 0; id < ids.size(); ++id) writer.write_row({ids[id], id % 2});
        writer.finish();
        BOOST_TEST(shown(read_partition(write(name, out.str())).members) == shown(ids));
    }
}

BOOST_AUTO_TEST_CASE(quoted_line_breaks_may_fall_anywhere_in_a_large_table) {
    std::string text = "member,circle\r\n";
    circle_set_builder expected;
    constexpr int rows = 60000;
    for (int row = 0; row < rows; ++row) {
        // Were a thread to start at the second line of this id, it would find a valid row there.
        const std::string id = fmt::format("{}\r\nghost,{}\r\n.", row % 5000, row % 7);
        text += fmt::format("\"{}\",{}\r\n", id, row % 11);
        expected.add_membership(expected.add_circle("", std::to_string(row % 11)), id);
    }
    const circle_set wanted = std::move(expected).build();
    for (const unsigned threads : {1U, 4U}) {
        BOOST_TEST((read_circles(write("t.csv", text), {.threads = threads}) == wanted));
        CHECK_REFUSED(circles("t.csv", text + "1,2,3\n4\n", {.threads = threads}),
                      fmt::format("t.csv:{}:", 3 * rows + 2));
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <fmt/format.h>

#include <algorithm>

#include "read/reading.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

/// The same table with other separators, line ends, titles and blank rows. `text` has no quotes.
std::vector<std::string> as_really_saved(const std::string& text) {
    const auto with = [&](char from, std::string_view to) {
        std::string changed;
        for (const char byte : text) changed += byte == from ? to : std::string_view(&byte, 1);
        return changed;
    };
    return {text,
            with(',', ";"),
            with(',', "\t"),
            with(',', " , "),
            with('\n', "\r\n"),
            with('\n', "\r"),
            with('\n', "\n\n,,\n"),
            with('\n', ",\n"),
            "Clubs of 2026; autumn\n\n" + text,
            "\xEF\xBB\xBFsep=;\n" + with(',', ";"),
            text.substr(0, text.size() - 1)};
}

struct remedies : reading {
    /// The circles that come of each setting which the refusal of a table offers.
    std::vector<std::string> offered_for(std::string_view text,
                                         const read_options& options = {}) const {
        std::vector<std::string> results;
        try {
            circles("t.csv", text, options);
        } catch (const input_error& refusal) {
            for (const setting& offer : refusal.cause().settings()) {
                read_options mended = options;
                if (offer.name == "format") mended.format = parse_file_format(offer.value);
                if (offer.name == "columns") mended.columns = offer.value;
                results.push_back(circles("t.csv", text, mended));
            }
        }
        return results;
    }
};

using texts = std::vector<std::string>;

}  // namespace

BOOST_FIXTURE_TEST_SUITE(wide_tables, remedies)

BOOST_AUTO_TEST_CASE(a_matrix_may_have_any_usual_ticks) {
    for (const auto& [yes, no] : {std::pair("1", "0"),
                                  {"x", ""},
                                  {"Yes", "no"},
                                  {"TRUE", "FALSE"},
                                  {"T", "F"},
                                  {"1.0", "0.0"},
                                  {"\u2713", "-"}}) {
        const std::string table = fmt::format(
            "Pupil,Choir,Go,Art\nAnn,{0},{1},{0}\nBo,{0},{1},{1}\nCy,{1},{0},{1}\n", yes, no);
        for (const std::string& text : as_really_saved(table)) {
            BOOST_TEST_INFO(text);
            BOOST_TEST(circles("t.csv", text) == "Art:Ann Choir:Ann|Bo Go:Cy");
        }
    }
}

BOOST_AUTO_TEST_CASE(the_counts_of_a_matrix_are_strengths) {
    BOOST_TEST(circles("t.csv", "Name;Jazz;Folk\nAnn;12;0\nBo;1;2,5\nCy;;\n", noting()) ==
               "Folk:Bo=2.5 Jazz:Ann=12|Bo");
    BOOST_TEST(notes.find("strengths") != std::string::npos);
    BOOST_TEST(read_circles(path("t.csv")).member_count() == 3U);
}

BOOST_AUTO_TEST_CASE(a_matrix_accounts_for_what_is_no_circle) {
    BOOST_TEST(circles("t.csv",
                       "Timestamp,Name,Choir,Go,Notes,Total\n9:00,Ann,1,N/"
                       "A,late,1\n9:01,Bo,1,1,,2\n,Total,2,1,,3\n",
                       noting()) == "Choir:Ann|Bo Go:Bo");
    for (const char* part :
         {R"("Timestamp", "Notes" and "Total" are not read)", "row of totals", "count as 0: 1"})
        BOOST_TEST(notes.find(part) != std::string::npos, notes);
    BOOST_TEST(circles("t.csv", "Name,Go,Art,Consent\nAnn,1,0,yes\nBo,1,1,yes\n") ==
               "Art:Bo Go:Ann|Bo");
    CHECK_REFUSED(circles("t.csv", "Name,Choir,Go,Art\nAnn,1,0,1\nBo,1,maybe,0\nCy,0,1,1\n"),
                  "t.csv:3", "\"maybe\"", "skip=Go");
    CHECK_REFUSED(circles("t.csv", "Name,Choir,Go\nAnn,1,0\nBo,-2,1\nCy,0,0\n"), "t.csv:3",
                  "negative");
}

BOOST_AUTO_TEST_CASE(a_matrix_may_come_from_r_or_pandas_or_lie_on_its_side) {
    for (const char* text :
         {",Choir,Go\nAnn,1,0\nBo,1,1\n", "\"Choir\"\t\"Go\"\n\"Ann\"\t1\t0\n\"Bo\"\t1\t1\n",
          ",pupil,Choir,Go\n0,Ann,True,False\n1,Bo,True,True\n",
          "Club,Ann,Bo\nChoir,x,x\nGo,,x\n"}) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(circles("t.csv", text) == "Choir:Ann|Bo Go:Bo");
    }
    BOOST_TEST(circles("t.csv", "First name,Surname,Choir,Go\nAnn,Ash,1,0\nAnn,Elm,1,1\n") ==
               "Choir:Ann Ash|Ann Elm Go:Ann Elm");
    BOOST_TEST(circles("t.txt", "1 0 1\n0 1 1\n", {.format = file_format::matrix}) ==
               "1:1 2:2 3:1|2");
    BOOST_TEST(circles("t.csv", "Ann,1,0\nBo,1,1\n", {.format = file_format::matrix}) ==
               "1:Ann|Bo 2:Bo");
}

BOOST_AUTO_TEST_CASE(each_reading_that_a_refusal_offers_is_a_sensible_one) {
    BOOST_TEST(offered_for("Name,Class,Choir,Go\nAnn,7A,1,0\nBo,7B,1,1\n") ==
               (texts{"Choir:Ann|Bo Go:Bo", "7A:Ann 7B:Bo"}));
    BOOST_TEST(offered_for("Name,Age,Choir,Go\nAnn,12,1,0\nBo,13,1,1\n") ==
               (texts{"Choir:Ann|Bo Go:Bo", "Age:Ann=12|Bo=13 Choir:Ann|Bo Go:Bo"}));
    BOOST_TEST(offered_for("Choir,Go\nAnn,Bo\nBo,Cy\nDi,\n") == texts{"Choir:Ann|Bo|Di Go:Bo|Cy"});
    BOOST_TEST(offered_for(
                   "Timestamp,Name,\"Which clubs, if any?\"\n9:00,Ann,\"Go, Art\"\n9:01,Bo,Go\n") ==
               texts{"Art:Ann Go:Ann|Bo"});
    BOOST_TEST(offered_for("Pupil,Club\nAnn,Go\nBo,Go\n") == texts{"Go:Ann|Bo"});
    BOOST_TEST(offered_for("Name,Club,Team\nAnn,Go,Reds\n") ==
               (texts{"Go:Ann", "Reds:Ann", "Go:Ann Reds:Ann"}));
}

BOOST_AUTO_TEST_CASE(a_refusal_offers_no_column_that_could_not_hold_circles) {
    BOOST_TEST(
        offered_for("Username,Your name,Which ones?,Comments\na,Ann,Go;Art,\nb,Bo,Go,no\n") ==
        texts{"Art:a Go:a|b"});
    BOOST_TEST(offered_for("Name,Monday,Friday\nAnn,Go,Art\nBo,Art,\n") ==
               texts{"Art:Ann|Bo Go:Ann"});
    BOOST_TEST(offered_for("movieId,title,genres\n1,Heat,Crime|Drama\n2,Up,Drama\n") ==
               texts{"Crime:1 Drama:1|2"});
    BOOST_TEST(offered_for("Name,Jazz,Folk,Rock\nAnn,5,3,2\nBo,4,4,2\n") ==
               texts{"Folk:Ann=3|Bo=4 Jazz:Ann=5|Bo=4 Rock:Ann=2|Bo=2"});
    BOOST_TEST(offered_for(",Var1,Var2,Freq\n1,a,Go,2\n2,b,Go,0\n3,a,Art,1\n4,b,Art,1\n") ==
               texts{"Art:a|b Go:a=2"});
    BOOST_TEST(offered_for("First Name,E-mail Address,Categories\nAnn,a@x,Go\nAnn,b@x,Go\n") ==
               texts{"Go:a@x|b@x"});
}

BOOST_AUTO_TEST_CASE(the_margins_of_a_cross_table_are_no_circle_and_no_member) {
    BOOST_TEST(circles("t.csv", "member,Go,Art,All\nAnn,1,1,2\nBo,1,0,1\nCy,0,0,0\nAll,2,1,3\n") ==
               "Art:Ann Go:Ann|Bo");
    BOOST_TEST(circles("t.csv", "member,Go,Art,All\nAnn,1,1,1\nBo,1,0,1\n") ==
               "All:Ann|Bo Art:Ann Go:Ann|Bo");
}

BOOST_AUTO_TEST_CASE(a_plural_heading_runs_on_over_columns_that_have_none) {
    BOOST_TEST(circles("t.csv", "Name,Clubs,,\nAnn,Go,Art,Band\nBo,Go,,\n") ==
               "Art:Ann Band:Ann Go:Ann|Bo");
    BOOST_TEST(circles("t.csv", "Group,Members,\nGo,Ann,Bo\nArt,Bo,\n") == "Art:Bo Go:Ann|Bo");
}

BOOST_AUTO_TEST_CASE(a_row_may_list_a_vertex_and_its_neighbours) {
    for (const char* text :
         {"Name,Friends\na,\"b, c\"\nb,a\nc,\nd,\n", "from,to\na,b|c\nb,\nc,\nd,\n",
          "Name,Friend 1,Friend 2\na,b,c\nb,a\nd,,\n"}) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(graph("g.csv", text) == "a-b a-c");
        BOOST_TEST(shown(read_compact_graph(path("g.csv")).names) == "a b c d");
    }
    BOOST_TEST(graph("g.csv", "from,to\n\"Li, Bo\",\"Li, Cy\"\n") == "Li, Bo-Li, Cy");
    CHECK_REFUSED(graph("g.txt", "a b c\nb c\nd\n"), "--format adjlist");
    BOOST_TEST(graph("g.txt", "#run.py\n# GMT Mon\n# \na b c\nb\n") == "a-b a-c");
}

BOOST_AUTO_TEST_CASE(a_symmetric_matrix_needs_no_labels) {
    for (const char* text :
         {"0,2,1\n2,0,0\n1,0,0\n", "0.0e+00 2.0 1.0\n2.0 0.0 0.0\n1.0 0.0 0.0\n",
          "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,2,1\n\"2\",2,0,0\n\"3\",1,0,0\n"}) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(graph("g.csv", text) == "1-2=2 1-3");
    }
    BOOST_TEST(graph("g.csv", "a,b,c\n0,2,1\n2,0,0\n1,0,0\n") == "a-b=2 a-c");
    BOOST_TEST(graph("g.csv", "1,2,3\n2,3,1\n3,1,2\n") == "1-2=3 1-3=2 2-3");
    CHECK_REFUSED(graph("g.csv", "0,1,1,0\n0,0,1,0\n0,0,0,1\n0,0,0,0\n"), "--format matrix");
}

BOOST_AUTO_TEST_CASE(flags_beside_a_long_table_do_not_make_a_matrix_of_it) {
    BOOST_TEST(circles("t.csv", "member,circle,paid,active\nAnn,Go,1,0\nBo,Go,0,1\n") ==
               "Go:Ann|Bo");
    BOOST_TEST(circles("t.csv", "name,club,paid,active\nAnn,Go,1,0\nAnn,Art,0,1\n") ==
               "Art:Ann Go:Ann");
}

BOOST_AUTO_TEST_CASE(a_large_matrix_is_its_long_table_for_any_threads) {
    detail::random_stream random(7);
    std::string text = "member";
    constexpr int width = 300;
    for (int column = 0; column < width; ++column) text += fmt::format(",c{}", column);
    circle_set_builder expected;
    for (int member = 0; member < 1500; ++member) {
        text += fmt::format("\nm{}", member);
        for (int column = 0; column < width; ++column) {
            const std::uint32_t count = random.below(10) == 0 ? random.below(30) : 0;
            text += fmt::format(",{}", count);
            expected.add_membership(expected.add_circle("", fmt::format("c{}", column)),
                                    fmt::format("m{}", member), count);
        }
    }
    const circle_set wanted = std::move(expected).build();
    for (const unsigned threads : {1U, 4U})
        BOOST_TEST((read_circles(write("t.csv", text), {.threads = threads}) == wanted));
}

BOOST_AUTO_TEST_CASE(a_column_may_list_a_circle) {
    for (const std::string& text : as_really_saved("Choir,Go,Art\nAnn,Bo,Ann\nBo,Cy,\nDi,,\n")) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(circles("t.csv", text, {.format = file_format::columns}) ==
                   "Art:Ann Choir:Ann|Bo|Di Go:Bo|Cy");
    }
    CHECK_REFUSED(
        circles("t.csv", "Choir,,Go\nAnn,,Bo\nBo,Cy,\n", {.format = file_format::columns}),
        "t.csv:3", "no heading");
}

BOOST_AUTO_TEST_CASE(ratings_under_numbered_headings_are_a_matrix) {
    BOOST_TEST(circles("t.csv", "user,movie1,movie2,movie3\nAnn,5,4,\nBo,3,,\nCy,,,5\nDi,,2,3\n") ==
               "movie1:Ann=5|Bo=3 movie2:Ann=4|Di=2 movie3:Cy=5|Di=3");
}

BOOST_AUTO_TEST_CASE(a_small_matrix_may_list_a_member_twice) {
    BOOST_TEST(circles("t.csv", "Name,Choir,Chess\nAnn,1,0\nAnn,0,1\nCy,0,1\n") ==
               "Chess:Ann|Cy Choir:Ann");
}

BOOST_AUTO_TEST_CASE(numbered_columns_all_count) {
    for (const char* header :
         {"Name,Club,Club 2,Club 3", "Name,club_1,club_2,club_3", "Name,Club,Club.1,Club.2",
          "Name,Club,Club,Club", "Name,First club,2nd club,Third club"}) {
        for (const std::string& text :
             as_really_saved(header + std::string("\nAnn,Go,Art,Choir\nBo,,Go,\nCy,Art\n"))) {
            BOOST_TEST_INFO(text);
            BOOST_TEST(circles("t.csv", text) == "Art:Ann|Cy Choir:Ann Go:Ann|Bo");
        }
    }
    BOOST_TEST(circles("t.csv", "Team,Member 1,Member 2\nGo,Ann,Bo\nArt,Bo,\n") ==
               "Art:Bo Go:Ann|Bo");
    BOOST_TEST(circles("t.csv", "1,7,8\n2,8,9\n", {.columns = "member,circle,circle"}) ==
               "7:1 8:1|2 9:2");
}

BOOST_AUTO_TEST_CASE(an_adjacency_matrix_gives_each_pair_once) {
    for (const std::string& text :
         as_really_saved(",Ann,Bo,Cy,Di\nAnn,0,2,1,0\nBo,2,0,0,0\nCy,1,0,3,0\nDi,0,0,0,0\n")) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(graph("t.csv", text) == "Ann-Bo=2 Ann-Cy Cy-Cy=3");
        BOOST_TEST(shown(read_compact_graph(path("t.csv")).names) == "Ann Bo Cy Di");
    }
    BOOST_TEST(graph("t.csv", "Name,a,b,c\nc,,x,\na,,x,\nb,x,,\n") == "a-b b-c");
    BOOST_TEST(graph("t.csv", ",a,b\na,0,2\nb,3,0\n") == "a-b=5");
    BOOST_TEST(graph("t.csv", "\"\",\"Bo.Li\",\"Cy\"\n\"Bo Li\",0,1\n\"Cy\",1,0\n") == "Bo Li-Cy");
    BOOST_TEST(graph("t.txt", "0 1 0\n1 0 4\n0 4 0\n", {.format = file_format::matrix}) ==
               "1-2 2-3=4");
    BOOST_TEST(graph("t.csv", "a,b\n0,1\n1,0\n", {.format = file_format::matrix}) == "a-b");
}

BOOST_AUTO_TEST_CASE(a_matrix_of_the_other_kind_is_refused_with_its_use) {
    const char* const incidence = "Name,Choir,Go,Art\nAnn,1,0,1\nBo,1,1,0\n";
    CHECK_REFUSED(graph("t.csv", incidence), "circlet detect");
    CHECK_REFUSED(graph("t.csv", incidence, {.format = file_format::matrix}),
                  "2 rows and 3 columns");
    CHECK_REFUSED(circles("t.csv", ",a,b\na,0,1\nb,1,0\n"), "circlet cluster", "--format matrix");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

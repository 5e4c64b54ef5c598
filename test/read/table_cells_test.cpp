// What the cells of a long table may hold: lists, strengths, names in parts, and slips.

#include <fmt/core.h>

#include "read/reading.hpp"

namespace circlet::test {

BOOST_FIXTURE_TEST_SUITE(table_cells, reading)

BOOST_AUTO_TEST_CASE(a_cell_may_list_circles_or_members) {
    for (const char* between : {", ", ",", ",\u00A0", "; ", "|", "\n", "\r\n", " ::: "}) {
        BOOST_TEST(
            circles("t.csv",
                    fmt::format("Name,Club\nAnn,\"Go{0}Art\"\nBo,Go\nCy,\"Art{0}Band{0}Go\"\n",
                                between)) == "Art:Ann|Cy Band:Cy Go:Ann|Bo|Cy");
        BOOST_TEST(circles("t.csv", fmt::format("group,members\nGo,\"Ann{0}Bo\"\nArt,\"Cy{0}Di\"\n",
                                                between)) == "Art:Cy|Di Go:Ann|Bo");
    }
    BOOST_TEST(circles("t.csv", "user,tags\nAnn,\"['a, b', 'c']\"\nBo,['c']\nCy,[]\n") ==
               "a, b:Ann c:Ann|Bo");
}

BOOST_AUTO_TEST_CASE(a_list_may_be_in_the_brackets_of_python_sql_or_r) {
    for (const char* rows : {"a,\"[1, 2]\"\nb,[1]\n", "a,\"{1,2}\"\nb,{1}\n",
                             "a,\"{'1', '2'}\"\nb,{'1'}\n", "a,\"c(\"\"1\"\", \"\"2\"\")\"\nb,1\n"})
        BOOST_TEST(circles("t.csv", std::string("user,tags\n") + rows) == "1:a|b 2:a");
    BOOST_TEST(circles("t.csv", "user,tags\n[deleted],[x]\n") == "[x]:[deleted]");
}

BOOST_AUTO_TEST_CASE(a_name_that_is_made_of_others_is_noted) {
    const char* const text = "Name,Clubs\nAnn,Go / Art\nBo,Go\nCy,Art\n";
    BOOST_TEST(circles("t.csv", text, noting()) == "Art:Cy Go:Bo Go / Art:Ann");
    BOOST_TEST(notes.find("--split /") != std::string::npos, notes);
    BOOST_TEST(circles("t.csv", text, {.split = "/"}) == "Art:Ann|Cy Go:Ann|Bo");
}

BOOST_AUTO_TEST_CASE(a_list_may_be_longer_than_an_id) {
    std::string list = "m0";
    for (int member = 1; member < 3000; ++member) list += fmt::format(";m{}", member);
    BOOST_TEST(read_circles(write("t.csv", "group,members\nall," + list + "\n")).member_count() ==
               3000U);
}

BOOST_AUTO_TEST_CASE(a_name_with_a_comma_stays_one) {
    const std::string arts = "Arts, Media and Sport";
    BOOST_TEST(circles("t.csv", "Name,Groups\nAnn,\"" + arts + "\"\nBo,Go\n") ==
               arts + ":Ann Go:Bo");
    BOOST_TEST(circles("t.csv", "Name,Groups\nAnn,\"" + arts +
                                    ", Go\"\nBo,\"Go, Band (jazz, folk)\"\nCy,\"" + arts +
                                    "\"\n") == arts + ":Ann|Cy Band (jazz, folk):Bo Go:Ann|Bo");
    BOOST_TEST(circles("t.csv", "Name,Groups\nAnn,\"Go; Rome, Italy\"\nBo,Go\n") ==
               "Go:Ann|Bo Rome, Italy:Ann");
    BOOST_TEST(circles("t.csv", "Name,Team\nAnn,\"Rome, Italy\"\nBo,\"Pisa, Italy\"\n", noting()) ==
               "Pisa, Italy:Bo Rome, Italy:Ann");
    BOOST_TEST(notes.find("--split ,") != std::string::npos);
    BOOST_TEST(circles("t.csv", "Name,Groups\n\"Lee, Ann\",\"Go, Art\"\n\"Lee, Bo\",Go\n") ==
               "Art:Lee, Ann Go:Lee, Ann|Lee, Bo");
    BOOST_TEST(circles("t.csv", "Club,Members\nGo,\"Li, Bo; Li, Cy\"\nArt,\"Li, Cy; Ray, Di\"\n") ==
               "Art:Li, Cy|Ray, Di Go:Li, Bo|Li, Cy");
    BOOST_TEST(circles("t.csv", "Name,Club\n\"Lee, Ann\",Go\n\"Ray, Bo\",Art\n") ==
               "Art:Ray, Bo Go:Lee, Ann");
}

BOOST_AUTO_TEST_CASE(split_settles_what_a_cell_is) {
    const char* const text = "Name,Groups\nAnn,\"Go, Art\"\nBo,Go/Band\nCy,Go\n";
    BOOST_TEST(circles("t.csv", text, {.split = "none"}) == "Go:Cy Go, Art:Ann Go/Band:Bo");
    BOOST_TEST(circles("t.csv", text, {.split = "/"}) == "Band:Bo Go:Bo|Cy Go, Art:Ann");
    BOOST_TEST(circles("t.csv", "group,member\nGo,Ann+Bo\n", {.split = "+"}) == "Go:Ann|Bo");
}

BOOST_AUTO_TEST_CASE(a_weight_is_a_strength) {
    BOOST_TEST(circles("t.tsv", "userID\tartistID\tweight\n1\t2\t5\n1\t2\t2\n3\t2\t0\n") ==
               "2:1=7");
    BOOST_TEST(circles("t.csv", "member;circle;Weight\nAnn;Go|Art;0,5\nBo;Go;2\n") ==
               "Art:Ann=0.5 Go:Ann=0.5|Bo=2");
    BOOST_TEST(circles("t.csv", "name,event,came\nAnn,e,yes\nBo,e,no\n",
                       {.columns = "weight=came"}) == "e:Ann");
    BOOST_TEST(circles("t.csv", "3,a,Ann\n", {.columns = "weight,circle,member"}) == "a:Ann=3");
    CHECK_REFUSED(circles("t.csv", "member,circle,weight\nAnn,Go,-1\n"), "t.csv:2", "negative");
    CHECK_REFUSED(circles("t.csv", "member,circle,weight\nAnn,Go,\n"), "t.csv:2", "no weight");
    CHECK_REFUSED(circles("t.csv", "member,circle,weight\nAnn,Go,70 kg\n"), "t.csv:2",
                  "skip=weight");
    BOOST_TEST(circles("t.csv", "member,circle,weight\nAnn,Go,70 kg\n",
                       {.columns = "skip=weight"}) == "Go:Ann");
}

BOOST_AUTO_TEST_CASE(a_column_that_is_not_read_is_noted_with_its_use) {
    const char* const text = "user,club,plays,class,when\nAnn,Go,9,7A,noon\n";
    BOOST_TEST(circles("t.csv", text, noting()) == "Go:Ann");
    for (const char* part : {R"("plays", "class" and "when" are not read)",
                             "--columns weight=plays", "--columns circle=club,circle=class"})
        BOOST_TEST(notes.find(part) != std::string::npos, notes);
    CHECK_REFUSED(circles("t.csv", text, {.columns = "weight=nosuch"}), "\"nosuch\"", "\"plays\"");
}

BOOST_AUTO_TEST_CASE(items_are_circles_and_no_vertices) {
    for (const std::string header : {"user,item", "userID,artistID", "userId,movieId"}) {
        BOOST_TEST(circles("t.csv", header + "\n1,2\n2,2\n") == "2:1|2");
        CHECK_REFUSED(graph("t.csv", header + ",weight\n1,2,5\n"), "two kinds of thing",
                      "circlet detect");
    }
    write("d/clubs.csv", "member,circle\n1,a\n");
    write("d/adoptions.csv", "item,user,time\nx,2,5\n");
    BOOST_TEST(shown(read_circles(path("d"))) == "a:1");
}

BOOST_AUTO_TEST_CASE(contacts_are_known_by_their_full_names) {
    BOOST_TEST(circles("t.csv",
                       "First Name,Last Name,E-mail 1 - Value,Labels\n"
                       "Ann,Ash,a@x,\"Tea, cake ::: * myContacts\"\nAnn,Elm,b@x,Work ::: Go\n"
                       "Bo,Li,c@x,Go\nBo,Li,d@x,* myContacts\nCy,,e@x,Go\n,,f@x,Work\n") ==
               "Go:Ann Elm|Bo Li <c@x>|Cy <e@x> Tea, cake:Ann Ash Work:Ann Elm|f@x");
    BOOST_TEST(circles("t.csv", "Name,Surname,Club\nAnn,Ash,Go\nAnn,Elm,Go\nAnn,Ash,Art\n") ==
               "Art:Ann Ash Go:Ann Ash|Ann Elm");
    BOOST_TEST(circles("t.csv", "Id,First name,Last name,Club\n7,Ann,Ash,Go\n") == "Go:7");
    BOOST_TEST(circles("t.csv",
                       "First Name,Last Name,Account,Categories,User 1,User 2\n"
                       "Ann,Ash,,Go;Art,,\nBo,,,Go,,\nBo,,,Art,,\n") ==
               "Art:Ann Ash|Bo (2) Go:Ann Ash|Bo");
    CHECK_REFUSED(circles("t.csv", "First name,Club\nAnn,Go\n"), "\"First name\"");
}

BOOST_AUTO_TEST_CASE(a_bare_na_among_quoted_text_is_missing) {
    BOOST_TEST(circles("t.csv", "\"member\",\"circle\"\n\"a\",NA\n\"b\",\"NA\"\n\"c\"\"\",NA\n",
                       noting()) == "NA:b");
    BOOST_TEST(notes.find("bare NA for one: 2") != std::string::npos, notes);
    BOOST_TEST(read_circles(path("t.csv")).member_count() == 3U);
}

BOOST_AUTO_TEST_CASE(slips_are_kept_and_noted_unless_an_option_mends_them) {
    const char* const text =
        "member,circle\nZo\u00EB,Year 7\nZO\u00CB,Go\nBo,year  7\nCy,N/A\nNone,Go\n";
    BOOST_TEST(circles("t.csv", text, noting()) ==
               "Go:None|ZO\u00CB N/A:Cy Year 7:Zo\u00EB year  7:Bo");
    for (const char* part : {R"("Year 7" and "year  7")", "ZO\u00CB", "--merge_spellings",
                             "--missing N/A", "--missing None"})
        BOOST_TEST(notes.find(part) != std::string::npos, notes);
    const circle_set mended =
        read_circles(path("t.csv"), {.missing = "N/A, None", .merge_spellings = true});
    BOOST_TEST(shown(mended) == "Go:Zo\u00EB Year 7:Bo|Zo\u00EB");
    BOOST_TEST(shown(mended.members()) == "Bo Cy Zo\u00EB");
    BOOST_TEST(cascades("t.csv", "cascade,member,time\nx,Al,2\nX,al,1\nx,NULL,3\n",
                        {.missing = "NULL", .merge_spellings = true}) == "x:Al@1");
}

BOOST_AUTO_TEST_CASE(two_owners_may_spell_a_name_differently) {
    circles("t.csv", "member,circle,owner\n1,Work,a\n2,work,b\n007,x,a\n7,x,a\n", noting());
    BOOST_TEST(notes == "");
}

BOOST_AUTO_TEST_CASE(a_number_that_r_or_pandas_respelt_is_noted) {
    const char* const text = "from,to\n7,100000\n1e+05,8\n8,7.0\n";
    BOOST_TEST(graph("g.csv", text, noting()) == "100000-7 1e+05-8 7.0-8");
    BOOST_TEST(notes.find(R"("100000" and "1e+05", "7" and "7.0")") != std::string::npos, notes);
    BOOST_TEST(graph("g.csv", text, {.merge_spellings = true}) == "100000-7 100000-8 7-8");
}

BOOST_AUTO_TEST_CASE(row_names_and_made_up_headings_are_no_data) {
    for (const char* text :
         {"\"V1\",\"V2\"\n\"a\",\"b\"\n\"b\",\"c\"\n", "0,1\na,b\nb,c\n", ",0,1\n0,a,b\n1,b,c\n",
          "\"\",\"X1\",\"X2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n",
          ",left,right\n0,a,b\n1,b,c\n", "\"from\"\t\"to\"\n\"1\"\ta\tb\n\"2\"\tb\tc\n",
          "\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
          "\"from\"\t\"to\"\t\"note\"\n\"1\"\ta\tb\t\n\"2\"\tb\tc\t\n", "0,1,2\na,b,1\nb,c,1\n",
          "Unnamed: 0,source,target\n0,a,b\n1,b,c\n"}) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(graph("g.csv", text) == "a-b b-c");
    }
    BOOST_TEST(graph("g.csv", "0,1\n1,2\n") == "0-1 1-2");
    BOOST_TEST(graph("g.csv", "v1,v2\nv2,v3\n") == "v1-v2 v2-v3");
    BOOST_TEST(graph("g.csv", ",0,1\n0,a,b\n", {.columns = "-,source,target"}) == "a-b");
    for (const char* text :
         {",community\na,1\nb,2\n", "\"\",\"x\"\n\"a\",1\n\"b\",2\n", ",0\na,1\nb,2\n",
          "\"x\"\n\"a\" 1\n\"b\" 2\n", "V1,V2\na,1\nb,2\n", ",node,part\n0,a,1\n1,b,2\n"}) {
        BOOST_TEST_INFO(text);
        BOOST_TEST(communities("p.csv", text) == "a=1 b=2");
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

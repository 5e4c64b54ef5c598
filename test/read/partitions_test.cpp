#include "read/reading.hpp"

namespace circlet::test {

BOOST_FIXTURE_TEST_SUITE(partition_files, reading)

BOOST_AUTO_TEST_CASE(pairs_keep_their_labels_as_text) {
    for (
        const char* text :
        {"a 7\nb 1000000000000\nc blue\n", "c,blue\nb,1000000000000\na,7\n",
         "Id,Label,modularity_class\na,x,7\nb,y,1000000000000\nc,z,blue\n",
         R"({"members":[{"member":"a","community":7,"firmness":0.5}, {"member":"b","community":1000000000000},{"member":"c","community":"blue"}]})"}) {
        BOOST_TEST(communities("p", text) == "a=7 b=1000000000000 c=blue");
    }
}

BOOST_AUTO_TEST_CASE(one_label_on_each_line_counts_members_from_1) {
    BOOST_TEST(communities("p.txt", "5\n5\n6\n\n") == "1=5 2=5 3=6");
    BOOST_TEST(communities("p.csv", "community\n5\n6\n") == "1=5 2=6");
    BOOST_TEST(communities("node-labels-x.txt", "Year 1\nYear 2\n") == "1=Year 1 2=Year 2");
    CHECK_REFUSED(communities("p.txt", "5\n\n6\n"), "p.txt:3", "no label");
}

BOOST_AUTO_TEST_CASE(lines_in_which_no_word_repeats_are_communities) {
    BOOST_TEST(communities("p.txt", "d e f\na b c\n") == "a=0 b=0 c=0 d=1 e=1 f=1");
    BOOST_TEST(communities("p.txt", "a b\nc d\n", {.format = file_format::groups}) ==
               "a=0 b=0 c=1 d=1");
    CHECK_REFUSED(communities("p.txt", "a 1\nb 1 x\n"), "p.txt:2", "--format groups");
}

BOOST_AUTO_TEST_CASE(overlapping_groups_are_no_partition) {
    CHECK_REFUSED(communities("p.txt", "a x\na y\n"), "p.txt", R"("a" is in both "x" and "y")");
    BOOST_TEST(shown(read_groups(path("p.txt"))) == "x:a y:a");
    BOOST_TEST(!as_partition(read_groups(write("t.cmty.txt", "1 2\n2 3\n"))));
    BOOST_TEST(shown(read_groups(write("t.txt", "1 2 3\n3 4 5 6\n2 7 8\n"))) ==
               ":1|2|3 :2|7|8 :3|4|5|6");
}

BOOST_AUTO_TEST_CASE(communities_in_graphml_are_read_back) {
    BOOST_TEST(communities("p.graphml", R"(<graphml><key id="c" for="node" attr.name="community"/>
        <graph><node id="a"><data key="c">3</data></node></graph></graphml>)") == "a=3");
    CHECK_REFUSED(communities("p.graphml", "<graphml/>"), "no partition");
}

BOOST_AUTO_TEST_CASE(a_partition_is_aligned_by_id) {
    const named_partition read = read_partition(write("p.txt", "a 10\nb 9\nc x\n"));
    BOOST_TEST(shown(read.labels) == "9 10 x");
    BOOST_TEST(align(read, {"c", "new", "a"}) == (partition{2, no_index, 1}));
    BOOST_TEST(align_numbers(read, {"c", "new", "a", "b"}) == (partition{11, no_index, 10, 9}));
}

BOOST_AUTO_TEST_CASE(the_ids_of_a_stored_result_are_never_taken_for_lists) {
    const char* const text = "member\tcommunity\n* starred\t0\nLee, Ann\t0\n[1, 2]\t1\na;b\t1\n";
    for (const char* split : {"", ","})
        BOOST_TEST(communities("p.tsv", text, {.split = split}) ==
                   "* starred=0 Lee, Ann=0 [1, 2]=1 a;b=1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

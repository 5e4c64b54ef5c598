#include "read/reading.hpp"

namespace circlet::test {

BOOST_FIXTURE_TEST_SUITE(cascade_files, reading)

BOOST_AUTO_TEST_CASE(rows_come_in_any_order_and_the_first_time_counts) {
    const std::string expected = "m:a@-1 n:b@1.5|a@2";
    BOOST_TEST(cascades("c.csv", "cascade,member,time\nn,a,2\nm,a,-1\nn,b,7\nn,b,1.5\n") ==
               expected);
    BOOST_TEST(cascades("c.csv", "Timestamp;User;Item\n1,5;b;n\n-1;a;m\n2;a;n\n") == expected);
    BOOST_TEST(cascades("c", "a n 2\nb n 1.5\na m -1\n", {.columns = "member,cascade,time"}) ==
               expected);
    CHECK_REFUSED(cascades("c.csv", "n,a,2\n"), "--columns cascade,member,time");
}

BOOST_AUTO_TEST_CASE(iso_dates_are_seconds_since_1970) {
    // 2000 began 946,684,800 seconds after 1970 did, and its 1 March came 60 days later.
    for (const std::string date :
         {"2000-03-01", "2000/3/1", "2000-03-01T00:00", "2000-03-01 00:00:00 UTC",
          "2000-03-01T05:30:00+05:30", "2000-02-29T23:00:00.000-0100", "20000301T000000Z"}) {
        BOOST_TEST(cascades("c.csv", "cascade,member,time\nn,a," + date) == "n:a@951868800");
    }
    BOOST_TEST(cascades("c.csv", "cascade,member,time\nn,a,1970-01-01T00:00:01.5Z") == "n:a@1.5");
    BOOST_TEST(read_cascades(path("c.csv")).dated());
}

BOOST_AUTO_TEST_CASE(a_time_that_is_unclear_is_refused_at_its_line) {
    const std::string start = "cascade,member,time\nn,a,2024-01-02\nn,b,";
    CHECK_REFUSED(cascades("c.csv", start + "01/02/2024"), "c.csv:3", "01/02/2024", "YYYY-MM-DD");
    CHECK_REFUSED(cascades("c.csv", start + "2023-02-29"), "c.csv:3", "2023-02-29");
    CHECK_REFUSED(cascades("c.csv", start + "2024-01-02 3:00 PM"), "c.csv:3");
    CHECK_REFUSED(cascades("c.csv", start + "17"), "c.csv:3", "only numbers or only dates");
    CHECK_REFUSED(cascades("c.csv", start + "nan"), "c.csv:3", "finite");
}

BOOST_AUTO_TEST_CASE(netinf_lists_nodes_and_then_cascades) {
    BOOST_TEST(cascades("c.txt", "0,x\n1,y\n2,z\n\n1,4.5,0,0\n0,1;1,2\nn;1,3\n") ==
               ":0@0|1@4.5 :0@1|1@2 n:1@3");
    BOOST_TEST(read_cascades(path("c.txt")).member_count() == 3U);
    CHECK_REFUSED(cascades("c.txt", "0,x\n\n0,1,5,2\n"), "c.txt:3", "\"5\"");
    CHECK_REFUSED(cascades("c.txt", "0,1\n1,2\n"), "--columns");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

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

BOOST_AUTO_TEST_CASE(dates_are_seconds_since_1970) {
    // 2000 began 946,684,800 seconds after 1970 did, and its 1 March came 60 days later.
    for (const std::string date : {"2000-03-01",
                                   "2000/3/1",
                                   "2000-03-01T00:00",
                                   "2000-03-01 00:00:00 UTC",
                                   "2000-03-01T05:30:00+05:30",
                                   "2000-02-29T23:00:00.000-0100",
                                   "20000301T000000Z",
                                   "20000301",
                                   "20000301000000",
                                   "2000-061",
                                   "2000061T00",
                                   "2000-W09-3",
                                   "2000.03.01",
                                   "1 March 2000",
                                   "1-Mar-00",
                                   "March 1st, 2000",
                                   "2000-Mar-01",
                                   "01MAR2000",
                                   "Mar 1, 2000 at 12:00 AM",
                                   "Wed, 01 Mar 2000 01:00:00 +0100",
                                   "Wed Mar 01 00:00:00 +0000 2000",
                                   "01/Mar/2000:00:00:00 +0000",
                                   "2000/02/29 9:00:00 pm GMT-3",
                                   "29.02.2000 24:00",
                                   "2/29/2000 12:00 PM -12:00"}) {
        BOOST_TEST_INFO(date);
        BOOST_TEST(cascades("c.csv", "cascade,member,time\nn,a,\"" + date + '"') ==
                   "n:a@951868800");
    }
    BOOST_TEST(cascades("c.csv", "cascade,member,time\nn,a,1970-01-01T00:00:01.5Z") == "n:a@1.5");
    BOOST_TEST(read_cascades(path("c.csv")).dated());
}

BOOST_AUTO_TEST_CASE(a_time_that_is_unclear_is_refused_at_its_line) {
    const std::string start = "cascade,member,time\nn,a,2024-01-02\nn,b,";
    CHECK_REFUSED(cascades("c.csv", start + "01/02/2024"), "c.csv:3", "01/02/2024", "YYYY-MM-DD");
    CHECK_REFUSED(cascades("c.csv", start + "2023-02-29"), "c.csv:3", "2023-02-29");
    for (const char* time : {"2024-01-02 13:00 PM", "2023-366", "2024-W53-1", "2024-0102",
                             "2024-01", "2 Marzo 2024", "2024-01-02 3:00 EST", "13/03/24"}) {
        CHECK_REFUSED(cascades("c.csv", start + time), "c.csv:3", time);
    }
    CHECK_REFUSED(cascades("c.csv", start + "17"), "c.csv:3", "only numbers or only dates");
    CHECK_REFUSED(cascades("c.csv", start + "nan"), "c.csv:3", "finite");
}

BOOST_AUTO_TEST_CASE(any_date_of_a_column_may_settle_the_order_of_day_and_month) {
    const std::string start = "cascade,member,time\nn,a,02/01/1970\nn,b,";
    BOOST_TEST(cascades("c.csv", start + "13/01/1970", noting()) == "n:a@86400|b@1036800");
    BOOST_TEST(notes.find("day first") != std::string::npos);
    BOOST_TEST(cascades("c.csv", start + "1/13/70") == "n:b@1036800|a@2678400");
    CHECK_REFUSED(cascades("c.csv", start + "03/01/1970"), "c.csv:2", "ambiguous");
    CHECK_REFUSED(cascades("c.csv", start + "13/01/1970\nn,c,01/13/1970"), "c.csv:4", "orders");
}

BOOST_AUTO_TEST_CASE(numbers_are_dates_only_if_all_can_be) {
    const std::string start = "cascade,member,time\nn,a,19700131\nn,b,";
    BOOST_TEST(cascades("c.csv", start + "19700201", noting()) == "n:a@2592000|b@2678400");
    BOOST_TEST(notes.find("read as dates") != std::string::npos);
    BOOST_TEST(cascades("n.csv", start + "19700132") == "n:a@19700131|b@19700132");
    CHECK_REFUSED(read_cascades({path("c.csv"), path("n.csv")}), "n.csv", "only numbers");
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

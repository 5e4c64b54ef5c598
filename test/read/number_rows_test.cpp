// Rows of small numbers take a short cut through the reader, which must never show.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "read/reading.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

/// Mostly small numbers below `bound`; a few look like one, and a few are words.
std::string random_id(detail::random_stream& random, std::uint32_t bound, bool is_late) {
    const std::uint32_t number = random.below(bound);
    switch (random.below(200)) {
        case 0:
            return fmt::format("0{}", number);
        case 1:
            return fmt::format("1{:08}", number);
        case 2:
            return fmt::format("{}x", number);
        case 4:
            // Long ids come only late, since numbers are added in another way once there is one.
            return number % 7 == 0 && is_late ? fmt::format("a-long-id-{:06}", number) : "4";
        case 3:
            return fmt::format("9{:07}", number % 50);
        default:
            return fmt::to_string(number);
    }
}

/// Rows of two ids, as they are and with every cell in quotes, which takes the long way.
struct random_rows {
    random_rows(std::uint32_t bound, char separator, std::string_view line_break) {
        detail::random_stream random(bound);
        std::set<std::string> seen;
        for (int row = 0; row < (bound == 300000 ? 70000 : 30000); ++row) {
            const std::array ids{random_id(random, bound, row > 60000),
                                 random_id(random, bound, row > 60000)};
            for (const std::string& id : ids) {
                if (seen.insert(id).second) in_order.push_back(id);
            }
            plain += fmt::format("{}{}{}{}", ids[0], separator, ids[1], line_break);
            quoted += fmt::format(R"("{}"{}"{}"{})", ids[0], separator, ids[1], line_break);
        }
    }

    std::string plain;
    std::string quoted;
    name_table in_order;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(number_rows, reading)

BOOST_AUTO_TEST_CASE(numbers_read_as_they_do_in_quotes_for_any_threads) {
    for (const random_rows& rows : {random_rows(5000, ' ', "\n"), random_rows(300000, '\t', "\r"),
                                    random_rows(99999999, ',', "\r\n")}) {
        const named_graph slow = read_compact_graph(write("g", rows.quoted));
        const circle_set slow_groups = read_circles(write("c.cmty.txt", rows.quoted));
        const circle_set slow_table = read_circles(path("g"), {.columns = "circle,member"});
        for (const unsigned threads : {1U, 4U}) {
            const auto file = write("plain", rows.plain);
            const named_graph quick = read_compact_graph(file, {.threads = threads});
            BOOST_TEST((quick.names == rows.in_order));
            BOOST_TEST(std::ranges::equal(quick.graph.targets(), slow.graph.targets()));
            BOOST_TEST((read_circles(write("c.cmty.txt", rows.plain), {.threads = threads}) ==
                        slow_groups));
            BOOST_TEST((read_circles(file, {.columns = "circle,member", .threads = threads}) ==
                        slow_table));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_table_of_many_blocks_is_its_rows_for_any_threads) {
    // Circles hold every member in a progression, so that the order of each is known.
    constexpr index_type member_count = 70'000;
    constexpr index_type circle_count = 40;
    std::string text = "member,circle,weight\n";
    for (index_type member = member_count; member-- > 0;) {
        for (index_type step = 1; step <= circle_count; ++step) {
            if (member % step == 0)
                text += fmt::format("{},{},{}\n", 100'000 + member, 100 + step, step);
        }
    }
    const auto file = write("t.csv", text + "100000,101,0.5\n");
    for (const unsigned threads : {1U, 4U}) {
        const circle_set read = read_circles(file, {.threads = threads});
        BOOST_TEST_REQUIRE(read.circle_count() == circle_count);
        std::size_t faults = 0;
        for (index_type step = 1; step <= circle_count; ++step) {
            const std::span<const index_type> members = read.members_of(step - 1);
            BOOST_TEST(members.size() == (member_count + step - 1) / step);
            for (index_type at = 0; at < members.size(); ++at) {
                const double strength = step == 1 && at == 0 ? 1.5 : step;
                if (members[at] != at * step || read.strengths_of(step - 1)[at] != strength)
                    ++faults;
            }
        }
        BOOST_TEST(faults == 0U);
    }
    const auto damaged = write("t.csv", text + "1,\xFF,1\n");
    CHECK_REFUSED(read_circles(damaged, {.threads = 4}),
                  fmt::format("t.csv:{}:", std::ranges::count(text, '\n') + 1), "UTF-8");
}

BOOST_AUTO_TEST_CASE(whole_numbers_can_be_weights) {
    BOOST_TEST(graph("g", "1 2 3\n2 3 0\n3 4 0.5\n4 5 12345678\n") == "1-2=3 3-4=0.5 4-5=12345678");
    BOOST_TEST(graph("g.csv", "weight,to,from\n7,1,2\n") == "1-2=7");
}

BOOST_AUTO_TEST_CASE(a_row_of_numbers_with_the_wrong_width_is_refused_at_its_line) {
    CHECK_REFUSED(graph("g.txt", "1 2\r\n2 3\r\n3\r\n"), "g.txt:3", "no target");
    CHECK_REFUSED(graph("g.txt", "1 2\n2 3\n3 4 5\n"), "g.txt:3", "3 cells");
    CHECK_REFUSED(graph("g.txt", "1 2 {}\n2 3 {}\n3 4 5\n"), "g.txt:3", "attributes");
}

BOOST_AUTO_TEST_CASE(a_row_of_numbers_must_reach_the_listed_columns) {
    CHECK_REFUSED(graph("g.txt", "1 2\n3\n", {.columns = "source,target"}), "g.txt:2", "no target");
    CHECK_REFUSED(graph("g.txt", "1 2 3\n3 4\n", {.columns = "source,target,weight"}), "g.txt:2",
                  "no weight");
    CHECK_REFUSED(circles("c.csv", "1,2\n3\n", {.columns = "member,circle"}), "c.csv:2",
                  "no circle");
    BOOST_TEST(graph("g.txt", "1 2 3\n4 5 6 7\n", {.columns = "source,-,target"}) == "1-3 4-6");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

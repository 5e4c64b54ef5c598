#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <stop_token>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/partition.hpp>

#include "model/ordering.hpp"
#include "support/blocks.hpp"
#include "support/grouping.hpp"
#include "support/memory.hpp"
#include "support/random.hpp"
#include "support/workers.hpp"

namespace circlet::detail {
namespace {

/// Keys of every length, with repeats.
constexpr auto key = [](index_type index) { return scramble(index % 9000) >> (index % 64); };

}  // namespace

BOOST_AUTO_TEST_SUITE(core)

BOOST_AUTO_TEST_CASE(labels_are_renumbered_by_first_appearance_and_the_unplaced_are_alone) {
    for (const index_type label : {3U, no_index - 1}) {
        partition labels{label, no_index, 0, label, no_index, 0};
        BOOST_TEST(renumber(labels) == 4U);
        BOOST_TEST(labels == (partition{0, 1, 2, 0, 3, 2}));
    }
    BOOST_TEST(renumber({}) == 0U);
}

BOOST_AUTO_TEST_CASE(a_split_keeps_together_only_what_both_labellings_do) {
    partition labels{1, 1, 1, 0, 0, 1};
    BOOST_TEST(split_by(labels, partition{2, 0, 2, 2, 2, 0}) == 3U);
    BOOST_TEST(labels == (partition{0, 1, 0, 2, 2, 1}));
}

BOOST_AUTO_TEST_CASE(indices_are_sorted_by_key_and_then_by_the_tie_break) {
    const auto later = [](index_type left, index_type right) { return left > right; };
    for (const std::size_t count : {0, 1, 25, 20000}) {
        std::vector<index_type> expected(count);
        std::iota(expected.begin(), expected.end(), 0);
        std::sort(expected.begin(), expected.end(), [&](index_type left, index_type right) {
            return std::pair(key(left), right) < std::pair(key(right), left);
        });
        BOOST_TEST(std::ranges::equal(sorted_order(count, key, later, workers(4)), expected));
    }
}

BOOST_AUTO_TEST_CASE(each_row_is_visited_once_however_uneven_the_work) {
    for (const std::size_t count : {0, 1, 5000}) {
        const blocks cuts(count, [](index_type row) { return row % 1000 == 0 ? 90000 : row % 50; });
        std::vector<std::atomic<int>> visits(count);
        cuts.for_each_row(workers(4), lone_process(),
                          [&](index_type row, unsigned) { ++visits[row]; });
        BOOST_TEST(std::ranges::all_of(visits, [](const auto& each) { return each == 1; }));
    }
}

BOOST_AUTO_TEST_CASE(a_parallel_loop_passes_on_an_exception_and_a_request_to_stop) {
    const auto fail = [](std::size_t task, unsigned) {
        if (task == 70) throw std::out_of_range("task 70");
    };
    for (const unsigned threads : {1, 4}) {
        std::stop_source source;
        const workers pool(threads, source.get_token());
        BOOST_CHECK_THROW(pool.for_each(100, fail), std::out_of_range);
        source.request_stop();
        BOOST_CHECK_THROW(pool.for_each(100, fail), cancelled);
    }
}

BOOST_AUTO_TEST_CASE(what_the_process_holds_counts_against_its_budget) {
    constexpr std::size_t budget = std::numeric_limits<std::size_t>::max() / 2;
    BOOST_CHECK_NO_THROW(require_spare_memory("half", budget / 2, budget));
    BOOST_CHECK_THROW(require_spare_memory("all", budget, budget), limit_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::detail

#include <algorithm>
#include <array>
#include <limits>

#include "read/reading.hpp"

namespace circlet::test {
namespace {

const circle_set plays({{"ann", "jazz", {"cy", "bo", "di"}, {3, 1, 0.5}},
                        {"bo", "folk", {"cy", "di"}, {1, 1}}});

}  // namespace

BOOST_AUTO_TEST_SUITE(strengths)

BOOST_AUTO_TEST_CASE(strengths_follow_their_members_into_the_canonical_order) {
    BOOST_TEST(shown(plays) == "ann/jazz:bo|cy=3|di=0.5 bo/folk:cy|di");
    const circle_set unnamed({{"", "", {"a"}, {3}}, {"", "", {"a"}, {2}}});
    BOOST_TEST(shown(unnamed) == ":a=2 :a=3");
}

BOOST_AUTO_TEST_CASE(zero_is_no_membership_but_the_member_stays) {
    const circle_set circles({{"", "jazz", {"a", "b"}, {0, 2}}});
    BOOST_TEST(shown(circles) == "jazz:b=2");
    BOOST_TEST(shown(circles.members()) == "a b");
    BOOST_TEST(circles.repeat_count() == 0U);
}

BOOST_AUTO_TEST_CASE(strengths_of_one_are_no_strengths) {
    const circle_set circles({{"", "jazz", {"a", "b", "b"}, {1, 0.25, 0.75}}});
    BOOST_TEST(!circles.has_strengths());
    BOOST_TEST(circles.strengths_of(0).empty());
    BOOST_TEST((circles == circle_set({{"", "jazz", {"a", "b"}}})));
    BOOST_TEST(!plays.with_circles({false, true}).has_strengths());
}

BOOST_AUTO_TEST_CASE(repeats_add_up_to_the_same_sum_in_any_order) {
    std::array listed{0.1, 0.2, 0.3, 1e16};
    do {
        const circle_set circles({{"", "c", {"a", "a", "a", "a"}, {listed.begin(), listed.end()}}});
        BOOST_TEST(circles.strengths_of(0)[0] == 0.1 + 0.2 + 0.3 + 1e16);
    } while (std::ranges::next_permutation(listed).found);
    BOOST_TEST(shown(circle_set({{"", "c", {"a", "a"}}, {"", "c", {"a"}, {2}}})) == "c:a=3");
}

BOOST_AUTO_TEST_CASE(a_strength_is_finite_and_not_negative) {
    using limits = std::numeric_limits<double>;
    for (const double bad : {-1.0, limits::infinity(), limits::quiet_NaN(), limits::max()}) {
        CHECK_REFUSED(circle_set({{"", "c", {"a", "a"}, {bad, bad}}}), "strength", "finite");
    }
    CHECK_REFUSED_AS(option_error, circle_set({{"", "c", {"a", "b"}, {1}}}), "1 strengths for 2");
}

BOOST_AUTO_TEST_CASE(derived_sets_keep_strengths) {
    BOOST_TEST(shown(plays.without_owners()) == "ann/jazz:cy=3|di=0.5 bo/folk:cy|di");
    BOOST_TEST(shown(plays.owned_by({"ann"})) == "ann/jazz:bo|cy=3|di=0.5");
    BOOST_TEST(shown(plays.with_circles({true, false})) == "ann/jazz:bo|cy=3|di=0.5");
    BOOST_TEST(shown(merge(plays, plays)) == "ann/jazz:bo=2|cy=6|di bo/folk:cy=2|di=2");

    const std::array<index_type, 5> members{2, 0, 0, 1, 0};
    BOOST_TEST(shown(plays.with_memberships(members)) == "ann/jazz:bo=3.5|di bo/folk:bo|cy");
    const std::array<double, 5> given{5, 1, 1, 0, 7};
    BOOST_TEST(shown(plays.with_memberships(members, given)) == "ann/jazz:bo=2|di=5 bo/folk:bo=7");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <boost/test/unit_test.hpp>

#include <circlet/error.hpp>

#include "support/compose.hpp"

namespace circlet::test {
namespace {

std::string in_brackets(const message& line) {
    return line.text(
        [](const setting& named) { return '[' + named.name + '|' + named.value + ']'; });
}

BOOST_AUTO_TEST_SUITE(messages)

BOOST_AUTO_TEST_CASE(each_front_end_spells_the_settings_its_own_way) {
    const message advice = detail::compose("{} or {}", setting{"max_size", "3"}, setting{"exact"});
    const option_error failure(detail::compose("{:.1f} is odd; give {}.", 2.54, advice));
    BOOST_TEST(failure.what() == "2.5 is odd; give max_size = 3 or exact.");
    BOOST_TEST(in_brackets(failure.cause()) == "2.5 is odd; give [max_size|3] or [exact|].");
    BOOST_TEST(failure.cause().settings().size() == 2U);
}

BOOST_AUTO_TEST_CASE(text_that_looks_like_a_setting_stays_text) {
    const std::string id = "{} theta = 1 --theta" + std::string(600, '}');
    BOOST_TEST(in_brackets(detail::compose("{}: {}", id, setting{"theta", "1"})) ==
               id + ": [theta|1]");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

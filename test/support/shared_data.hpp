#pragma once

#include <filesystem>

#include <boost/test/tree/decorator.hpp>

namespace circlet::test {

/// A path in the folder of public data, `../shared/data` unless `CIRCLET_SHARED_DATA` is set.
[[nodiscard]] std::filesystem::path shared_data(const std::filesystem::path& relative = {});

/// A path in the project's own `datasets/`, which is always there.
[[nodiscard]] std::filesystem::path sample(const std::filesystem::path& relative);

/// Marks a test or a suite that reads `shared_data`, so that it is skipped when that is absent:
/// `BOOST_AUTO_TEST_CASE(twitter_reproduces, *needs_shared_data())`.
class needs_shared_data final : public boost::unit_test::decorator::base {
    void apply(boost::unit_test::test_unit& unit) override;
    [[nodiscard]] boost::unit_test::decorator::base_ptr clone() const override;
};

}  // namespace circlet::test

#include "support/shared_data.hpp"

#include <boost/test/tree/test_unit.hpp>

namespace circlet::test {

std::filesystem::path shared_data(const std::filesystem::path& relative) {
    return CIRCLET_SHARED_DATA / relative;
}

std::filesystem::path sample(const std::filesystem::path& relative) {
    return CIRCLET_DATASETS / relative;
}

// register_suite.cmake looks for this label and this message.
void needs_shared_data::apply(boost::unit_test::test_unit& unit) {
    unit.add_label("shared_data");
    unit.add_precondition([](boost::unit_test::test_unit_id) {
        boost::test_tools::assertion_result present = is_directory(shared_data());
        present.message() << "the shared data is absent";
        return present;
    });
}

boost::unit_test::decorator::base_ptr needs_shared_data::clone() const {
    return boost::unit_test::decorator::base_ptr(new needs_shared_data);
}

}  // namespace circlet::test

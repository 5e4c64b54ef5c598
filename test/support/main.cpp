#define BOOST_TEST_MODULE circlet
#include <boost/test/unit_test.hpp>

#include <tbb/global_control.h>

#include <circlet/detail/for_each_range.hpp>

namespace {

// Without this, a test that asks for eight threads gets only as many as there are cores.
struct eight_threads_allowed {
    // Once threads have started, smaller jobs use them too.
    eight_threads_allowed() {
        circlet::detail::for_each_range(2, 1, {.threads = 2}, [](std::size_t, std::size_t) {});
    }

    tbb::global_control limit{tbb::global_control::max_allowed_parallelism, 8};
};

}  // namespace

BOOST_TEST_GLOBAL_FIXTURE(eight_threads_allowed);

#include <boost/test/unit_test.hpp>

#include <cmath>
#include <stdexcept>

#include <circlet/detail/buffer.hpp>
#include <circlet/memory_limit.hpp>

#include "support/exponential.hpp"
#include "support/memory.hpp"
#include "support/random.hpp"
#include "support/scratch_folder.hpp"
#include "support/system.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

BOOST_AUTO_TEST_SUITE(system_resources)

BOOST_FIXTURE_TEST_CASE(the_tightest_group_above_the_process_counts, test::scratch_folder) {
    BOOST_TEST(container_cores(path()) == SIZE_MAX);
    write("proc/self/cgroup", "0::/pod/box");
    write("sys/fs/cgroup/pod/box/cpu.max", "max 100000");
    write("sys/fs/cgroup/pod/box/memory.max", "max");
    BOOST_TEST(container_cores(path()) == SIZE_MAX);
    BOOST_TEST(container_memory(path()) == SIZE_MAX);
    write("sys/fs/cgroup/pod/cpu.max", "250000 100000");
    write("sys/fs/cgroup/cpu.max", "800000 100000");
    write("sys/fs/cgroup/pod/memory.max", "1000000");
    BOOST_TEST(container_cores(path()) == 3U);
    BOOST_TEST(container_memory(path()) == 1000000U);
}

BOOST_FIXTURE_TEST_CASE(version_1_groups_count_though_only_their_root_is_mounted,
                        test::scratch_folder) {
    write("proc/self/cgroup", "5:cpuset:/\n4:memory:/docker/1f\n3:cpu,cpuacct:/docker/1f\n0::/");
    write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
    BOOST_TEST(container_cores(path()) == SIZE_MAX);
    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4096");
    BOOST_TEST(container_cores(path()) == 1U);
    BOOST_TEST(container_memory(path()) == 4096U);
}

BOOST_AUTO_TEST_CASE(a_limit_counts_unwritten_buffers_and_holds_on_every_worker) {
    {
        const memory_limit limit(memory_in_use().resident + 60 * mebibyte);
        const buffer<char> first(32 * mebibyte);
        BOOST_CHECK_THROW(buffer<char>(32 * mebibyte), memory_error);
        workers(4).for_each(4, [](std::size_t, unsigned) {
            try {
                const buffer<char> second(32 * mebibyte);
            } catch (const memory_error&) {
                return;
            }
            throw std::logic_error("a worker went past the limit");
        });
    }
    BOOST_TEST(memory_limit::current() == 0U);
    BOOST_CHECK_NO_THROW(buffer<char>(128 * mebibyte));
}

BOOST_AUTO_TEST_CASE(two_claims_never_get_the_same_memory) {
    const std::size_t max_memory = memory_in_use().resident + 100 * mebibyte;
    const memory_limit limit(max_memory);
    {
        const memory_claim first(70 * mebibyte);
        const memory_claim second(70 * mebibyte);
        BOOST_TEST(first.bytes() == 70 * mebibyte);
        BOOST_TEST(second.bytes() <= 30 * mebibyte);
    }
    BOOST_TEST(spare_memory(max_memory) > 90 * mebibyte);
}

BOOST_AUTO_TEST_CASE(the_exponential_agrees_with_the_standard_one) {
    BOOST_TEST(exp_of_minus(0) == 1.0);
    BOOST_TEST(exp_of_minus(745) == 0x1p-1074);
    BOOST_TEST(exp_of_minus(745.2) == 0.0);
    BOOST_TEST(exp_of_minus(INFINITY) == 0.0);
    random_stream random(1);
    double worst = 0.0;
    for (int draw = 0; draw < 100000; ++draw) {
        const double x = random.fraction() * (draw % 2 == 0 ? 3 : 700);
        worst = std::max(worst, std::abs(exp_of_minus(x) / std::exp(-x) - 1));
    }
    BOOST_TEST(worst < 5e-16);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::detail

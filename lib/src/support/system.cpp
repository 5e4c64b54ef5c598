#include "support/system.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>

namespace circlet::detail {
namespace {

namespace fs = std::filesystem;

std::size_t page_size() noexcept {
    return static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

std::size_t process_limit(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    return ::getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

/// The least `limit_in(folder, is_version_2)` of the process's groups for a `controller`, and of
/// the groups above them.
template <class Limit>
std::size_t tightest_limit(const fs::path& root, const std::string& controller,
                           const Limit& limit_in) {
    std::size_t tightest = SIZE_MAX;
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line is ID:CONTROLLERS:GROUP, and version 2 lists no controllers.
    for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                             std::getline(groups, controllers, ':') &&
                                             std::getline(groups, group);) {
        const bool version_2 = controllers.empty();
        if (!version_2 &&
            (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) {
            continue;
        }
        const fs::path mount = root / "sys/fs/cgroup" / (version_2 ? "" : controller);
        for (fs::path folder = fs::path(group).relative_path();; folder = folder.parent_path()) {
            tightest = std::min(tightest, limit_in(mount / folder, version_2));
            if (folder.empty()) break;
        }
    }
    return tightest;
}

}  // namespace

memory_use memory_in_use() noexcept {
    const int file = ::open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return {};
    std::array<char, 64> text{};
    const bool was_read = ::read(file, text.data(), text.size() - 1) > 0;
    ::close(file);
    if (!was_read) return {};
    char* rest = nullptr;
    const std::size_t mapped_pages = std::strtoull(text.data(), &rest, 10);
    const std::size_t resident_pages = std::strtoull(rest, nullptr, 10);
    return {mapped_pages * page_size(), resident_pages * page_size()};
}

std::size_t free_memory() {
    const memory_use used = memory_in_use();
    const std::size_t machine = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES)) * page_size();
    const std::size_t addresses = std::min(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA));
    return std::min(left_of(std::min(machine, container_memory()), used.resident),
                    left_of(addresses, used.mapped));
}

std::size_t container_memory(const fs::path& root) {
    return tightest_limit(root, "memory", [](const fs::path& group, bool version_2) {
        std::ifstream file(group / (version_2 ? "memory.max" : "memory.limit_in_bytes"));
        std::size_t bytes = 0;
        // Where there is no limit, the file holds "max".
        return file >> bytes ? bytes : SIZE_MAX;
    });
}

std::size_t container_cores(const fs::path& root) {
    return tightest_limit(root, "cpu", [](const fs::path& group, bool version_2) -> std::size_t {
        // Where there is no quota, it is "max" or -1.
        std::int64_t quota = 0;
        std::int64_t period = 0;
        if (version_2) {
            std::ifstream(group / "cpu.max") >> quota >> period;
        } else if (std::ifstream(group / "cpu.cfs_quota_us") >> quota && quota > 0) {
            std::ifstream(group / "cpu.cfs_period_us") >> period;
        }
        return quota > 0 && period > 0 ? (quota + period - 1) / period : SIZE_MAX;
    });
}

}  // namespace circlet::detail

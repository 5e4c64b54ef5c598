#include "support/memory.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>
#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

#include <circlet/error.hpp>

#include "support/compose.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

std::size_t page_size() {
    return static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

std::size_t left_of(std::size_t limit, std::size_t used) {
    return limit - std::min(limit, used);
}

/// The tightest limit of a control group and of those above it.
std::size_t group_limit(const std::filesystem::path& root, std::filesystem::path group,
                        const char* file) {
    std::size_t tightest = unlimited;
    for (;; group = group.parent_path()) {
        std::size_t limit = 0;  // "max" is no number, and no limit
        if (std::ifstream(root / group.relative_path() / file) >> limit) {
            tightest = std::min(tightest, limit);
        }
        if (!group.has_relative_path()) return tightest;
    }
}

std::size_t container_limit() {
    std::size_t tightest = unlimited;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
        if (line.starts_with("0::")) {
            tightest = std::min(tightest, group_limit("/sys/fs/cgroup", group, "memory.max"));
        } else if (line.find(":memory:") != std::string::npos) {
            tightest = std::min(
                tightest, group_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
        }
    }
    return tightest;
}

std::size_t process_limit(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    return ::getrlimit(resource, &limit) == 0 ? limit.rlim_cur : unlimited;
}

std::size_t measure_spare(std::size_t max_memory) {
    std::size_t mapped_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    const std::size_t resident = resident_pages * page_size();
    if (max_memory != 0) return left_of(max_memory, resident);

    const std::size_t machine = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES)) * page_size();
    const std::size_t addresses = std::min(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA));
    return std::min(left_of(std::min(machine, container_limit()), resident),
                    left_of(addresses, mapped_pages * page_size())) /
           5 * 3;
}

}  // namespace

std::size_t spare_memory(std::size_t max_memory, std::size_t needed) {
    const std::size_t spare = measure_spare(max_memory);
    if (spare >= needed) return spare;
#ifdef __GLIBC__
    // What an earlier run has freed still counts as held, until the heap gives it back.
    ::malloc_trim(0);
#endif
    return measure_spare(max_memory);
}

void require_spare_memory(std::string_view job, std::size_t bytes, std::size_t max_memory) {
    if (bytes < mebibyte) return;
    const std::size_t spare = spare_memory(max_memory, bytes);
    if (bytes > spare) throw_short_of_memory(job, bytes - spare);
}

void throw_short_of_memory(std::string_view job, std::size_t missing_bytes) {
    throw limit_error(compose("{} needs {} MiB more memory than is allowed; raise {}", job,
                              missing_bytes / mebibyte + 1, setting{"max_memory"}));
}

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <filesystem>

/// \file
/// What the operating system gives this process.

namespace circlet::detail {

struct memory_use {
    std::size_t mapped = 0;
    std::size_t resident = 0;
};

/// In bytes; zeros where the system does not tell. It allocates nothing.
[[nodiscard]] memory_use memory_in_use() noexcept;

/// The bytes that the machine, the container and the limit on addresses still leave the process.
[[nodiscard]] std::size_t free_memory();

/// The tightest memory limit on the process's control groups, or `SIZE_MAX`. `root` is the
/// folder that holds /proc and /sys.
[[nodiscard]] std::size_t container_memory(const std::filesystem::path& root = "/");

/// The same for their CPU quota, in cores, rounded up.
[[nodiscard]] std::size_t container_cores(const std::filesystem::path& root = "/");

[[nodiscard]] constexpr std::size_t left_of(std::size_t limit, std::size_t used) noexcept {
    return limit > used ? limit - used : 0;
}

}  // namespace circlet::detail

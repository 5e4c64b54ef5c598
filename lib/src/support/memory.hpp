#pragma once

#include <cstddef>
#include <string_view>

namespace circlet::detail {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// The bytes that the process may still take before it holds `max_memory`. For a `max_memory` of
/// 0: a safe share of what the machine, the container and the address-space limit leave it. If
/// that is less than `needed`, freed memory is first handed back to the system.
[[nodiscard]] std::size_t spare_memory(std::size_t max_memory, std::size_t needed = 0);

/// Throws `limit_error` unless that many `bytes` can be spared. Under a mebibyte always can.
void require_spare_memory(std::string_view job, std::size_t bytes, std::size_t max_memory);

[[noreturn]] void throw_short_of_memory(std::string_view job, std::size_t missing_bytes);

}  // namespace circlet::detail

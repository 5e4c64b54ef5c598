#pragma once

#include <cstddef>

namespace circlet::detail {

/// The bytes that the process may still take before it holds `max_memory`. For a `max_memory` of
/// 0: a safe share of what the machine, the container and the address-space limit leave it.
[[nodiscard]] std::size_t spare_memory(std::size_t max_memory);

}  // namespace circlet::detail

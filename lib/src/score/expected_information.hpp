#pragma once

#include <cstddef>
#include <span>

namespace circlet::detail {

/// The mean mutual information, in nats, over all pairs of partitions of the same members whose
/// communities have these sizes (Vinh, Epps and Bailey 2010).
[[nodiscard]] double expected_information(std::span<const std::size_t> first_sizes,
                                          std::span<const std::size_t> second_sizes);

}  // namespace circlet::detail

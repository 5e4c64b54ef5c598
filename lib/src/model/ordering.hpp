#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/detail/function_ref.hpp>
#include <circlet/name_table.hpp>
#include <circlet/partition.hpp>

#include "support/workers.hpp"

namespace circlet::detail {

/// The indices below `count`, sorted by `key`, and by `less` where keys are equal. Keys are quick
/// to compare, so the more of the order they settle, the faster this is.
[[nodiscard]] buffer<index_type> sorted_order(std::size_t count,
                                              function_ref<std::uint64_t(index_type)> key,
                                              function_ref<bool(index_type, index_type)> less,
                                              const workers& pool);

/// Sorts `names` by their bytes, and gives the new index of each.
buffer<index_type> sort_names(name_table& names, const workers& pool);

}  // namespace circlet::detail

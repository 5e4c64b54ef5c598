#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <circlet/detail/buffer.hpp>

namespace circlet::detail {

/// Adds `count` unset elements, and returns them. While it is modest, a buffer grows eightfold:
/// pages that are never written cost nothing, and each copy costs as much as reading its part did.
template <class T>
std::span<T> extend(buffer<T>& values, std::size_t count) {
    constexpr std::size_t modest = (std::size_t{64} << 20U) / sizeof(T);
    const std::size_t size = values.size() + count;
    if (size > values.capacity()) values.reserve(std::max(2 * size, std::min(8 * size, modest)));
    values.resize(size);
    return std::span(values).last(count);
}

}  // namespace circlet::detail

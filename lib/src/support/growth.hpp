#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/memory_limit.hpp>

namespace circlet::detail {

/// Adds `count` unset elements, and returns them. Up to 64 MiB a buffer grows eightfold, which
/// saves copies and costs no memory until the pages are written. A `memory_limit` counts them all.
template <class T>
std::span<T> extend(buffer<T>& values, std::size_t count) {
    const std::size_t size = values.size() + count;
    if (size > values.capacity()) {
        const std::size_t modest = memory_limit::current() == 0 ? (64U << 20U) / sizeof(T) : 0;
        values.reserve(std::max(2 * size, std::min(8 * size, modest)));
    }
    values.resize(size);
    return std::span(values).last(count);
}

}  // namespace circlet::detail

#pragma once

#include <cmath>
#include <cstddef>

#include <circlet/partition.hpp>

namespace circlet::detail {

/// A rough sum of `value(i)` for each `i` below `count`, from a few hundred of them, drawn at even
/// steps in proportion to `size(i)`. It is good where the values are near a multiple of the sizes.
template <class Size, class Value>
[[nodiscard]] double sampled_sum(std::size_t count, const Size& size, const Value& value) {
    constexpr double draws = 256;
    double total = 0.0;
    for (index_type nth = 0; nth < count; ++nth) total += size(nth);
    const double stride = total / draws;
    double to_next = stride / 2;
    double sum = 0.0;
    for (index_type nth = 0; nth < count; ++nth) {
        const double own = size(nth);
        to_next -= own;
        if (to_next >= 0) continue;
        const double stands_for = std::ceil(-to_next / stride) * stride;
        to_next += stands_for;
        sum += value(nth) * stands_for / own;
    }
    return sum;
}

}  // namespace circlet::detail

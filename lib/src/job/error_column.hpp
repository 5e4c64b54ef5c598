#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include <circlet/table.hpp>

namespace circlet::detail::jobs {

/// Follows the last column of `result` with one for its 95% errors, if any row has one.
template <class Rows, class Margin>
void add_error_column(table& result, const std::shared_ptr<Rows>& rows, Margin margin) {
    const auto is_estimate = [&](const auto& row) { return std::invoke(margin, row).has_value(); };
    if (std::ranges::any_of(*rows, is_estimate)) {
        result.add(result.columns.back().name + "_error", rows, margin);
    }
}

}  // namespace circlet::detail::jobs

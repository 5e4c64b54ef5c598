#pragma once

#include <memory>

#include "model/row_source.hpp"

namespace circlet::detail {

/// Rows, and what each of their weights is multiplied by. They count for nothing past their end.
struct layer {
    std::shared_ptr<const row_source> rows;
    double scale;

    [[nodiscard]] bool has(index_type row) const noexcept {
        return scale > 0 && row < rows->classes().count();
    }
};

/// The sum of two layers over the same members, of whom either may have more.
[[nodiscard]] std::shared_ptr<const row_source> mix_rows(layer circles, layer ties);

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <memory>

#include "core/row_source.hpp"
#include "core/workers.hpp"

namespace circlet::detail {

/// The same graph with its rows computed once and kept, or `rows` itself if they are stored
/// already or might need more than `bytes`.
[[nodiscard]] std::shared_ptr<const row_source> keep_rows(std::shared_ptr<const row_source> rows,
                                                          std::size_t bytes, const workers& pool);

/// The edges of `rows` whose weight is strictly above `theta`.
[[nodiscard]] std::shared_ptr<const row_source> rows_above(std::shared_ptr<const row_source> rows,
                                                           double theta);

}  // namespace circlet::detail

#pragma once

#include <memory>

#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The same rows, each found by a similarity join where that is less work. `rows` must be those of
/// circles alone, under a built-in measure and with a theta above 0.
[[nodiscard]] std::shared_ptr<const row_source> join_rows(std::shared_ptr<const row_source> rows,
                                                          const workers& pool);

}  // namespace circlet::detail

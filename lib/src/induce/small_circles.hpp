#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "induce/circle_nodes.hpp"
#include "model/circle_lists.hpp"
#include "model/row_source.hpp"

namespace circlet::detail {

/// The rows of `layers` over `nodes`, as if no pair shared a circle that is marked in `is_large`.
/// A row's work includes the length of the node's list in `large`.
[[nodiscard]] std::shared_ptr<const row_source> small_circle_rows(
    const circle_nodes& nodes, std::span<const std::uint8_t> is_large, const circle_lists& large,
    const circle_layers& layers);

}  // namespace circlet::detail

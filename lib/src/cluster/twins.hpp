#pragma once

// The search moves a class of twins as one node, which loses nothing as long as twins are alike in
// the options and gain by being together. These are the steps for when they are not, or do not.

#include <circlet/cluster_options.hpp>

#include "cluster/base_level.hpp"

namespace circlet::detail {

/// Parts twins that differ in `options`, and cuts classes down to the maximum size, except for the
/// bulk of a huge class, which `place_members` deals out.
[[nodiscard]] twin_classes part_by_options(const twin_classes& classes,
                                           const cluster_options& options);

/// Cuts each class whose twins cost each other more than their edge earns into a few pieces, which
/// are then free to go their own ways.
[[nodiscard]] twin_classes part_repelling(const base_level& level, const problem& base);

/// The members' communities. A node whose twins repel, or have no edge, keeps only as many of them
/// as gain by staying, and at least one, so no community is disconnected. The others get
/// `no_index`.
[[nodiscard]] partition place_members(const base_level& level, const problem& base,
                                      const labels& communities, const workers& pool);

}  // namespace circlet::detail

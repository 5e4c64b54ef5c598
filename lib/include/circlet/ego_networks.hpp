#pragma once

#include <circlet/compare.hpp>
#include <circlet/read.hpp>

namespace circlet {

/// The size of the merged ego networks as the paper's Table 1 counts it: with the egos, and a tie
/// from each ego to each of its alters. The files leave both out.
[[nodiscard]] graph_size size_with_egos(const ego_data& data);

}  // namespace circlet

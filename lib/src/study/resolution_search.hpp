#pragma once

#include <circlet/choose_resolution.hpp>

#include "study/cross_validation.hpp"

namespace circlet::detail {

struct searched_resolution {
    /// Without its `result`.
    resolution_choice choice{};
    /// At the resolution that was chosen.
    held_out_gains held_out{};
};

/// Throws `option_error` for options that Newman's estimate does not cover.
void check_resolution_search(const cluster_options& options);

/// Searches on from `start`, which is a run of `folds`. `advance` is told what share of the most
/// steps has been taken; if it stops the search, `stopped` is set in the choice's result.
[[nodiscard]] searched_resolution search_resolution(cross_validation& folds, validated_run start,
                                                    const event_handlers& handlers = {});

/// Gives `choice` its `result`, from all of `given`.
void cluster_at_choice(resolution_choice& choice, const evidence& given,
                       const cluster_options& options, const event_handlers& handlers = {});

}  // namespace circlet::detail

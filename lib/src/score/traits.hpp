#pragma once

#include <span>
#include <string>
#include <vector>

#include <circlet/circle_set.hpp>
#include <circlet/explain.hpp>

#include "score/explained_groups.hpp"

namespace circlet::detail {

/// A trait that a community could be called after.
struct trait_name {
    std::string text;
    /// The share of the community that has the trait.
    double inside;
    /// Its contrast.
    double score;
};

/// What stands for a circle's name if it has none: "file:line", or the line alone.
[[nodiscard]] std::string describe_origin(const circle_origin& origin, bool shows_file = true);

/// Fills in the circles and the words of each community. Returns, by community, the names of its
/// two strongest traits that have one.
std::vector<std::vector<trait_name>> find_traits(const explained_groups& data, disclosure level,
                                                 std::span<explanation> explanations);

}  // namespace circlet::detail

#pragma once

#include <vector>

namespace circlet::detail {

/// How much better communities predict evidence that they were found without than having no
/// communities does, in log-likelihood. It is kept by case, a circle or a member, since the cases
/// tell its noise.
struct held_out_gains {
    std::vector<double> gains{};
    /// How much evidence each case is, in memberships or weight.
    std::vector<double> sizes{};
    /// In how many cases each piece of evidence counts: an edge does at both of its ends.
    double repeats = 1.0;

    void append(const held_out_gains& more);
    /// The lead over `other`, which has the same cases.
    [[nodiscard]] held_out_gains less(const held_out_gains& other) const;

    /// Per unit of evidence.
    [[nodiscard]] double mean() const;
    /// The standard error of `mean`, given the sizes. Infinite for fewer than three cases.
    [[nodiscard]] double error() const;
    /// What a difference must exceed to be clear: two standard errors.
    [[nodiscard]] double margin() const { return 2 * error(); }
};

}  // namespace circlet::detail

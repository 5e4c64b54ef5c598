#pragma once

#include <memory>
#include <optional>

#include "model/circle_lists.hpp"
#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// An induced graph as the sum of two parts, each of a size linear in the memberships. It is exact
/// for the measures that are products, and a first-order form of Jaccard's, fit only to steer by.
struct tally_form {
    /// What the large circles add between whole classes.
    circle_lists large;
    /// What the small circles and any ties add. Only its rows have a meaning, and its `work` counts
    /// the lists too.
    std::shared_ptr<const row_source> small;
};

/// Empty if the rows of `source` are quick to read, or must be exact, or have no such form.
/// `source` must outlast the result.
[[nodiscard]] std::optional<tally_form> tally_form_of(const row_source& source,
                                                      const workers& pool);

}  // namespace circlet::detail

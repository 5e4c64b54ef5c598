#pragma once

#include <optional>

#include <circlet/name_table.hpp>
#include <circlet/network.hpp>

#include "frame/job.hpp"
#include "steps/clustering.hpp"

namespace circlet::app {

/// The columns that were asked for, besides a member's community and those of a consensus.
struct member_columns {
    bool levels = false;
    /// The least share of a member's weight that makes another community worth listing.
    std::optional<double> overlap{};
    /// A label for each member, or null.
    const name_table* labels = nullptr;
};

/// `--levels`, `--overlap` and `--min-share`.
[[nodiscard]] option_group member_column_options();
/// Also has `request` keep the levels, if they are wanted.
[[nodiscard]] member_columns ask_member_columns(const job& work, clustering_request& request);

/// Writes a row for each member, or GraphML with the same as attributes and the edges of `graph`.
void write_members(job& work, const member_columns& wanted, const clustering& found,
                   const network& graph, const name_table& members);

}  // namespace circlet::app

#pragma once

#include <cstddef>
#include <span>

#include <circlet/detail/function_ref.hpp>

#include "model/class_shares.hpp"
#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// A member's weight to one community, and its variance, which is 0 if it is exact.
struct member_link {
    index_type community;
    double weight;
    double variance;
};

using link_visitor =
    function_ref<void(std::size_t part, index_type member, std::span<const member_link>)>;

/// Visits each member's links in linear time, in parts as `sample_rows` does: exactly where sums by
/// circle can give them, and otherwise from a sample. `rows` must be worth estimating.
void visit_member_links(const row_source& rows, const class_shares& shares, const workers& pool,
                        link_visitor visit);

}  // namespace circlet::detail

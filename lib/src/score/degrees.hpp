#pragma once

#include <circlet/detail/buffer.hpp>

#include "model/class_shares.hpp"
#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The edges of any one member of a share.
struct member_degree {
    double total;
    /// At most `total`, and the same to the last bit when no edge leaves the community.
    double inner;
    /// The other members of the community that it has an edge to.
    index_type inner_neighbours;
    /// Whether two of those are twins, or one is its twin: with a second neighbour, a triangle.
    bool meets_twins;
};

/// By index into `shares.all()`.
[[nodiscard]] buffer<member_degree> measure_degrees(const row_source& rows,
                                                    const class_shares& shares,
                                                    const workers& pool);

}  // namespace circlet::detail

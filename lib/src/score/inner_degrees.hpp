#pragma once

#include <span>
#include <vector>

#include <circlet/network.hpp>
#include <circlet/partition.hpp>

#include "model/class_shares.hpp"
#include "score/degrees.hpp"

namespace circlet::detail {

/// By member: the weight of their edges inside their own community.
[[nodiscard]] inline std::vector<double> inner_degrees(const network& graph,
                                                       std::span<const index_type> communities,
                                                       const workers& pool) {
    const twin_classes& classes = graph.rows().classes();
    const class_shares shares(classes, communities);
    const buffer<member_degree> of_shares = measure_degrees(graph.rows(), shares, pool);

    std::vector<double> of_members(classes.member_count());
    std::vector<double> in_community(shares.community_count());
    auto next = of_shares.begin();
    for (index_type twin_class = 0; twin_class < classes.count(); ++twin_class) {
        for (const share& part : shares[twin_class]) in_community[part.community] = next++->inner;
        for (index_type nth = 0; nth < classes.size_of(twin_class); ++nth) {
            const index_type member = classes.member_of(twin_class, nth);
            of_members[member] = in_community[shares.communities()[member]];
        }
    }
    return of_members;
}

}  // namespace circlet::detail

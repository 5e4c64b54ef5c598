#include "score/inner_degrees.hpp"

#include <algorithm>

#include "induce/row_sample.hpp"
#include "model/class_shares.hpp"
#include "score/circle_sums.hpp"
#include "score/degrees.hpp"
#include "score/sampled_ends.hpp"

namespace circlet::detail {
namespace {

std::vector<double> inner_degrees_by_rows(const row_source& rows, const class_shares& shares,
                                          const workers& pool) {
    const twin_classes& classes = rows.classes();
    const buffer<member_degree> of_shares = measure_degrees(rows, shares, pool);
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

}  // namespace

std::vector<double> inner_degrees(const network& graph, std::span<const index_type> communities,
                                  const workers& pool) {
    const row_source& rows = graph.rows();
    const class_shares shares(rows.classes(), communities);
    if (!is_worth_estimating(rows, row_work(rows, shares))) {
        return inner_degrees_by_rows(rows, shares, pool);
    }
    std::vector<double> degrees(graph.member_count());
    if (has_circle_sums(rows)) {
        std::ranges::transform(circle_sums(rows, shares, pool).split_degrees(pool), degrees.begin(),
                               &weight_split::inner);
        return degrees;
    }
    sample_inner_rows(rows, shares.communities(), shares.community_count(),
                      sample_size::for_members, pool,
                      [&](std::size_t, index_type member, const sampled_row& row) {
                          edge_ends_estimate ends;
                          ends.add(row, shares.communities()[member], shares.communities());
                          degrees[member] = ends.inner_weight.value();
                      });
    return degrees;
}

}  // namespace circlet::detail

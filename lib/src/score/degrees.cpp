#include "score/degrees.hpp"

#include "model/each_class.hpp"
#include "score/inner_arcs.hpp"

namespace circlet::detail {

buffer<member_degree> measure_degrees(const row_source& rows, const class_shares& shares,
                                      const workers& pool) {
    const twin_classes& classes = rows.classes();
    buffer<member_degree> degrees(shares.all().size());
    const auto make_reader = [&] { return inner_arc_reader(rows, shares); };
    for_each_class(rows, pool, make_reader, [&](index_type twin_class, inner_arc_reader& reader) {
        const index_type size = classes.size_of(twin_class);
        const double twin = rows.weight_within(twin_class);
        const double loop = 2 * rows.loop_weight(twin_class);
        for (const share& part : shares[twin_class]) {
            const index_type twins = twin > 0 ? part.count - 1 : 0;
            degrees[index_of(part, shares)] = {0.0, loop + twin * twins, twins, twins > 0};
        }

        // Both sums take their terms in one order, so that rounding cannot make up a boundary.
        const class_row row = reader.read(twin_class, [&](const inner_arc& arc) {
            const index_type count = shares.all()[arc.to].count;
            member_degree& degree = degrees[arc.from];
            degree.inner += arc.weight * count;
            degree.inner_neighbours += count;
            if (count > 1) degree.meets_twins = true;
        });
        double total = loop + twin * (size - 1);
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            total += row.weight(arc) * classes.size_of(row.targets[arc]);
        }
        for (const share& part : shares[twin_class]) degrees[index_of(part, shares)].total = total;
    });
    return degrees;
}

}  // namespace circlet::detail

// Community scores (Yang and Leskovec 2012). Twins in one community are alike in every respect, so
// each such share is measured once and counted as often as it has members.

#include <circlet/scores.hpp>

#include <algorithm>
#include <numeric>

#include <circlet/measure.hpp>

#include "score/degrees.hpp"
#include "score/inner_arcs.hpp"
#include "score/mean.hpp"
#include "score/numbering.hpp"
#include "score/triangles.hpp"

namespace circlet {
namespace detail {
namespace {

/// Degrees are sums of rounded weights such as 1/3, and two that are equal on paper must stay so.
bool clearly_above(double degree, double other) noexcept {
    constexpr double rounding = 1e-12;
    return degree - other > rounding * degree;
}

double median_degree(std::span<const share> shares, std::span<const member_degree> degrees,
                     std::size_t member_count) {
    if (member_count == 0) return 0.0;
    buffer<double> all(member_count, 0.0);
    auto next = all.begin();
    for (std::size_t part = 0; part < shares.size(); ++part) {
        next = std::fill_n(next, shares[part].count, degrees[part].total);
    }
    const auto middle = all.begin() + static_cast<std::ptrdiff_t>(member_count / 2);
    std::nth_element(all.begin(), middle, all.end());
    return member_count % 2 == 1 ? *middle
                                 : std::midpoint(*std::max_element(all.begin(), middle), *middle);
}

struct whole_graph {
    double members = 0.0;
    double volume = 0.0;
    double median_degree = 0.0;
};

/// Sums over the members of one community.
class community_sums {
public:
    void add(double count, const member_degree& degree, bool has_loop, bool in_triangle,
             double median) {
        const double outer = degree.total - degree.inner;
        inner_volume_ += count * degree.inner;
        boundary_ += count * outer;
        inner_ends_ += count * (degree.inner_neighbours + (has_loop ? 2.0 : 0.0));
        if (in_triangle) in_triangles_ += count;
        if (clearly_above(outer, degree.inner)) mostly_outside_ += count;
        if (clearly_above(degree.inner, median)) above_median_ += count;
        if (degree.total == 0) return;
        outer_fraction_.add(outer / degree.total, count);
        most_outer_ = std::max(most_outer_.value_or(0.0), outer / degree.total);
    }

    [[nodiscard]] community_score score(std::size_t size, const whole_graph& graph) const {
        const auto members = static_cast<double>(size);
        const std::optional<double> conductance = ratio(boundary_, inner_volume_ + boundary_);
        const std::optional<double> from_outside =
            ratio(boundary_, graph.volume - inner_volume_ + boundary_);
        return {.size = size,
                .conductance = conductance,
                .cut_ratio = ratio(boundary_, members * (graph.members - members)),
                .tpr = ratio(in_triangles_, members),
                .flake_odf = ratio(mostly_outside_, members),
                .avg_odf = outer_fraction_.value(),
                .max_odf = most_outer_,
                .expansion = ratio(boundary_, members),
                .normalized_cut = conductance && from_outside
                                      ? std::optional(*conductance + *from_outside)
                                      : std::nullopt,
                .density = ratio(inner_ends_, members * (members - 1)),
                .fomd = ratio(above_median_, members)};
    }

private:
    double inner_volume_ = 0.0;
    double boundary_ = 0.0;
    double inner_ends_ = 0.0;
    double in_triangles_ = 0.0;
    double mostly_outside_ = 0.0;
    double above_median_ = 0.0;
    mean outer_fraction_;
    std::optional<double> most_outer_;
};

std::vector<community_score> score_each(const row_source& rows,
                                        std::span<const index_type> in_graph,
                                        std::span<const std::size_t> sizes,
                                        std::size_t member_count, const workers& pool) {
    const class_shares shares(rows.classes(), in_graph);
    const buffer<member_degree> degrees = measure_degrees(rows, shares, pool);
    const std::vector<bool> in_triangle = find_triangles(rows, shares, degrees, pool);
    const partition numbers = shares.given_labels(in_graph);

    // The volume is summed as the communities' are, so that it cancels exactly where it should.
    whole_graph graph{.members = static_cast<double>(member_count),
                      .median_degree = median_degree(shares.all(), degrees, member_count)};
    std::vector<community_sums> sums(sizes.size());
    for (index_type twin_class = 0; twin_class < rows.classes().count(); ++twin_class) {
        const bool has_loop = rows.loop_weight(twin_class) > 0;
        for (const share& part : shares[twin_class]) {
            const index_type index = index_of(part, shares);
            graph.volume += part.count * degrees[index].total;
            if (numbers[part.community] == no_index) continue;
            sums[numbers[part.community]].add(part.count, degrees[index], has_loop,
                                              in_triangle[index], graph.median_degree);
        }
    }

    std::vector<community_score> scores;
    scores.reserve(sizes.size());
    for (std::size_t number = 0; number < sizes.size(); ++number) {
        scores.push_back(sums[number].score(sizes[number], graph));
    }
    return scores;
}

community_score average_by_size(std::span<const community_score> scores) {
    community_score average;
    for (const community_score& score : scores) average.size += score.size;
    for (const score_column& column : score_columns) {
        mean of_column;
        for (const community_score& score : scores) {
            const std::optional<double>& value = score.*column.value;
            if (value) of_column.add(*value, static_cast<double>(score.size));
        }
        average.*column.value = of_column.value();
    }
    return average;
}

}  // namespace
}  // namespace detail

partition_scores score_communities(const network& graph, std::span<const index_type> communities,
                                   const score_options& options) {
    const std::size_t member_count = std::max(graph.member_count(), communities.size());
    detail::check_numbering(communities, member_count);
    const std::span<const index_type> in_graph =
        communities.first(std::min(graph.member_count(), communities.size()));
    const measures whole =
        measure(graph, in_graph, options.resolution, options.threads, options.stop);

    partition_scores scores;
    scores.communities =
        detail::score_each(graph.rows(), in_graph, community_sizes(communities), member_count,
                           detail::workers(options.threads, options.stop));
    scores.average = detail::average_by_size(scores.communities);
    scores.modularity = whole.modularity;
    scores.edge_count = whole.edge_count;
    scores.isolated = whole.isolated + (member_count - graph.member_count());
    return scores;
}

}  // namespace circlet

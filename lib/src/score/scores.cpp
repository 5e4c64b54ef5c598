// Community scores (Yang and Leskovec 2012). Twins in one community are alike in every respect, so
// each such share is measured once and counted as often as it has members.

#include <circlet/scores.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include <circlet/measure.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/row_sample.hpp"
#include "score/circle_sums.hpp"
#include "score/degrees.hpp"
#include "score/inner_arcs.hpp"
#include "score/mean.hpp"
#include "score/numbering.hpp"
#include "score/sampled_ends.hpp"
#include "score/triangles.hpp"

namespace circlet {
namespace detail {
namespace {

/// Degrees are sums of rounded weights such as 1/3, and two that are equal on paper must stay so.
bool clearly_above(double degree, double bound) noexcept {
    constexpr double rounding = 1e-12;
    return degree - bound > rounding * degree;
}

/// Of all members. Any beyond those in `degrees` have none.
double median_of(buffer<double> degrees, std::size_t member_count) {
    if (member_count == 0) return 0.0;
    degrees.resize(member_count, 0.0);
    const auto middle = degrees.begin() + static_cast<std::ptrdiff_t>(member_count / 2);
    std::nth_element(degrees.begin(), middle, degrees.end());
    return member_count % 2 == 1
               ? *middle
               : std::midpoint(*std::max_element(degrees.begin(), middle), *middle);
}

/// What the scores of a community's edges are made of. Inner edges count at both ends.
struct cut_sums {
    double inner_volume = 0.0;
    double boundary = 0.0;
    double inner_ends = 0.0;
    /// Of the whole graph.
    double volume = 0.0;

    /// Sets the scores that these sums decide, given `score.size`.
    void fill(community_score& score, std::size_t member_count) const {
        const auto members = static_cast<double>(score.size);
        const std::optional<double> from_outside =
            ratio(boundary, volume - inner_volume + boundary);
        score.conductance = ratio(boundary, inner_volume + boundary);
        score.cut_ratio = ratio(boundary, members * (static_cast<double>(member_count) - members));
        score.expansion = ratio(boundary, members);
        if (score.conductance && from_outside) {
            score.normalized_cut = *score.conductance + *from_outside;
        }
        score.density = ratio(inner_ends, members * (members - 1));
    }
};

/// What the scores that judge each member are made of.
class member_sums {
public:
    void add(double count, double inner, double total, double median) {
        const double outer = total - inner;
        if (clearly_above(outer, inner)) mostly_outside_ += count;
        if (clearly_above(inner, median)) above_median_ += count;
        if (total == 0) return;
        outer_fraction_.add(outer / total, count);
        most_outer_ = std::max(most_outer_.value_or(0.0), outer / total);
    }

    /// Sets the scores that these sums decide, given `score.size`.
    void fill(community_score& score) const {
        score.flake_odf = ratio(mostly_outside_, static_cast<double>(score.size));
        score.avg_odf = outer_fraction_.value();
        score.max_odf = most_outer_;
        score.fomd = ratio(above_median_, static_cast<double>(score.size));
    }

private:
    double mostly_outside_ = 0.0;
    double above_median_ = 0.0;
    mean outer_fraction_;
    std::optional<double> most_outer_;
};

struct scored_partition {
    const row_source& rows;
    class_shares shares;
    /// By community of `shares`: its row in the result, or `no_index`.
    partition numbers;
    /// With those that only the partition has.
    std::size_t member_count;
};

void score_by_rows(const scored_partition& given, std::span<community_score> scores,
                   const workers& pool) {
    const class_shares& shares = given.shares;
    const buffer<member_degree> degrees = measure_degrees(given.rows, shares, pool);
    const std::vector<bool> in_triangle = find_triangles(given.rows, shares, degrees, pool);
    buffer<double> totals;
    for (std::size_t part = 0; part < degrees.size(); ++part) {
        totals.insert(totals.end(), shares.all()[part].count, degrees[part].total);
    }
    const double median = median_of(std::move(totals), given.member_count);

    // The volume is summed as the communities' are, so that it cancels exactly where it should.
    double volume = 0.0;
    std::vector<cut_sums> cuts(scores.size());
    std::vector<member_sums> members(scores.size());
    std::vector<double> in_triangles(scores.size(), 0.0);
    for (index_type twin_class = 0; twin_class < given.rows.classes().count(); ++twin_class) {
        const double loop_ends = given.rows.loop_weight(twin_class) > 0 ? 2.0 : 0.0;
        for (const share& part : shares[twin_class]) {
            const member_degree& degree = degrees[index_of(part, shares)];
            volume += part.count * degree.total;
            const index_type number = given.numbers[part.community];
            if (number == no_index) continue;
            cuts[number].inner_volume += part.count * degree.inner;
            cuts[number].boundary += part.count * (degree.total - degree.inner);
            cuts[number].inner_ends += part.count * (degree.inner_neighbours + loop_ends);
            members[number].add(part.count, degree.inner, degree.total, median);
            if (in_triangle[index_of(part, shares)]) in_triangles[number] += part.count;
        }
    }
    for (std::size_t number = 0; number < scores.size(); ++number) {
        cuts[number].volume = volume;
        cuts[number].fill(scores[number], given.member_count);
        members[number].fill(scores[number]);
        scores[number].tpr = ratio(in_triangles[number], static_cast<double>(scores[number].size));
    }
}

/// Sets the scores that judge each member, and replaces the weights in `ends` by exact ones.
void score_by_circle_sums(const scored_partition& given, std::span<edge_ends_estimate> ends,
                          std::span<community_score> scores, const workers& pool) {
    const buffer<weight_split> degrees =
        circle_sums(given.rows, given.shares, pool).split_degrees(pool);
    buffer<double> totals;
    for (const weight_split& degree : degrees) totals.push_back(degree.inner + degree.outer);
    const double median = median_of(totals, given.member_count);

    for (edge_ends_estimate& each : ends) each.inner_weight = each.outer_weight = {};
    std::vector<member_sums> members(scores.size());
    for (std::size_t member = 0; member < degrees.size(); ++member) {
        const index_type community = given.shares.communities()[member];
        ends[community].inner_weight.add(degrees[member].inner);
        ends[community].outer_weight.add(degrees[member].outer);
        if (given.numbers[community] == no_index) continue;
        members[given.numbers[community]].add(1, degrees[member].inner, totals[member], median);
    }
    for (std::size_t number = 0; number < scores.size(); ++number) {
        members[number].fill(scores[number]);
    }
}

/// The delta method: each sum in turn is moved by its standard error, and the squares of what that
/// does to a score add up to the score's variance. `volume_variance` is the whole graph's.
community_score margins_of(const cut_sums& cut, const edge_ends_estimate& ends,
                           double volume_variance, const community_score& score,
                           std::size_t member_count) {
    const double inner = std::sqrt(ends.inner_weight.variance());
    const double outer = std::sqrt(ends.outer_weight.variance());
    const double elsewhere =
        std::sqrt(std::max(volume_variance - inner * inner - outer * outer, 0.0));
    const std::array<cut_sums, 4> errors{{{.inner_volume = inner, .volume = inner},
                                          {.boundary = outer, .volume = outer},
                                          {.inner_ends = std::sqrt(ends.inner_count.variance())},
                                          {.volume = elsewhere}}};
    std::array<double, score_columns.size()> variances{};
    for (const cut_sums& error : errors) {
        community_score moved = score;
        cut_sums{cut.inner_volume + error.inner_volume, cut.boundary + error.boundary,
                 cut.inner_ends + error.inner_ends, cut.volume + error.volume}
            .fill(moved, member_count);
        for (std::size_t nth = 0; nth < score_columns.size(); ++nth) {
            const std::optional<double>& before = score.*score_columns[nth].value;
            const std::optional<double>& after = moved.*score_columns[nth].value;
            if (before && after) variances[nth] += (*after - *before) * (*after - *before);
        }
    }
    community_score margins{.size = score.size};
    for (std::size_t nth = 0; nth < score_columns.size(); ++nth) {
        margins.*score_columns[nth].value = margin_of(variances[nth]);
    }
    return margins;
}

/// Inner edges are sampled within each community, so a small one loses nothing to a large one.
void score_by_sample(const scored_partition& given, partition_scores& scores, const workers& pool) {
    std::vector<edge_ends_estimate> ends = sample_inner_ends(given.rows, given.shares, pool);
    if (has_circle_sums(given.rows)) {
        score_by_circle_sums(given, ends, scores.communities, pool);
        scores.left_out = {"tpr"};
    } else {
        const std::vector all =
            sample_ends(given.rows, given.shares, sample_size::for_communities, pool);
        for (std::size_t nth = 0; nth < ends.size(); ++nth) {
            ends[nth].outer_weight = ends.size() > 1 ? all[nth].outer_weight : estimate();
        }
        // These compare each member's degrees with a bound, so noise in the degrees biases them.
        scores.left_out = {"tpr", "flake_odf", "avg_odf", "max_odf", "fomd"};
    }
    estimate volume;
    std::vector<edge_ends_estimate> by_number(scores.communities.size());
    for (std::size_t community = 0; community < ends.size(); ++community) {
        volume += ends[community].inner_weight;
        volume += ends[community].outer_weight;
        if (given.numbers[community] != no_index)
            by_number[given.numbers[community]] = ends[community];
    }
    for (std::size_t number = 0; number < by_number.size(); ++number) {
        const edge_ends_estimate& own = by_number[number];
        const cut_sums cut{own.inner_weight.value(), own.outer_weight.value(),
                           own.inner_count.value(), volume.value()};
        cut.fill(scores.communities[number], given.member_count);
        scores.community_margins.push_back(margins_of(
            cut, own, volume.variance(), scores.communities[number], given.member_count));
    }
}

/// The communities' errors are independent, since each comes from its own members' rows.
community_score margins_of_average(const partition_scores& scores) {
    community_score margins{.size = scores.average.size};
    for (const score_column& column : score_columns) {
        double squares = 0.0;
        double members = 0.0;
        for (std::size_t number = 0; number < scores.community_margins.size(); ++number) {
            if (!(scores.communities[number].*column.value)) continue;
            const auto size = static_cast<double>(scores.communities[number].size);
            const double margin = (scores.community_margins[number].*column.value).value_or(0.0);
            squares += size * size * margin * margin;
            members += size;
        }
        if (squares > 0) margins.*column.value = std::sqrt(squares) / members;
    }
    return margins;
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
    const memory_limit limit(options.max_memory);
    const std::size_t member_count = std::max(graph.member_count(), communities.size());
    detail::check_numbering(communities, member_count);
    const std::span<const index_type> in_graph =
        communities.first(std::min(graph.member_count(), communities.size()));
    const measures whole = measure(graph, in_graph, options.resolution, limits_of(options));

    detail::scored_partition given{
        graph.rows(), {graph.rows().classes(), in_graph}, {}, member_count};
    given.numbers = given.shares.given_labels(in_graph);
    const detail::workers pool(options.threads, options.stop);

    partition_scores scores;
    for (const std::size_t size : community_sizes(communities)) {
        scores.communities.push_back({.size = size});
    }
    if (is_worth_estimating(given.rows, row_work(given.rows, given.shares))) {
        detail::score_by_sample(given, scores, pool);
    } else {
        detail::score_by_rows(given, scores.communities, pool);
    }
    scores.average = detail::average_by_size(scores.communities);
    scores.average_margins = detail::margins_of_average(scores);
    scores.margins = whole.margins;
    scores.modularity = whole.modularity;
    scores.edge_count = whole.edge_count;
    scores.isolated = whole.isolated + (member_count - graph.member_count());
    return scores;
}

}  // namespace circlet

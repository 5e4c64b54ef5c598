#include "score/plain_scores.hpp"

#include <algorithm>
#include <numeric>

namespace circlet::test {
namespace {

using vertex_set = std::vector<std::size_t>;

std::optional<double> divide(double numerator, double denominator) {
    if (denominator == 0) return std::nullopt;
    return numerator / denominator;
}

double degree_within(const exact_graph& graph, std::size_t u, const vertex_set& set) {
    std::int64_t degree = 0;
    for (const std::size_t v : set) degree += graph.weights[u][v] * (u == v ? 2 : 1);
    return static_cast<double>(degree);
}

bool in_triangle(const exact_graph& graph, std::size_t u, const vertex_set& set) {
    const auto joined = [&](std::size_t a, std::size_t b) {
        return a != b && graph.weights[a][b] > 0;
    };
    return std::any_of(set.begin(), set.end(), [&](std::size_t v) {
        return std::any_of(set.begin(), set.end(), [&](std::size_t w) {
            return joined(u, v) && joined(v, w) && joined(w, u);
        });
    });
}

double edges_within(const exact_graph& graph, const vertex_set& set) {
    double edges = 0;
    for (const std::size_t u : set) {
        for (const std::size_t v : set) edges += u <= v && graph.weights[u][v] > 0 ? 1 : 0;
    }
    return edges;
}

}  // namespace

community_score plain_scores(const exact_graph& graph, const partition& communities,
                             index_type community) {
    vertex_set all(graph.weights.size());
    std::iota(all.begin(), all.end(), 0);
    vertex_set set;
    std::vector<double> degrees;
    for (const std::size_t u : all) {
        if (u < communities.size() && communities[u] == community) set.push_back(u);
        degrees.push_back(degree_within(graph, u, all));
    }
    std::sort(degrees.begin(), degrees.end());
    const double median = (degrees[(all.size() - 1) / 2] + degrees[all.size() / 2]) / 2;
    const double m = std::accumulate(degrees.begin(), degrees.end(), 0.0) / 2;

    double m_s = 0;
    double c_s = 0;
    double triangles = 0;
    double flakes = 0;
    double above_median = 0;
    std::vector<double> fractions;
    for (const std::size_t u : set) {
        const double degree = degree_within(graph, u, all);
        const double inner = degree_within(graph, u, set);
        m_s += inner / 2;
        c_s += degree - inner;
        triangles += in_triangle(graph, u, set) ? 1 : 0;
        flakes += inner < degree / 2 ? 1 : 0;
        above_median += inner > median ? 1 : 0;
        if (degree > 0) fractions.push_back((degree - inner) / degree);
    }

    const auto n_s = static_cast<double>(set.size());
    community_score score{
        .size = set.size(),
        .conductance = divide(c_s, 2 * m_s + c_s),
        .cut_ratio = divide(c_s * graph.unit, n_s * (static_cast<double>(all.size()) - n_s)),
        .tpr = divide(triangles, n_s),
        .flake_odf = divide(flakes, n_s),
        .avg_odf = divide(std::accumulate(fractions.begin(), fractions.end(), 0.0),
                          static_cast<double>(fractions.size())),
        .expansion = divide(c_s * graph.unit, n_s),
        .density = divide(edges_within(graph, set), n_s * (n_s - 1) / 2),
        .fomd = divide(above_median, n_s)};
    if (!fractions.empty()) score.max_odf = *std::max_element(fractions.begin(), fractions.end());
    const std::optional<double> from_outside = divide(c_s, 2 * (m - m_s) + c_s);
    if (score.conductance && from_outside)
        score.normalized_cut = *score.conductance + *from_outside;
    return score;
}

}  // namespace circlet::test

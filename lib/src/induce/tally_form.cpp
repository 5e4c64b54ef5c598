// Decides whether a search needs tallies, and which circles they take over from the rows.

#include "induce/tally_form.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "induce/circle_nodes.hpp"
#include "induce/large_circles.hpp"
#include "induce/small_circles.hpp"

namespace circlet::detail {
namespace {

/// Rows may cost this many pairs for each membership, and still be linear.
constexpr double pairs_per_membership = 128;
/// What they may cost besides, once there are tallies.
constexpr double spare_pairs = 2e7;
/// A circle this small costs less in rows than in tallies.
constexpr index_type tiny_circle = 8;
/// In a mean over a circle's nodes. See `add_outweighed`.
constexpr std::size_t many_large_circles = 3;

std::vector<index_type> nodes_in_circles(const circle_nodes& nodes) {
    const circle_index& index = nodes.graph().index();
    std::vector<index_type> counts(index.circle_count(), 0);
    if (nodes.count() == index.classes().count()) {
        for (index_type circle = 0; circle < counts.size(); ++circle)
            counts[circle] = static_cast<index_type>(index.classes_in(circle).size());
        return counts;
    }
    for (std::size_t node = 0; node < nodes.count(); ++node) {
        for (const index_type circle : nodes.circles_of(node)) ++counts[circle];
    }
    return counts;
}

/// The least size of the circles that must go, for the pairs of the rest to be within `budget`.
/// `no_index` if none must.
index_type least_large_size(std::vector<index_type> sizes, double budget) {
    std::erase_if(sizes, [&](index_type size) {
        const bool tiny = size <= tiny_circle;
        budget -= tiny ? size * size : 0;
        return tiny;
    });
    std::ranges::sort(sizes);
    for (const index_type size : sizes) {
        budget -= static_cast<double>(size) * size;
        if (budget < 0) return size;
    }
    return no_index;
}

/// Rows are what finds small communities. Where a circle's members are each in several large
/// circles, those decide their communities, and the circle is quicker as a tally too.
void add_outweighed(const circle_nodes& nodes, const std::vector<index_type>& sizes,
                    std::vector<std::uint8_t>& is_large) {
    std::vector<std::uint64_t> large_met(sizes.size(), 0);
    for (std::size_t node = 0; node < nodes.count(); ++node) {
        const std::span<const index_type> circles = nodes.circles_of(node);
        std::size_t count = 0;
        for (const index_type circle : circles) count += is_large[circle];
        count = std::min(count, 2 * many_large_circles);
        for (const index_type circle : circles) large_met[circle] += count;
    }
    for (std::size_t circle = 0; circle < sizes.size(); ++circle) {
        if (sizes[circle] > tiny_circle && large_met[circle] >= many_large_circles * sizes[circle])
            is_large[circle] = 1;
    }
}

}  // namespace

std::optional<tally_form> tally_form_of(const row_source& source, const workers& pool) {
    const circle_layers layers = source.layers();
    if (layers.circles == nullptr || layers.scale == 0 ||
        !layers.circles->has_tallies(layers.theta))
        return std::nullopt;

    const circle_nodes nodes(*layers.circles, source.classes());
    const std::vector<index_type> sizes = nodes_in_circles(nodes);
    double pairs = 0.0;
    double linear = 0.0;
    for (const double size : sizes) {
        pairs += size * size;
        linear += size * pairs_per_membership;
    }
    const double limit = layers.circles->pair_limit();
    if (pairs <= std::min(static_cast<double>(quick_work) + linear, limit)) return std::nullopt;

    const index_type least = least_large_size(sizes, std::min(spare_pairs + linear / 2, limit));
    if (least == no_index) return std::nullopt;
    std::vector<std::uint8_t> is_large(sizes.size());
    std::ranges::transform(sizes, is_large.begin(), [&](index_type size) { return size >= least; });
    add_outweighed(nodes, sizes, is_large);

    circle_lists large = list_large_circles(nodes, is_large, pool);
    large.unit *= layers.scale;
    auto small = small_circle_rows(nodes, is_large, large, layers);
    return tally_form{std::move(large), std::move(small)};
}

}  // namespace circlet::detail

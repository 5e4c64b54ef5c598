#include "report/weight_range.hpp"

#include <cmath>
#include <cstddef>

#include "report/scale.hpp"

namespace circlet::detail {

weight_range find_weight_range(const network& graph, const run_limits& limits) {
    const std::vector<weight_bin> fine =
        weight_histogram(graph, with_limits(histogram_options{.bins = 20'000}, limits));
    std::uint64_t total = 0;
    for (const weight_bin& bin : fine) total += bin.edges;
    auto last = fine.end() - 1;
    for (std::uint64_t beyond = last->edges; total > 0 && beyond <= total / 100;) {
        beyond += (--last)->edges;
    }
    const double top = round_step(last->to);

    constexpr std::size_t bar_count = 20;
    weight_range range;
    while (range.bins.size() < bar_count) {
        const auto bar = static_cast<double>(range.bins.size());
        range.bins.push_back({top * bar / bar_count, top * (bar + 1) / bar_count, 0});
        if (range.bins.size() % 2 == 1) range.thetas.push_back(range.bins.back().from);
    }
    // By its lower end, so that a whole-number weight counts in the bar that it closes.
    for (const weight_bin& bin : fine) {
        const auto bar = static_cast<std::size_t>(bin.from / top * bar_count + 1e-9);
        (bar < bar_count ? range.bins[bar].edges : range.heavier_edges) += bin.edges;
        if (bar >= bar_count || !bin.margin) continue;
        range.bins[bar].margin = std::hypot(range.bins[bar].margin.value_or(0.0), *bin.margin);
    }
    return range;
}

}  // namespace circlet::detail

#include <circlet/mix_networks.hpp>

#include <fmt/core.h>

#include <circlet/error.hpp>
#include <circlet/measure.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/mixed_source.hpp"

namespace circlet {

network mix_networks(const network& circles, const network& ties, const mix_options& options) {
    const memory_limit limit(options.max_memory);
    if (!(options.share >= 0 && options.share <= 1)) {
        throw option_error(
            fmt::format("the circles' share is {}; it must be from 0 to 1", options.share));
    }
    const auto total_weight = [&](const network& graph) {
        return measure(graph, partition(graph.member_count(), 0), 1.0, limits_of(options))
            .total_weight;
    };
    const double of_circles = total_weight(circles);
    const double of_ties = total_weight(ties);
    const double total = of_ties > 0 ? of_ties : of_circles;
    return network(detail::mix_rows(
        {circles.shared_rows(), of_circles > 0 ? options.share * total / of_circles : 0.0},
        {ties.shared_rows(), 1 - options.share}));
}

}  // namespace circlet

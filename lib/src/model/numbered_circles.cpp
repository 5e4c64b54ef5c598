#include <circlet/detail/numbered_circles.hpp>

#include <fmt/format.h>

#include <string>
#include <utility>

#include <circlet/memory_limit.hpp>

#include "model/circle_collector.hpp"

namespace circlet::detail {
namespace {

/// Of one width, so that the order of their bytes is that of the numbers.
name_table padded_numbers(std::size_t count) {
    const std::size_t width = std::to_string(count).size();
    name_table numbers;
    while (numbers.size() < count) numbers.push_back(fmt::format("{:0{}}", numbers.size(), width));
    return numbers;
}

}  // namespace

circle_set numbered_circles(std::size_t member_count, std::size_t circle_count,
                            std::span<const edge_ends> memberships,
                            std::span<const double> strengths, const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    circle_collector circles;
    circles.members().add_all(padded_numbers(member_count));
    for (const index_type name : circles.names().add_all(padded_numbers(circle_count))) {
        circles.add_circle(no_index, name);
    }
    for (std::size_t nth = 0; nth < memberships.size(); ++nth) {
        const auto [member, circle] = memberships[nth];
        strengths.empty() ? circles.add_membership(circle, member)
                          : circles.add_membership(circle, member, strengths[nth]);
    }
    return std::move(circles).finish(workers(limits));
}

}  // namespace circlet::detail

#include <circlet/detail/graph_errors.hpp>

#include <fmt/core.h>

#include <numeric>

#include <circlet/error.hpp>

#include "support/memory.hpp"

namespace circlet::detail {

void throw_bad_weight(std::size_t source, std::size_t target, double weight) {
    throw input_error(
        fmt::format("the edge {}-{} has weight {}; weights must be finite, and zero or more",
                    source, target, weight));
}

void throw_edge_within_mode(std::size_t source, std::size_t target, bool members) {
    throw input_error(
        fmt::format("the edge {}-{} joins two {}; each edge must join a member and a circle",
                    source, target, members ? "members" : "circles"));
}

void require_index_below(std::size_t index, std::size_t bound) {
    if (index < bound) return;
    throw input_error(fmt::format(
        "a vertex has index {}, but the graph has {} vertices; the index map must number them "
        "from 0",
        static_cast<std::ptrdiff_t>(index), bound));
}

void require_label_fits(std::uint64_t label, std::uint64_t limit) {
    if (label <= limit) return;
    throw option_error(
        fmt::format("community {} does not fit the label type, which ends at {}; use a wider type",
                    label, limit));
}

void require_name_for_each(std::size_t members, std::size_t names) {
    if (members == names) return;
    throw option_error(fmt::format("there are {} names for {} members", names, members));
}

void require_room_for_graph(std::span<const std::uint32_t> degrees) {
    // An edge is a list node and an entry at each end, with some room for the caller's properties.
    constexpr double bytes_per_edge = 96;
    constexpr double bytes_per_vertex = 96;
    constexpr double gigabyte = 1e9;
    const std::uint64_t edges =
        std::accumulate(degrees.begin(), degrees.end(), std::uint64_t{0}) / 2;
    const double needed = bytes_per_edge * static_cast<double>(edges) +
                          bytes_per_vertex * static_cast<double>(degrees.size());
    const auto spare = static_cast<double>(spare_memory(0));
    if (needed <= spare) return;
    throw limit_error(fmt::format(
        "an adjacency_list of {} edges needs about {:.1f} GB, and {:.1f} GB can be spared; "
        "detect_communities and stream_edges work without building the graph, and "
        "read_compact_graph loads one in a quarter of the memory",
        edges, needed / gigabyte, spare / gigabyte));
}

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

/// \file
/// What the templates throw. It is compiled once, so that no template carries code for messages.

namespace circlet::detail {

[[noreturn]] void throw_bad_weight(std::size_t source, std::size_t target, double weight);
[[noreturn]] void throw_edge_within_mode(std::size_t source, std::size_t target, bool members);

inline double checked_weight(std::size_t source, std::size_t target, double weight) {
    if (weight >= 0 && weight <= std::numeric_limits<double>::max()) return weight;
    throw_bad_weight(source, target, weight);
}

/// Throws `input_error` unless `index` is below `bound`, the graph's `num_vertices`.
void require_index_below(std::size_t index, std::size_t bound);

/// Throws `option_error` if `label` is above `limit`, the largest value of the caller's type.
void require_label_fits(std::uint64_t label, std::uint64_t limit);

/// Throws `option_error` unless the two are equal.
void require_name_for_each(std::size_t members, std::size_t names);

/// Throws `limit_error` if an `adjacency_list` with these degrees would not fit in memory.
void require_room_for_graph(std::span<const std::uint32_t> degrees);

}  // namespace circlet::detail

#pragma once

// A random sample of every member's row, in time linear in the memberships. Every estimate that the
// library makes is a sum over it (Horvitz and Thompson 1952).

#include <cstddef>
#include <cstdint>
#include <span>

#include <circlet/detail/function_ref.hpp>

#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The edges of one member. The targets here are members, not classes.
struct sampled_row {
    /// Edges that every sample has: the member's ties, or all of a short row.
    class_row sure{};
    /// A random part of the others, with their true weights.
    class_row drawn{};
    /// How many edges each drawn one stands for: 1 over its chance of being drawn.
    double stands_for = 1.0;
    double loop = 0.0;

    /// Known for certain, since only a long row is sampled.
    [[nodiscard]] bool is_isolated() const noexcept {
        return stands_for == 1 && sure.size() + drawn.size() == 0 && loop == 0;
    }
};

enum class sample_size {
    for_totals,       ///< enough for sums over all members
    for_communities,  ///< enough for sums over each community
    for_members,      ///< enough for each member's own figures
};

/// The members are visited in this many parts. One part is visited by one thread, in an order that
/// depends only on the data, so sums by part do not depend on the threads.
inline constexpr std::size_t sample_parts = 16;

using row_visitor = function_ref<void(std::size_t part, index_type member, const sampled_row&)>;

/// Whether a pass of this much `work`, in arcs, should give way to sums by circle or a sample.
[[nodiscard]] bool is_worth_estimating(const row_source& rows, std::uint64_t work) noexcept;

/// Visits each member once. `rows` must be worth estimating at some amount of work.
void sample_rows(const row_source& rows, sample_size size, const workers& pool, row_visitor visit);

/// The same, but edges are drawn only inside `communities`, which are numbered below `count`. A
/// small community has all of its inner edges drawn. Sure edges may still leave it.
void sample_inner_rows(const row_source& rows, std::span<const index_type> communities,
                       std::size_t count, sample_size size, const workers& pool, row_visitor visit);

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include <circlet/network.hpp>
#include <circlet/partition.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// A community other than a member's own, and the share of the member's weight that it holds.
struct affiliation {
    index_type member = 0;
    index_type community = 0;
    double share = 0.0;
    /// The 95% margin of error of `share`, if it is estimated.
    std::optional<double> margin{};

    friend bool operator==(const affiliation&, const affiliation&) = default;
};

struct overlap_options {
    /// The least share of a member's weight that counts, above 0 and at most 1.
    double min_share = 0.2;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// The other communities that hold a real share of each member's weight: at least `min_share`, and
/// more than their share of the whole graph's. Sorted by member, then by falling share. Where
/// `measure` would estimate, a share may come from a sample, so one near the bound may fall either
/// side.
[[nodiscard]] std::vector<affiliation> find_overlap(const network& graph,
                                                    std::span<const index_type> communities,
                                                    const overlap_options& options = {});

/// The total weight between two communities, `first` below `second`.
struct community_link {
    index_type first = 0;
    index_type second = 0;
    double weight = 0.0;
    /// The 95% margin of error of `weight`, if it is estimated.
    std::optional<double> margin{};
};

/// The links among the communities numbered below `count`, in order of their numbers. Where they
/// are estimated, one that is too light to show in a sample is missing.
[[nodiscard]] std::vector<community_link> link_communities(const network& graph,
                                                           std::span<const index_type> communities,
                                                           std::size_t count,
                                                           const run_limits& limits = {});

}  // namespace circlet

#pragma once

#include <cstddef>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include <circlet/evidence.hpp>
#include <circlet/network.hpp>
#include <circlet/partition.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// A circle, a cascade or a label word that sets a community apart.
struct trait {
    /// A word, or a name: `owner/name` where there is an owner, `#12` for the twelfth circle of the
    /// set if it has no name.
    std::string label{};
    /// The share of the community's members who have it.
    double inside = 0.0;
    /// The share of all other members who have it.
    double outside = 0.0;
};

/// Traits come strongest first, ranked by contrast with the rest, not by frequency.
struct explanation {
    index_type community = 0;
    std::size_t size = 0;
    /// Circles, or cascades.
    std::vector<trait> circles{};
    /// Words of the circles' names. Names such as `circle0` or `4711` give none.
    std::vector<trait> words{};
    /// The members with the most weight inside the community, by index.
    std::vector<index_type> central{};
};

struct explain_options {
    /// The most circles, words and members to list for each community.
    std::size_t count = 5;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// An explanation for each community, in order of number. `graph` is what was clustered, and may
/// have more members than the groups of `given`.
[[nodiscard]] std::vector<explanation> explain_communities(const evidence& given,
                                                           const network& graph,
                                                           std::span<const index_type> communities,
                                                           const explain_options& options = {});

}  // namespace circlet

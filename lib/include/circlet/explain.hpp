#pragma once

#include <cstddef>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include <circlet/evidence.hpp>
#include <circlet/network.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// A circle, a cascade or a word of their names that sets a community apart.
struct trait {
    /// A word, or a name: `owner/name` where there is an owner. A circle with no name is
    /// `file:line`, or `#12` if it was the twelfth to be added. Empty where it is withheld.
    std::string label{};
    /// The share of the community's members who have it.
    double inside = 0.0;
    /// The share of all other members who have it.
    double outside = 0.0;
    /// Its mean strength among the first, over that among the second; 1 where either is unknown.
    double strength_ratio = 1.0;
};

/// A member who reaches into another community.
struct bridge {
    index_type member = 0;
    index_type community = 0;

    friend bool operator==(const bridge&, const bridge&) = default;
};

/// Another community, and how far the members of either reach into the other.
struct neighbour {
    index_type community = 0;
    double reach = 0.0;
};

/// Each list comes strongest first.
///
/// A member's *reach* into a community is a sum over their circles: the share of the circle that is
/// in that community, less the share of everyone that is. It counts from 0.05, for the three
/// communities where it is highest. Strengths multiply it. Where ties carry most of the weight, a
/// member's reach and centrality are instead the weight of their ties.
struct explanation {
    index_type community = 0;
    std::size_t size = 0;
    /// Short, and unlike that of any other community.
    std::string name{};
    /// Circles, or cascades, ranked by contrast with the rest, not by frequency.
    std::vector<trait> circles{};
    /// Words that tell more than any one of `circles`. Names such as `circle0` or `4711` give none.
    std::vector<trait> words{};
    /// The core: those in the most circles with others of the community, by index. Of equals, those
    /// who meet more of it come first. Members who stay level are listed all or not at all, unless
    /// they lead.
    std::vector<index_type> central{};
    /// For each of `central`: the number of those circles, or the sum of its strengths in them.
    std::vector<double> centrality{};
    /// How many more members are level with the first of `central`, and were cut off.
    std::size_t more_central = 0;
    std::vector<bridge> bridges{};
    std::vector<neighbour> neighbours{};
};

/// What names and labels may reveal.
enum class disclosure {
    everything,
    /// No owner, and no name that holds an owner's id. An owned circle's name, or a word of it, is
    /// shown for a community only if no one owner has over 3/4 of its memberships there; the
    /// circles of that name then count as one. An owner's own circles do not make them central.
    no_owners,
    /// Nor any member's id, nor any file's name.
    no_ids,
};

struct explain_options {
    /// The longest that each list may be.
    std::size_t count = 5;
    circlet::disclosure disclosure = disclosure::everything;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// An explanation for each community, in order of number. `communities` places each member of the
/// evidence, and may go on to others. Time and memory are linear in the memberships and ties.
[[nodiscard]] std::vector<explanation> explain_communities(const evidence& given,
                                                           std::span<const index_type> communities,
                                                           const explain_options& options = {});

/// The same for a partition of `graph`, which may have more members, as with `mix_networks`.
[[nodiscard]] std::vector<explanation> explain_communities(const evidence& given,
                                                           const network& graph,
                                                           std::span<const index_type> communities,
                                                           const explain_options& options = {});

}  // namespace circlet

#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <vector>

#include <circlet/partition.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

enum class algorithm { louvain, leiden };

enum class effort {
    fast,  ///< one run
    best,  ///< recombine populations of Leiden runs, until a generation gains too little
};

/// What is maximised, for communities of inner weight W and total vertex weight N.
enum class objective {
    modularity,      ///< the sum of W - resolution N^2 / (2 total N); a vertex weighs its degree
    constant_potts,  ///< the sum of W - resolution N^2 / 2; a vertex weighs 1
    bipartite,       ///< Barber's modularity of members and circles; see two_mode.hpp
};

/// Vectors are by member index, and are either empty or hold one value for each member.
struct cluster_options {
    /// Higher gives smaller communities.
    double resolution = 1.0;
    std::uint64_t seed = 0;
    /// 0: one for each core. The result does not depend on it.
    unsigned threads = 0;
    circlet::algorithm algorithm = algorithm::louvain;
    circlet::effort effort = effort::fast;
    circlet::objective objective = objective::modularity;
    /// Replaces the objective's own vertex weights.
    std::vector<double> vertex_weights{};
    /// Where members start; one at `no_index` starts alone. A community of the result keeps the
    /// number of the start community that it overlaps most, and new numbers follow the old.
    partition initial{};
    /// Members that stay in their `initial` community.
    std::vector<bool> fixed{};
    /// Best effort: it yields to fixed members, `max_size` and connectedness.
    std::size_t min_size = 1;
    /// 0: no limit. It yields only to fixed members.
    std::size_t max_size = 0;
    /// Exactly this many communities of at least `min_size` or, if that is 1, of a tenth of their
    /// mean size and a few members. Smaller components are left whole, and numbered after them. It
    /// takes several runs and gives one level; an `option_error` says what can be had instead.
    /// 0: any number.
    std::size_t communities = 0;
    /// Bytes for the whole process. Rows that do not fit are computed again each time they are
    /// read, with the same result. 0: a safe share of what the process may use.
    std::size_t max_memory = 0;
    /// Whether the result holds every level of the hierarchy, or only the last.
    bool keep_levels = true;
    /// A request to stop makes the call throw `cancelled`.
    std::stop_token stop{};
};

}  // namespace circlet

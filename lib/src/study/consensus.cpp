// Members whom every run puts together form a core. Largest first, each core joins the earlier one
// that most runs put it with, as in the pivot method of Ailon, Charikar and Newman (2008). The
// engine starts from that partition, so local moving places the members with no majority.

#include <circlet/consensus.hpp>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "cluster/constraints.hpp"
#include "cluster/initial_numbers.hpp"
#include "study/run_pool.hpp"
#include "support/accumulator.hpp"
#include "support/grouping.hpp"
#include "support/memory.hpp"
#include "support/stopwatch.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace {

/// A pivot is a core that joined no other; where the runs agree on little, every core is one. A
/// core may join only the largest few pivots of each of its communities, which keeps the work
/// linear.
constexpr std::size_t most_pivots = 8;

/// The partition of each run, numbered from 0 with no gaps.
using run_list = std::vector<partition>;

partition cores_of(const run_list& runs, const detail::workers& pool) {
    partition cores = runs.front();
    for (const partition& run : runs) {
        pool.throw_if_cancelled();
        detail::split_by(cores, run);
    }
    return number_by_size(cores);
}

/// The pivots in each community of one run, oldest first. Most communities may have just one, so
/// the lists are links in two arrays.
class pivot_lists {
public:
    static constexpr std::size_t bytes_per_core = 2 * sizeof(index_type);

    explicit pivot_lists(std::size_t core_count)
        : first_(core_count, no_index), next_(core_count, no_index) {}

    void vote(index_type community, detail::accumulator<std::size_t>& votes) const {
        for (index_type pivot = first_[community]; pivot != no_index; pivot = next_[pivot]) {
            votes.add(pivot, 1);
        }
    }

    void add_if_room(index_type community, index_type core) {
        std::size_t held = 0;
        index_type* link = &first_[community];
        for (; *link != no_index; link = &next_[*link]) ++held;
        if (held < most_pivots) *link = core;
    }

private:
    /// By community. Cores never span two communities, so there are at least as many cores.
    std::vector<index_type> first_;
    std::vector<index_type> next_;
};

partition majority_groups(const run_list& runs, std::size_t max_memory,
                          const detail::workers& pool) {
    partition cores = cores_of(runs, pool);
    const detail::grouping members(cores, community_sizes(cores).size());
    detail::require_spare_memory(
        "the consensus", runs.size() * members.size() * pivot_lists::bytes_per_core, max_memory);
    std::vector<pivot_lists> pivots(runs.size(), pivot_lists(members.size()));

    std::vector<index_type> joined(members.size());
    detail::accumulator<std::size_t> votes(members.size());
    for (index_type core = 0; core < members.size(); ++core) {
        pool.throw_if_cancelled();
        const index_type member = members[core].front();
        for (std::size_t run = 0; run < runs.size(); ++run)
            pivots[run].vote(runs[run][member], votes);
        joined[core] = core;
        std::size_t to_beat = runs.size() / 2;
        votes.drain([&](index_type pivot, std::size_t count) {
            if (count <= to_beat) return;
            to_beat = count;
            joined[core] = pivot;
        });
        for (std::size_t run = 0; joined[core] == core && run < runs.size(); ++run) {
            pivots[run].add_if_room(runs[run][member], core);
        }
    }
    for (index_type& core : cores) core = joined[core];
    return cores;
}

/// A last run from `start`, which gives the result every guarantee of `find_communities`. Its
/// communities are numbered by `options.initial` if there is one, and otherwise by size.
cluster_result finish_from(partition start, const network& graph, const cluster_options& options,
                           event_handlers handlers) {
    handlers.advance = nullptr;
    cluster_options resumed = options;
    resumed.initial = std::move(start);
    resumed.effort = effort::fast;
    cluster_result result = find_communities(graph, resumed, handlers);
    result.levels.back() = number_by_size(result.communities());
    detail::keep_initial_numbers(result.levels.back(), options);
    return result;
}

/// Firmness is the item consensus of Monti et al. (2003); stability is Hennig's (2007).
void rate(consensus_result& found, const run_list& runs, const detail::workers& pool) {
    const partition communities = number_by_size(found.result.communities());
    const detail::grouping groups(communities, community_sizes(communities).size());
    found.firmness.assign(communities.size(), 0.0);
    found.stability.assign(communities.size(), 0.0);
    for (const partition& run : runs) {
        pool.throw_if_cancelled();
        const std::vector<std::size_t> sizes = community_sizes(run);
        detail::accumulator<double> shared(sizes.size());
        for (std::size_t community = 0; community < groups.size(); ++community) {
            const auto size = static_cast<double>(groups[community].size());
            for (const index_type member : groups[community]) shared.add(run[member], 1);
            for (const index_type member : groups[community]) {
                const double alone = sizes[run[member]] == 1 ? 1 : 0;
                found.firmness[member] += size > 1 ? (shared[run[member]] - 1) / (size - 1) : alone;
            }
            double closest = 0.0;
            shared.drain([&](index_type other, double both) {
                closest =
                    std::max(closest, both / (size + static_cast<double>(sizes[other]) - both));
            });
            for (const index_type member : groups[community]) found.stability[member] += closest;
        }
    }
    for (double& sum : found.firmness) sum /= static_cast<double>(runs.size());
    for (double& sum : found.stability) sum /= static_cast<double>(runs.size());
}

}  // namespace

consensus_result find_consensus(const network& graph, const cluster_options& options,
                                std::size_t runs, const event_handlers& handlers) {
    const memory_limit limit(options.max_memory);
    if (runs < 2) throw option_error("a consensus needs at least 2 runs");
    if (options.communities != 0) {
        throw option_error("a consensus cannot be held to a number of " +
                           message(setting{"communities"}));
    }
    detail::stopwatch watch;
    const detail::workers pool(options.threads, options.stop);
    bool stopped = false;
    const auto go_on = [&](std::size_t done) {
        // The last search counts as one more run.
        stopped = handlers.advance({done / (runs + 1.0)}) == control::stop;
        return !stopped;
    };
    const run_list found =
        handlers.advance ? detail::run_pool(graph, options).run_series_while(options, runs, go_on)
                         : detail::run_pool(graph, options).run_series(options, runs);
    partition start = majority_groups(found, options.max_memory, pool);
    const double seconds = watch.lap();

    consensus_result consensus{finish_from(std::move(start), graph, options, handlers), {}, {}};
    consensus.result.stopped |= stopped;
    consensus.result.seconds.cluster += seconds;
    rate(consensus, found, pool);
    if (handlers.advance && !consensus.result.stopped) handlers.advance({1.0});
    return consensus;
}

}  // namespace circlet

// A given number of communities. The resolution is searched for the lowest at which there are at
// least that many, with the small ones merged into their neighbours. The count can jump past the
// one that is wanted, so any surplus is merged away, and a last run lets members move again.
// Where most of a graph is in communities far smaller than are wanted, those are merged instead.

#include "study/community_count.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <circlet/compact_graph.hpp>
#include <circlet/detail/wording.hpp>
#include <circlet/error.hpp>
#include <circlet/overlap.hpp>

#include "cluster/constraints.hpp"
#include "score/inner_degrees.hpp"
#include "study/greedy_merger.hpp"
#include "support/compose.hpp"

namespace circlet::detail {
namespace {

/// The search ends after this many runs if one of them has enough communities,
constexpr int usual_count_runs = 6;
/// and after this many if none has.
constexpr int most_count_runs = 12;
/// Up to this least size, merging the undersized communities seldom snowballs.
constexpr std::size_t small_least_size = 50;

void check_countable(const cluster_options& options) {
    const auto refuse = [](bool given, const message& other) {
        if (!given) return;
        throw option_error(compose("{} cannot be combined with {}", setting{"communities"}, other));
    };
    refuse(options.objective == objective::constant_potts, setting{"objective", "cpm"});
    refuse(!options.vertex_weights.empty(), setting{"vertex_weights"});
    refuse(!options.fixed.empty(), setting{"fixed"});
    refuse(!options.initial.empty(), setting{"initial"});
    refuse(options.max_size != 0, setting{"max_size"});
    if (options.resolution > 0) return;
    throw option_error(compose("with {}, the resolution must be above 0", setting{"communities"}));
}

/// What one run found.
struct counted_run {
    double resolution = 0.0;
    /// Those that are large enough come first. Each of the others is a whole component.
    partition communities{};
    std::vector<std::size_t> sizes{};
    /// How many are large enough.
    std::size_t count = 0;
};

class count_search {
public:
    count_search(const network& graph, const cluster_options& options, event_handlers handlers)
        : graph_(graph),
          options_(options),
          handlers_(std::move(handlers)),
          engine_(graph),
          degrees_(inner_degrees(graph, partition(graph.member_count(), 0),
                                 workers(limits_of(options)))) {
        // Only the last of many runs could be the whole work.
        handlers_.advance = nullptr;
        for (std::size_t vertex = 0; vertex < degrees_.size(); ++vertex)
            linked_ += degrees_[vertex] > 0 && is_member(vertex) ? 1 : 0;
    }

    clustering run() {
        if (wanted() > linked_ / least_size(wanted())) refuse_for_lack_of_members();
        counted_run found = merge_if_fine();
        if (!outcome_.stopped && found.count != wanted()) found = search_resolutions();
        if (!outcome_.stopped && found.count > wanted())
            found = merge_surplus(found, links_of(found, found.count), found.count - wanted());
        outcome_.levels = {number_by_size(found.communities)};
        return std::move(outcome_);
    }

private:
    [[nodiscard]] std::size_t wanted() const noexcept { return options_.communities; }

    /// The circles of a two-mode graph add nothing to a size.
    [[nodiscard]] bool is_member(std::size_t vertex) const noexcept {
        const std::span<const double> imbalances = graph_.rows().imbalances();
        return options_.objective != objective::bipartite || imbalances.empty() ||
               imbalances[vertex] >= 0;
    }

    /// Below this a group is no community, when there are to be `count`.
    [[nodiscard]] std::size_t least_size(std::size_t count) const noexcept {
        if (options_.min_size > 1) return options_.min_size;
        const std::size_t mean = linked_ / count;
        return std::max(mean / 10, std::clamp<std::size_t>(mean / 3, 2, 5));
    }

    [[nodiscard]] counted_run count_communities(double resolution, const partition& labels) const {
        counted_run found{resolution, number_by_size(labels)};
        std::vector<std::size_t> sizes(community_sizes(found.communities).size(), 0);
        for (std::size_t vertex = 0; vertex < labels.size(); ++vertex)
            sizes[found.communities[vertex]] += is_member(vertex) ? 1 : 0;

        partition numbers(sizes.size());
        for (const bool large : {true, false}) {
            for (std::size_t community = 0; community < sizes.size(); ++community) {
                if ((sizes[community] >= least_size(wanted())) != large) continue;
                numbers[community] = static_cast<index_type>(found.sizes.size());
                found.sizes.push_back(sizes[community]);
                found.count += large ? 1 : 0;
            }
        }
        for (index_type& community : found.communities) community = numbers[community];
        return found;
    }

    counted_run run_at(double resolution, std::size_t min_size, partition start = {}) {
        cluster_options options = options_;
        options.resolution = resolution;
        options.min_size = min_size;
        options.keep_levels = false;
        if (!start.empty()) {
            // Leiden would part again what has just been merged.
            options.algorithm = algorithm::louvain;
            options.effort = effort::fast;
            options.initial = std::move(start);
        }
        const clustering found = engine_.run(options, handlers_);
        outcome_.induce_seconds += found.induce_seconds;
        outcome_.stopped = found.stopped;
        return count_communities(resolution, found.levels.back());
    }

    /// The run of the lowest resolution that has enough communities.
    counted_run search_resolutions() {
        std::optional<counted_run> enough;
        double too_low = 0.0;
        std::size_t most_found = 0;
        double resolution = options_.resolution;
        for (int runs = 1;; ++runs) {
            counted_run found = run_at(resolution, least_size(wanted()));
            if (found.count == wanted() || outcome_.stopped) return found;
            // The count grows about as fast as the resolution does.
            const double ratio =
                static_cast<double>(wanted()) / std::max(1.0, static_cast<double>(found.count));
            most_found = std::max(most_found, found.count);
            if (found.count > wanted()) {
                enough = std::move(found);
                resolution *= std::clamp(ratio, 0.25, 0.8);
            } else {
                too_low = resolution;
                resolution *= std::clamp(ratio, runs < usual_count_runs ? 1.25 : 2.0, 4.0);
            }
            if (enough && runs >= usual_count_runs) return std::move(*enough);
            if (enough && too_low > 0) resolution = std::sqrt(too_low * enough->resolution);
            if (runs == most_count_runs) refuse_as_too_many(most_found);
        }
    }

    /// When many small communities each join their closest neighbour, one soon swallows the rest,
    /// at any resolution. Merging by modularity keeps the sizes even. Finds none if most members
    /// are in large communities already.
    counted_run merge_if_fine() {
        if (least_size(wanted()) <= small_least_size) return {};
        counted_run fine = run_at(options_.resolution, 1);
        if (outcome_.stopped) return fine;
        if (2 * std::reduce(fine.sizes.data(), fine.sizes.data() + fine.count) > linked_) return {};

        const std::size_t all = fine.sizes.size();
        const std::vector<community_link> links = links_of(fine, all);
        const counted_run components =
            count_communities(fine.resolution, labels_after(fine, merge(fine, links, all)));
        // The mergers that cost most are those in the large components, and the last are not made.
        const std::size_t left = wanted() + components.sizes.size() - components.count;
        return left < all ? merge_surplus(fine, links, all - left) : counted_run();
    }

    /// Between the first `count` communities.
    [[nodiscard]] std::vector<community_link> links_of(const counted_run& found,
                                                       std::size_t count) const {
        return link_communities(graph_, found.communities, count, limits_of(options_));
    }

    [[nodiscard]] merged_communities merge(const counted_run& found,
                                           std::span<const community_link> links,
                                           std::size_t mergers) const {
        std::vector<double> volumes(found.sizes.size(), 0.0);
        for (std::size_t vertex = 0; vertex < degrees_.size(); ++vertex)
            volumes[found.communities[vertex]] += degrees_[vertex];
        return merge_greedily(links, std::move(volumes), found.resolution, mergers);
    }

    static partition labels_after(const counted_run& found, const merged_communities& merged) {
        partition labels = found.communities;
        for (index_type& community : labels) community = merged.groups[community];
        return labels;
    }

    counted_run merge_surplus(const counted_run& found, std::span<const community_link> links,
                              std::size_t mergers) {
        const merged_communities merged = merge(found, links, mergers);
        partition labels = labels_after(found, merged);
        counted_run fewer = count_communities(found.resolution, labels);
        if (fewer.count > wanted()) refuse_as_too_few(fewer.sizes);

        // As near the given resolution as keeps these communities apart.
        const double resolution = std::max(1.05 * merged.next_resolution,
                                           std::min(options_.resolution, found.resolution));
        counted_run moved = run_at(resolution, least_size(wanted()), std::move(labels));
        return moved.count == wanted() ? moved : fewer;
    }

    [[noreturn]] void refuse(const message& reason) const {
        throw option_error(compose("{} cannot be had: {}",
                                   setting{"communities", std::to_string(wanted())}, reason));
    }

    [[noreturn]] void refuse_for_lack_of_members() const {
        const std::size_t least = least_size(wanted());
        refuse(fmt::format("a community needs {} members, so the {} with an edge make at most {}",
                           grouped(least), counted(linked_, "member"), grouped(linked_ / least)));
    }

    [[noreturn]] void refuse_as_too_many(std::size_t most_found) const {
        const std::size_t least = least_size(wanted());
        message reason =
            most_found == 0
                ? fmt::format("no connected part of the graph has {} members", grouped(least))
                : fmt::format(
                      "no resolution that was tried gave more than {} of {} members or more",
                      counted(most_found, "community"), grouped(least));
        if (most_found > 0) {
            reason +=
                compose("; try {} with {}", setting{"communities", std::to_string(most_found)},
                        setting{"min_size", std::to_string(least)});
        }
        if (least > 2) reason += compose("; a lower {} admits smaller ones", setting{"min_size"});
        refuse(reason);
    }

    /// `sizes` are those of the graph's components.
    [[noreturn]] void refuse_as_too_few(std::vector<std::size_t> sizes) const {
        std::ranges::sort(sizes, std::greater());
        const auto large_parts = [&](std::size_t count) {
            const auto end = std::ranges::upper_bound(sizes, least_size(count), std::greater());
            return static_cast<std::size_t>(end - sizes.begin());
        };
        std::size_t fewest = wanted();
        while (large_parts(fewest) > fewest) fewest = large_parts(fewest);
        message reason = compose(
            "the graph has {} separate parts of {} members or more, and a community must be "
            "connected; try {} or more",
            grouped(large_parts(wanted())), grouped(least_size(wanted())),
            setting{"communities", std::to_string(fewest)});
        if (sizes[wanted() - 1] > sizes[wanted()]) {
            reason += compose(", or set the smaller parts apart with {}",
                              setting{"min_size", std::to_string(sizes[wanted()] + 1)});
        }
        refuse(reason);
    }

    const network& graph_;
    const cluster_options& options_;
    event_handlers handlers_;
    engine engine_;
    std::vector<double> degrees_;
    /// The members who have an edge.
    std::size_t linked_ = 0;
    clustering outcome_;
};

}  // namespace

clustering cluster_to_count(const network& graph, const cluster_options& options,
                            const event_handlers& handlers) {
    check_options(options, graph.member_count());
    check_countable(options);
    return count_search(graph, options, handlers).run();
}

}  // namespace circlet::detail

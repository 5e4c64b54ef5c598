// A trait is a set of members: a circle, or everyone in a circle whose name has some word. Its
// contrast with a community is the log-likelihood ratio of their two-by-two table (Dunning 1993),
// which is 0 for a trait that is as common outside as inside, however common that is.

#include <circlet/explain.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/detail/function_ref.hpp>
#include <circlet/error.hpp>

#include "score/inner_degrees.hpp"
#include "score/label_words.hpp"
#include "support/accumulator.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace {

/// A trait with less than this share of the best one's contrast would only be filler.
constexpr double least_contrast = 0.1;

/// Circles or cascades.
struct named_groups {
    std::size_t count;
    std::size_t member_count;
    detail::function_ref<std::span<const index_type>(std::size_t)> members_of;
    detail::function_ref<std::string_view(std::size_t)> name_of;
    detail::function_ref<std::string_view(std::size_t)> owner_of;

    [[nodiscard]] std::string label_of(std::size_t group) const {
        const std::string owner(owner_of(group));
        const std::string name(name_of(group));
        return (owner.empty() ? "" : owner + "/") +
               (name.empty() ? "#" + std::to_string(group + 1) : name);
    }
};

/// Inserts `entry` into `best`, which is sorted by falling `score` and at most `count` long. Of
/// equals, the earlier stays ahead.
template <class Entry>
void keep_best(std::vector<Entry>& best, const Entry& entry, std::size_t count) {
    const auto ahead = [](const Entry& a, const Entry& b) { return a.score > b.score; };
    const auto place = std::upper_bound(best.begin(), best.end(), entry, ahead);
    if (static_cast<std::size_t>(place - best.begin()) >= count) return;
    best.insert(place, entry);
    if (best.size() > count) best.pop_back();
}

/// The log-likelihood of `hits` in `trials` at their own rate.
double log_likelihood(double hits, double trials) {
    const auto term = [trials](double count) {
        return count > 0 ? count * std::log(count / trials) : 0.0;
    };
    return term(hits) + term(trials - hits);
}

/// The strongest traits of each community, among those that it has been shown.
class trait_ranking {
public:
    trait_ranking(std::span<const index_type> communities, std::span<const std::size_t> sizes,
                  std::size_t count)
        : communities_(communities),
          sizes_(sizes),
          count_(count),
          holders_(sizes.size()),
          best_(sizes.size()) {}

    /// `members` lists each once.
    void show(std::size_t id, std::span<const index_type> members) {
        for (const index_type member : members) {
            if (communities_[member] != no_index) holders_.add(communities_[member], 1);
        }
        const auto everyone = static_cast<double>(communities_.size());
        const auto all = static_cast<double>(members.size());
        const double pooled = log_likelihood(all, everyone);
        holders_.drain([&](index_type community, double held) {
            const auto size = static_cast<double>(sizes_[community]);
            const double rest = everyone - size;
            const double outside = rest > 0 ? (all - held) / rest : 0.0;
            if (held / size <= outside) return;
            // With nobody to contrast with, the commonest traits say the most.
            const double contrast =
                rest > 0 ? log_likelihood(held, size) + log_likelihood(all - held, rest) - pooled
                         : held;
            keep_best(best_[community], entry{contrast, id, held / size, outside}, count_);
        });
    }

    template <class LabelOf>
    [[nodiscard]] std::vector<trait> traits_of(std::size_t community,
                                               const LabelOf& label_of) const {
        std::vector<trait> traits;
        for (const entry& each : best_[community]) {
            if (each.score < least_contrast * best_[community].front().score) break;
            traits.push_back({label_of(each.id), each.inside, each.outside});
        }
        return traits;
    }

private:
    struct entry {
        double score;
        std::size_t id;
        double inside;
        double outside;
    };

    std::span<const index_type> communities_;
    std::span<const std::size_t> sizes_;
    std::size_t count_;
    detail::accumulator<double> holders_;
    std::vector<std::vector<entry>> best_;
};

/// Shows `ranking` every word of the names, and returns them by the ids it was given.
std::vector<std::string> show_words(const named_groups& groups, trait_ranking& ranking,
                                    const detail::workers& pool) {
    std::vector<std::string> words;
    detail::accumulator<std::size_t> members(groups.member_count);
    for (const auto& [word, named] : detail::index_words(groups.count, groups.name_of)) {
        pool.throw_if_cancelled();
        for (const std::size_t group : named) {
            for (const index_type member : groups.members_of(group)) members.add(member, 1);
        }
        ranking.show(words.size(), members.keys());
        members.clear();
        words.push_back(word);
    }
    return words;
}

void add_central_members(std::vector<explanation>& explanations, const network& graph,
                         std::span<const index_type> communities, std::size_t count,
                         const detail::workers& pool) {
    struct entry {
        double score;
        index_type member;
    };
    const std::vector<double> degrees = detail::inner_degrees(graph, communities, pool);
    std::vector<std::vector<entry>> best(explanations.size());
    for (index_type member = 0; member < communities.size(); ++member) {
        if (communities[member] == no_index) continue;
        keep_best(best[communities[member]], entry{degrees[member], member}, count);
    }
    for (std::size_t community = 0; community < best.size(); ++community) {
        for (const entry& each : best[community]) {
            explanations[community].central.push_back(each.member);
        }
    }
}

std::vector<index_type> numbers_in_use(std::span<const index_type> labels) {
    std::vector<index_type> numbers(labels.begin(), labels.end());
    std::erase(numbers, no_index);
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

std::vector<explanation> explain_groups(const named_groups& groups, const network& graph,
                                        std::span<const index_type> labels,
                                        const explain_options& options) {
    if (labels.size() != graph.member_count() || groups.member_count > labels.size()) {
        throw option_error(
            "the partition must place each member of the graph, and the graph must "
            "hold each member of the circles or cascades");
    }
    const detail::workers pool(options.threads, options.stop);
    // A start partition may leave any gaps in the numbers.
    const std::vector<index_type> numbers = numbers_in_use(labels);
    partition communities(labels.begin(), labels.end());
    for (index_type& label : communities) {
        if (label != no_index) label = std::ranges::lower_bound(numbers, label) - numbers.begin();
    }
    const std::vector<std::size_t> sizes = community_sizes(communities);
    trait_ranking circles(communities, sizes, options.count);
    for (std::size_t group = 0; group < groups.count; ++group) {
        pool.throw_if_cancelled();
        circles.show(group, groups.members_of(group));
    }
    trait_ranking words(communities, sizes, options.count);
    const std::vector<std::string> vocabulary = show_words(groups, words, pool);

    std::vector<explanation> explanations;
    for (std::size_t community = 0; community < sizes.size(); ++community) {
        explanations.push_back(
            {numbers[community], sizes[community],
             circles.traits_of(community, [&](std::size_t id) { return groups.label_of(id); }),
             words.traits_of(community, [&](std::size_t id) { return vocabulary[id]; })});
    }
    add_central_members(explanations, graph, communities, options.count, pool);
    return explanations;
}

}  // namespace

std::vector<explanation> explain_communities(const evidence& given, const network& graph,
                                             std::span<const index_type> communities,
                                             const explain_options& options) {
    return explain_groups({given.group_count(), given.members().size(),
                           [&](std::size_t group) { return given.members_of(group); },
                           [&](std::size_t group) { return given.name_of(group); },
                           [&](std::size_t group) { return given.owner_of(group); }},
                          graph, communities, options);
}

}  // namespace circlet

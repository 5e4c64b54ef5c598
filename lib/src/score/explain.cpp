#include <circlet/explain.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "score/key_members.hpp"
#include "score/label_words.hpp"
#include "score/traits.hpp"

namespace circlet {
namespace {

/// In characters, for each part of a name.
constexpr std::size_t longest_name = 28;

std::vector<index_type> numbers_in_use(std::span<const index_type> labels) {
    std::vector<index_type> numbers(labels.begin(), labels.end());
    std::erase(numbers, no_index);
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

/// The names that would suit a community, the best first. `leader` is its most central
/// member, or empty.
std::vector<std::string> name_choices(const explanation& explained,
                                      std::span<const detail::trait_name> traits,
                                      std::string_view leader) {
    const std::string member = detail::shortened(leader, longest_name);
    if (explained.size == 1 && !member.empty()) return {member};
    if (traits.empty()) {
        return {member.empty() ? fmt::format("Community {}", explained.community)
                               : "Around " + member};
    }
    const std::string first = detail::shortened(traits.front().text, longest_name);
    std::vector<std::string> choices{first};
    // "Choir, choir" would say no more than "Choir".
    if (detail::split_words(traits.front().text) != detail::split_words(traits.back().text)) {
        choices.push_back(first + ", " + detail::shortened(traits.back().text, longest_name));
        if (traits.front().inside < 0.5) std::swap(choices[0], choices[1]);
    }
    if (!member.empty()) choices.push_back(first + ", around " + member);
    return choices;
}

/// Each community takes its first choice that is still free.
void name_communities(std::span<explanation> explanations,
                      std::span<const std::vector<detail::trait_name>> traits,
                      const evidence& given, disclosure level) {
    std::unordered_set<std::string_view> taken;
    for (std::size_t nth = 0; nth < explanations.size(); ++nth) {
        explanation& each = explanations[nth];
        const index_type leader = each.central.empty() ? no_index : each.central.front();
        const bool is_named = level != disclosure::no_ids && leader < given.members().size();
        const std::vector<std::string> choices =
            name_choices(each, traits[nth], is_named ? detail::member_label(given, leader) : "");
        const auto free = std::ranges::find_if(
            choices, [&](const std::string& name) { return !taken.contains(name); });
        each.name = free == choices.end() ? choices.front() : *free;
        while (taken.contains(each.name)) each.name += fmt::format(" ({})", each.community);
        taken.insert(each.name);
    }
}

}  // namespace

std::vector<explanation> explain_communities(const evidence& given,
                                             std::span<const index_type> communities,
                                             const explain_options& options) {
    const memory_limit limit(options.max_memory);
    if (communities.size() < given.members().size()) {
        throw option_error(fmt::format("the partition places {} members, but the evidence has {}",
                                       communities.size(), given.members().size()));
    }
    const detail::workers pool(options.threads, options.stop);
    // A start partition may leave any gaps in the numbers.
    const std::vector<index_type> numbers = numbers_in_use(communities);
    partition ranks(communities.begin(), communities.end());
    for (index_type& label : ranks) {
        if (label != no_index) label = std::ranges::lower_bound(numbers, label) - numbers.begin();
    }
    const std::vector<std::size_t> sizes = community_sizes(ranks);
    std::vector<explanation> explanations;
    explanations.reserve(sizes.size());
    for (std::size_t rank = 0; rank < sizes.size(); ++rank) {
        explanations.push_back({numbers[rank], sizes[rank]});
    }

    const detail::explained_groups data{given, ranks, sizes, options.count, pool};
    std::vector<std::vector<detail::trait_name>> traits;
    // The two fill in different fields.
    pool.side_by_side(
        ranks.size() + given.group_count(),
        [&] { traits = detail::find_traits(data, options.disclosure, explanations); },
        [&] { detail::find_key_members(data, options.disclosure, explanations); });
    name_communities(explanations, traits, given, options.disclosure);
    return explanations;
}

std::vector<explanation> explain_communities(const evidence& given, const network& graph,
                                             std::span<const index_type> communities,
                                             const explain_options& options) {
    if (communities.size() != graph.member_count()) {
        throw option_error(fmt::format("the partition places {} members, but the graph has {}",
                                       communities.size(), graph.member_count()));
    }
    return explain_communities(given, communities, options);
}

}  // namespace circlet

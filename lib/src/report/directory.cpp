#include "report/directory.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <boost/algorithm/string/replace.hpp>

#include <circlet/detail/wording.hpp>

#include "report/svg.hpp"
#include "score/key_members.hpp"
#include "score/label_words.hpp"

namespace circlet::detail {
namespace {

using json = nlohmann::json;

/// Together they keep a page small enough to send by email.
constexpr std::size_t most_member_bytes = 14'000'000;
constexpr std::size_t most_explanation_bytes = 4'000'000;
constexpr std::size_t longest_label = 80;

struct shown_score {
    std::string_view name;
    std::optional<double> community_score::*value;
    std::string_view meaning;
    bool higher_is_better;
};

constexpr std::array<shown_score, 5> shown_scores{{
    {"Conductance", &community_score::conductance,
     "The share of its links, by weight, that lead outside.", false},
    {"Density", &community_score::density, "The share of its pairs of members who are linked.",
     true},
    {"Triangles", &community_score::tpr,
     "The share of its members who are linked to two others who are linked (TPR).", true},
    {"Strays", &community_score::flake_odf,
     "The share of its members who have most of their links outside (Flake-ODF).", false},
    {"Cut ratio", &community_score::cut_ratio,
     "The mean weight of the link between a member and an outsider.", false},
}};

/// Four significant digits are more than the page shows.
json rounded(std::optional<double> value) {
    return value ? json::parse(fmt::format("{:.4g}", *value)) : json();
}

json list_traits(std::span<const trait> traits) {
    json list = json::array();
    for (const trait& each : traits) {
        list.push_back({shortened(each.label, longest_label), rounded(each.inside),
                        rounded(each.outside), rounded(each.strength_ratio)});
    }
    return list;
}

/// Those of `shown_scores` that were worked out.
std::vector<shown_score> known_scores(const partition_scores& scores) {
    std::vector<shown_score> known(shown_scores.begin(), shown_scores.end());
    for (const std::string_view name : scores.left_out) {
        const auto value = std::ranges::find(score_columns, name, &score_column::name)->value;
        std::erase_if(known, [&](const shown_score& each) { return each.value == value; });
    }
    return known;
}

json list_scores(const detection& found, const partition_scores& scores) {
    json list;
    const auto add = [&](std::string_view name, std::string_view meaning, bool higher_is_better) {
        list.push_back(
            {{"name", name}, {"meaning", meaning}, {"higherIsBetter", higher_is_better}});
    };
    for (const shown_score& each : known_scores(scores)) {
        add(each.name, each.meaning, each.higher_is_better);
    }
    if (!found.stability.empty()) {
        add("Stability", "How closely each single run found it again.", true);
    }
    return list;
}

/// Adds to `entry` all that opening a community shows, but for its members.
void explain_in(json& entry, const roster& shown, const findings& known, std::size_t rank) {
    const detection& found = shown.found();
    const explanation& explained = shown.communities()[rank];
    entry["circles"] = list_traits(explained.circles);
    entry["words"] = list_traits(explained.words);
    for (const shown_score& score : known_scores(known.scores)) {
        entry["scores"].push_back(rounded(known.scores.communities[rank].*score.value));
        if (known.scores.community_margins.empty()) continue;
        entry["margins"].push_back(rounded(known.scores.community_margins[rank].*score.value));
    }
    if (!found.stability.empty()) {
        entry["scores"].push_back(rounded(found.stability[shown.members_of(rank).front()]));
    }
    for (const neighbour& next : explained.neighbours) {
        entry["neighbours"].push_back({next.community, rounded(next.reach)});
    }
    if (!shown.names_members()) return;
    for (std::size_t nth = 0; nth < explained.central.size(); ++nth) {
        entry["core"].push_back(
            {found.members()[explained.central[nth]], explained.centrality[nth]});
    }
    if (explained.more_central > 0) entry["moreCore"] = explained.more_central;
    for (const bridge& each : explained.bridges) {
        entry["bridges"].push_back({found.members()[each.member], each.community});
    }
}

void list_members(json& entry, const detection& found, std::span<const index_type> members) {
    json& ids = entry["members"];
    for (const index_type member : members) ids.push_back(found.members()[member]);
    if (found.firmness.empty()) return;
    for (const index_type member : members) {
        entry["firmness"].push_back(std::round(100 * found.firmness[member]) / 100);
    }
}

/// Pairs of id and label, for those of `lists` who are known by something other than their id.
json list_labels(const evidence& given, std::span<const std::span<const index_type>> lists) {
    json pairs = json::array();
    for (const std::span<const index_type> members : lists) {
        for (const index_type member : members) {
            const std::string_view label = member_label(given, member);
            if (label == given.members()[member]) continue;
            pairs.push_back(
                json::array({given.members()[member], shortened(label, longest_label)}));
        }
    }
    return pairs;
}

/// The most members that each list can have within the budget, so that small ones stay whole.
std::size_t members_per_list(const roster& shown,
                             std::span<const std::span<const index_type>> lists) {
    if (!shown.names_members()) return 0;
    const std::size_t overhead = shown.found().firmness.empty() ? 3 : 8;
    std::vector<std::size_t> bytes_by_place;
    for (const std::span<const index_type> members : lists) {
        bytes_by_place.resize(std::max(bytes_by_place.size(), members.size()), 0);
        for (std::size_t place = 0; place < members.size(); ++place) {
            bytes_by_place[place] += shown.found().members()[members[place]].size() + overhead;
        }
    }
    std::size_t bytes = 0;
    const auto overflows = [&](std::size_t more) { return (bytes += more) > most_member_bytes; };
    return std::ranges::find_if(bytes_by_place, overflows) - bytes_by_place.begin();
}

/// JSON that is inert in a script element: with no "<" it cannot end the element.
markup embed(const json& value) {
    return element("script", {{"type", "application/json"}, {"id", "data"}},
                   markup::verbatim(boost::replace_all_copy(value.dump(), "<", "\\u003c")));
}

}  // namespace

markup directory(const roster& shown, const findings& known) {
    const detection& found = shown.found();
    const std::span<const explanation> communities = shown.communities();
    std::vector<std::span<const index_type>> lists;
    for (std::size_t rank = 0; rank < communities.size(); ++rank) {
        lists.push_back(shown.members_of(rank));
    }
    std::vector<index_type> alone;
    for (const explanation& each : shown.alone()) alone.push_back(each.central.front());
    lists.emplace_back(alone);
    const std::size_t longest = members_per_list(shown, lists);
    std::size_t listed = 0;
    for (std::span<const index_type>& members : lists) {
        members = members.first(std::min(longest, members.size()));
        listed += members.size();
    }

    json data{
        {"noun", found.given.group_noun()},
        {"byTies", is_judged_by_ties(found.given)},
        {"strengths", found.given.circles() != nullptr && found.given.circles()->has_strengths()},
        {"anonymous", !shown.names_members()},
        {"everyone", shown.ranks().size()},
        {"listed", listed},
        {"labels", list_labels(found.given, lists)},
        {"palette", palette},
        {"scores", list_scores(found, known.scores)},
        {"communities", json::array()},
        {"alone", {{"size", alone.size()}}}};
    std::size_t explained = 0;
    for (std::size_t rank = 0, bytes = 0; rank < communities.size(); ++rank) {
        const explanation& each = communities[rank];
        json entry{{"number", each.community}, {"name", each.name}, {"size", each.size}};
        if (bytes < most_explanation_bytes) {
            explain_in(entry, shown, known, explained++);
            bytes += entry.dump().size();
        }
        list_members(entry, found, lists[rank]);
        data["communities"].push_back(std::move(entry));
    }
    list_members(data["alone"], found, lists.back());
    for (const explanation& each : shown.alone())
        data["alone"]["numbers"].push_back(each.community);

    markup notes;
    if (!known.scores.community_margins.empty()) {
        notes += note(
            "The circles hold too many pairs to count. A score with \u00b1 is estimated from a "
            "sample, and those that no sample can give are left out.");
    }
    if (explained < communities.size()) {
        notes += note(fmt::format("To keep the page small, only the {} largest are explained.",
                                  grouped(explained)));
    }
    if (shown.names_members() && listed < shown.ranks().size()) {
        notes += note(fmt::format("To keep the page small, it lists at most {} of each community.",
                                  counted(longest, "member")));
    }
    return notes + embed(data);
}

}  // namespace circlet::detail

#include "report/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include <circlet/detail/wording.hpp>

namespace circlet::detail {
namespace {

double share_of(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0.0 : static_cast<double>(part) / static_cast<double>(whole);
}

markup finding(std::string_view id, std::string_view question, std::string_view answer,
               const markup& reasons) {
    return element("article", {{"id", id}},
                   element("h3", question) + element("p", {{"class", "answer"}}, answer) + reasons);
}

markup define_community(const evidence& given) {
    const markup start = "A " + element("dfn", "community");
    if (is_plain_graph(given)) {
        return start + " is a set of members with more ties to each other than to the rest.";
    }
    const std::string mixing =
        is_mixed(given) ? fmt::format(" Here the {}s count for {}, and direct ties for the rest.",
                                      given.group_noun(), percent(given.share()))
                        : "";
    if (given.cascades()) {
        return start + " is a set of members who often follow each other in a " +
               element("dfn", "cascade") + ": the spread of one thing from member to member." +
               mixing;
    }
    return start + " is a set of members who are in much the same " + element("dfn", "circles") +
           ": the groups, lists or items in the input." + mixing;
}

markup describe_communities(const roster& shown) {
    const markup meaning = element("p", define_community(shown.found().given));
    const std::span<const explanation> communities = shown.communities();
    if (communities.empty()) return finding("result", "What was found?", "No community", meaning);

    const std::size_t members = shown.ranks().size();
    const explanation& largest = communities.front();
    markup sizes = (communities.size() == 1 ? "The only one, " : "The largest, ") +
                   element("a", {{"href", fmt::format("#community-{}", largest.community)}},
                           element("bdi", largest.name)) +
                   fmt::format(", has {} ({}).", counted(largest.size, "member"),
                               percent(share_of(largest.size, members)));
    std::size_t held = 0;
    const auto last = std::ranges::find_if(
        communities, [&](const explanation& each) { return 2 * (held += each.size) >= members; });
    if (last != communities.end() && last - communities.begin() > 1) {
        sizes += fmt::format(" The {} largest hold half of everyone.",
                             grouped(last - communities.begin() + 1));
    }
    return finding("result", "What was found?", counted(communities.size(), "community"),
                   meaning + element("p", sizes));
}

markup score_bar(std::string_view name, double value, std::optional<double> margin,
                 std::string_view kind) {
    const std::string width = fmt::format("width:{:.1f}%", 100 * std::clamp(value, 0.0, 1.0));
    return element("div", {{"class", kind}},
                   element("dt", name) +
                       element("dd", element("span", {{"class", "bar"}},
                                             element("i", {{"style", width}}, "")) +
                                         fmt::format("{}{:.2f}", margin ? "\u2248" : "", value)));
}

markup describe_chance(const evidence& given, const chance_level& chance) {
    const std::string own =
        is_mixed(given) ? fmt::format("The {}s alone", given.group_noun()) : "This data";
    const markup meaning =
        element("dfn", "Modularity") +
        fmt::format(
            " scores how cleanly the members divide, up to 1; higher is better. Random data "
            "scores something too, so the {} were also shuffled {} times. ",
            given.cascades()  ? "times"
            : given.circles() ? "circles"
                              : "ties",
            chance.runs);
    return finding(
        "chance", "Is it more than chance?",
        chance.beats_chance() ? "Yes, it beats chance" : "Chance is not ruled out",
        element("dl", {{"class", "versus"}},
                score_bar(own, chance.observed, chance.observed_margin, "own") +
                    score_bar("Shuffled", chance.on_induced, chance.induced_margin, "other")) +
            element("p", meaning + describe_verdict(chance)));
}

std::string describe_unseen(const evidence& given, const findings& known) {
    if (is_plain_graph(given)) return "Anyone who is not in the graph is not seen at all.";
    if (!known.ties) {
        return fmt::format("Anyone who is in no {} is not seen at all.", given.group_noun());
    }
    const std::size_t covered = known.ties->both.covered.members;
    const std::size_t tied = known.ties->both.original.members;
    return fmt::format("The {}s reach {} of the {} members{} who have a tie ({}).",
                       given.group_noun(), grouped(covered), grouped(tied),
                       known.ties->drops_egos ? ", owners aside," : "",
                       percent(share_of(covered, tied)));
}

markup describe_coverage(const roster& shown, const findings& known) {
    const std::size_t members = shown.ranks().size();
    const std::size_t alone = shown.alone().size();
    markup text = "Every member is in a community. ";
    if (alone > 0) {
        const std::size_t isolated = known.scores.isolated;
        text = element("a", {{"href", "#alone"}}, counted(alone, "member")) +
               (alone == 1 ? " is alone" : " are alone");
        if (isolated == alone) {
            text += ", with no link to anyone. ";
        } else {
            text += isolated == 0 ? ", in no community. "
                                  : fmt::format(", {} of them with no link. ", grouped(isolated));
        }
    }
    if (2 * alone > members) text += "The result is therefore hollow, whatever its score. ";
    return finding("coverage", "Who is covered?",
                   alone == 0 ? fmt::format("All {}", counted(members, "member"))
                              : fmt::format("{} of {}", grouped(members - alone), grouped(members)),
                   element("p", text + describe_unseen(shown.found().given, known)));
}

markup describe_cohorts(const cohort_match& match) {
    return finding(
        "cohorts", "Is it just a matter of date?", match.suspicious() ? "It may be" : "Hardly",
        element("p", fmt::format("Members who were merely active at the same time can look like a "
                                 "community. These communities agree with {} of activity date at "
                                 "{:.2f}, where 0 is chance and 1 is the same; lower is better.",
                                 counted(match.bins, "bin"), match.ami)));
}

}  // namespace

markup overview(const roster& shown, const findings& known) {
    return describe_communities(shown) + describe_chance(shown.found().given, known.chance) +
           describe_coverage(shown, known) +
           (known.cohorts ? describe_cohorts(*known.cohorts) : markup());
}

}  // namespace circlet::detail

#include "report/directory.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include <boost/algorithm/string/replace.hpp>

#include <circlet/wording.hpp>
#include "report/maps.hpp"

namespace circlet::detail {
namespace {

struct shown_score {
    std::string_view heading;
    std::optional<double> community_score::*value;
};

constexpr std::array<shown_score, 5> shown_scores{{{"Conductance", &community_score::conductance},
                                                   {"Cut ratio", &community_score::cut_ratio},
                                                   {"TPR", &community_score::tpr},
                                                   {"Flake-ODF", &community_score::flake_odf},
                                                   {"Density", &community_score::density}}};

constexpr std::string_view score_key =
    "Conductance is the share of a community's weight that leaves it, and the cut ratio is that "
    "weight for each pair of a member and an outsider. TPR is the share of members in a triangle "
    "inside it, Flake-ODF the share with most of their weight outside, and density the share of "
    "its pairs that have an edge. A dash stands where a score is undefined.";

/// A user's text, cut to a length that a cell can hold. Its direction cannot leak out.
markup isolated_text(std::string_view text) {
    constexpr std::size_t longest = 80;
    if (text.size() <= longest) return element("bdi", text);
    std::size_t end = longest;
    while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    return element("bdi", markup(text.substr(0, end)) + "\u2026");
}

markup sortable_heading(std::string_view name) {
    return element("th", {{"scope", "col"}}, element("button", {{"type", "button"}}, name));
}

markup number_cell(std::string_view heading, std::optional<double> value, const markup& shown) {
    return element("td",
                   {{"data-label", heading}, {"data-value", value ? fmt::to_string(*value) : ""}},
                   shown);
}

markup score_cell(std::string_view heading, std::optional<double> value) {
    if (!value) return number_cell(heading, value, "\u2013");
    const bool tiny = *value > 0 && *value < 0.0005;
    return number_cell(heading, value, tiny ? "<0.001" : fmt::format("{:.3f}", *value));
}

markup reasons_cell(const explanation& reasons) {
    markup words;
    for (const trait& word : reasons.words) {
        words += element("span", {{"class", "word"}}, isolated_text(word.label)) + " ";
    }
    markup groups;
    for (const trait& group : reasons.circles) {
        groups +=
            element("li", isolated_text(group.label) + " " +
                              element("small", fmt::format("({} against {})", percent(group.inside),
                                                           percent(group.outside))));
    }
    return element("td", {{"class", "text"}}, words + element("ul", groups));
}

markup community_row(const findings& found, std::size_t rank) {
    const explanation& reasons = found.explanations[rank];
    const std::string number = std::to_string(found.numbers[rank]);
    markup central;
    for (const index_type member : reasons.central) {
        central += element("li", isolated_text((*found.members)[member]));
    }
    const markup swatch =
        element("i", {{"style", fmt::format("background:{}", colour_of(rank))}}, "");
    markup cells = number_cell("Community", found.numbers[rank], swatch + number) +
                   number_cell("Size", reasons.size, grouped(reasons.size)) +
                   reasons_cell(reasons) +
                   element("td", {{"class", "text central"}, {"data-label", "Most central"}},
                           element("ul", central));
    for (const shown_score& score : shown_scores) {
        cells += score_cell(score.heading, found.scores.communities[rank].*score.value);
    }
    if (!found.stability.empty())
        cells += score_cell("Stability", found.stability[reasons.central.front()]);
    return element("tr", {{"id", "community-" + number}}, cells);
}

/// JSON that is inert in a script element: with no "<" it cannot end the element.
std::string inert_json(const nlohmann::json& value) {
    return boost::replace_all_copy(value.dump(), "<", "\\u003c");
}

}  // namespace

markup community_table(const findings& found) {
    markup headings = sortable_heading("No.") + sortable_heading("Size");
    for (const std::string_view name : {"What sets it apart", "Most central"}) {
        headings += element("th", {{"scope", "col"}, {"class", "text"}}, name);
    }
    for (const shown_score& score : shown_scores) headings += sortable_heading(score.heading);
    if (!found.stability.empty()) headings += sortable_heading("Stability");

    const std::size_t count = std::min(found.explanations.size(), most_table_rows);
    markup rows;
    for (std::size_t rank = 0; rank < count; ++rank) rows += community_row(found, rank);

    std::string introduction = fmt::format(
        "The words and {0}s that set each community apart, by contrast with everyone else. The two "
        "shares are those of its members and of all others who are in the {0}.",
        found.evidence);
    if (count < found.explanations.size()) {
        introduction +=
            fmt::format(" These are the {} largest of {}; circlet detect --explain lists them all.",
                        count, grouped(found.explanations.size()));
    }
    markup key = score_key;
    if (!found.stability.empty())
        key += " Stability is how closely each single run found it again.";
    return element("p", {{"class", "note"}}, introduction) +
           element("table", element("thead", element("tr", headings)) + element("tbody", rows)) +
           element(
               "p", {{"id", "more"}, {"hidden", ""}},
               element("span", "") + " " + element("button", {{"type", "button"}}, "Show all")) +
           element("p", {{"class", "note"}}, key);
}

markup member_search(const findings& found) {
    // An entry is an id, its community's number and size, and its firmness if there is one.
    std::string entries;
    std::size_t listed = 0;
    for (; listed < found.ranks.size() && entries.size() < most_search_bytes; ++listed) {
        const index_type rank = found.ranks[listed];
        entries += fmt::format("[{},{},{}", inert_json((*found.members)[listed]),
                               found.numbers[rank], found.explanations[rank].size);
        entries += found.firmness.empty() ? "]," : fmt::format(",{:.2f}],", found.firmness[listed]);
    }
    if (!entries.empty()) entries.pop_back();

    markup content =
        element("label", {{"for", "query"}}, "Any part of a member's id") +
        empty_element("input", {{"id", "query"}, {"type", "search"}, {"autocomplete", "off"}}) +
        element("ul", {{"id", "matches"}, {"aria-live", "polite"}}, "");
    if (listed < found.ranks.size()) {
        content += element("p", {{"class", "note"}},
                           fmt::format("To keep the page small, the search holds only the first {} "
                                       "of the {}; circlet detect lists them all.",
                                       grouped(listed), counted(found.ranks.size(), "member")));
    }
    return content + element("script", {{"type", "application/json"}, {"id", "members"}},
                             markup::verbatim("[" + entries + "]"));
}

}  // namespace circlet::detail

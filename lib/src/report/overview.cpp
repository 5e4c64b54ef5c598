#include "report/overview.hpp"

#include <fmt/format.h>

#include <string>

#include <circlet/wording.hpp>

namespace circlet::detail {
namespace {

/// Two shuffles of the same evidence can differ by about this much.
constexpr double chance_margin = 0.03;

double share(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0.0 : static_cast<double>(part) / static_cast<double>(whole);
}

markup headline_figure(std::string_view name, const std::string& value) {
    return element("div", element("dt", name) + element("dd", value));
}

markup finding(std::string_view subject, const std::string& text) {
    return element("p", element("strong", subject) + " " + text);
}

std::string describe_sizes(const findings& found) {
    const std::size_t members = found.ranks.size();
    const std::size_t largest = found.explanations.front().size;
    std::size_t holding_half = 0;
    for (std::size_t held = 0; 2 * held < members;) held += found.explanations[holding_half++].size;
    std::string text =
        fmt::format("From {} in {}, circlet found {}. The largest has {} ({})",
                    counted(members, "member"), counted(found.evidence_count, found.evidence),
                    counted(found.explanations.size(), "community"), counted(largest, "member"),
                    percent(share(largest, members)));
    if (holding_half > 1) {
        text += fmt::format(", and the {} largest hold half of everyone", grouped(holding_half));
    }
    if (!found.mix) return text + ".";
    return text + fmt::format(". The {}s carry {} of the weight, and the ties the rest.",
                              found.evidence, percent(*found.mix));
}

std::string describe_coverage(const findings& found) {
    const std::size_t members = found.ranks.size();
    const std::size_t isolated = found.scores.isolated;
    std::string text = isolated == 0 ? "Every member has an edge to someone."
                                     : fmt::format(
                                           "Of the members, {} ({}) have an edge to someone. Each "
                                           "of the rest is isolated, a community of one.",
                                           grouped(members - isolated),
                                           percent(share(members - isolated, members)));
    if (2 * isolated > members) text += " The result is therefore hollow, whatever its modularity.";
    if (!found.comparison) {
        return text + fmt::format(" People who are in no {} are not seen at all.", found.evidence);
    }
    const std::size_t covered = found.comparison->covered.members;
    const std::size_t tied = found.comparison->original.members;
    return text + fmt::format(" The {}s reach {} of the {} people who have a tie ({}).",
                              found.evidence, grouped(covered), grouped(tied),
                              percent(share(covered, tied)));
}

std::string describe_chance(const findings& found) {
    // Ties are not shuffled, so a mixed result has no chance level of its own.
    const double modularity =
        found.mix ? found.comparison.value().circles.on_induced : found.scores.modularity;
    const double lead = modularity - found.chance;
    // Shuffled times still show who adopted the same things.
    const std::string no_lead =
        found.cohorts ? "So the order of adoption adds little to the knowledge of who adopted what."
                      : "So the score by itself is no evidence of real structure.";
    return fmt::format(
        "Modularity{} is {:.3f}. With the {} shuffled once, the same method reaches {:.3f}. {}",
        found.mix ? fmt::format(" for the {}s alone", found.evidence) : "", modularity,
        found.cohorts ? "times in each cascade" : "circles", found.chance,
        lead > chance_margin
            ? fmt::format(
                  "It is the lead of {:.2f}, not the score, that speaks for real structure.", lead)
            : no_lead);
}

std::string describe_cohorts(const cohort_match& match) {
    return fmt::format(
        "The communities agree with {} of activity date at an adjusted mutual information of "
        "{:.2f}, where 0 is chance and 1 is the same. {}",
        counted(match.bins, "bin"), match.ami,
        match.suspicious() ? "They may be mere cohorts: people who were active at the same time."
                           : "Date alone explains little of them.");
}

markup comparison_row(const std::string& name, const compared_partition& scored) {
    markup cells = element("th", {{"scope", "row"}}, name);
    for (const double modularity : {scored.on_induced, scored.on_original, scored.on_covered}) {
        cells += element("td", fmt::format("{:.3f}", modularity));
    }
    return element("tr", cells);
}

}  // namespace

markup overview(const findings& found) {
    markup text = finding("Result.", describe_sizes(found)) +
                  finding("Coverage.", describe_coverage(found)) +
                  finding("Chance level.", describe_chance(found));
    if (found.cohorts) text += finding("Cohorts.", describe_cohorts(*found.cohorts));
    return element("dl", headline_figure("Members", grouped(found.ranks.size())) +
                             headline_figure("Edges", grouped(found.scores.edge_count)) +
                             headline_figure("Communities", grouped(found.explanations.size())) +
                             headline_figure("Modularity",
                                             fmt::format("{:.3f}", found.scores.modularity)) +
                             headline_figure("By chance", fmt::format("{:.3f}", found.chance))) +
           text;
}

markup comparison_section(const findings& found) {
    const comparison& both = found.comparison.value();
    markup headings;
    for (const std::string_view heading : {"Modularity of", "on the induced graph",
                                           "on all the ties", "on ties among the covered"}) {
        headings += element("th", {{"scope", "col"}}, heading);
    }
    const markup rows =
        comparison_row(fmt::format("Communities from {}s", found.evidence), both.circles) +
        comparison_row("Communities from ties", both.baseline);
    std::string note =
        "Compare down a column, never across: modularity on two different graphs is no comparison, "
        "and each partition tends to win on the graph that it was found on.";
    if (both.covered.members > 0) {
        note += fmt::format(
            " Among the {} covered people, the two agree at an adjusted mutual information of "
            "{:.2f} and an adjusted Rand index of {:.2f}.",
            grouped(both.covered.members), both.agreement.ami, both.agreement.ari);
    }
    return element("table", element("thead", element("tr", headings)) + element("tbody", rows)) +
           element("p", {{"class", "note"}}, note);
}

}  // namespace circlet::detail

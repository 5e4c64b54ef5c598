#include "report/appendix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <circlet/detail/wording.hpp>

#include "induce/measures.hpp"
#include "report/charts.hpp"
#include "report/figures.hpp"
#include "report/page_assets.hpp"
#include "support/plus_minus.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t most_size_bars = 40;

std::string describe_weights(const induce_options& weighing) {
    if (weighing.similarity) return "a similarity of the caller's own";
    const similarity_measure& chosen = measure_for(weighing.weight);
    return fmt::format("{} ({})", chosen.meaning, chosen.name);
}

std::string describe_weights(const cascade_options& weighing) {
    const std::string window = fmt::format("window {}", weighing.window);
    if (weighing.weight == cascade_weight::rank) {
        return fmt::format("how few places apart they are in each (rank, {})", window);
    }
    return fmt::format("how close in time they are in each ({}, {}{})",
                       weighing.weight == cascade_weight::decay ? "decay" : "consecutive", window,
                       weighing.tau > 0 ? fmt::format(", tau {}", weighing.tau) : "");
}

markup define_edges(const detection& found) {
    const evidence& given = found.given;
    const markup edge = element("dfn", "edge");
    if (found.graph.is_directed()) {
        return "Each tie is an " + element("dfn", "arc") +
               " from one member to another. Only modularity looks at its direction. ";
    }
    if (is_plain_graph(given)) return "Each tie between two members is an " + edge + ". ";
    const std::string weights = given.circles() ? describe_weights(given.circle_weighing())
                                                : describe_weights(given.cascade_weighing());
    if (is_two_mode(found)) {
        return "Members and circles were clustered together, with an " + edge +
               " for each membership. The scores in the table link two members by " + weights +
               ". ";
    }
    return fmt::format("Two members who share a {} are joined by an ", given.group_noun()) + edge +
           ", whose " + element("dfn", "weight") + " comes from " + weights + ". ";
}

markup describe_edges(const detection& found) {
    const evidence& given = found.given;
    markup text = define_edges(found);
    const circle_set* circles = given.circles();
    if (circles == nullptr) return text;
    if (circles->has_strengths()) text += "Each membership counts for its strength. ";
    if (const std::size_t most = given.circle_weighing().max_circle_size; most > 0) {
        text += fmt::format("Circles of over {} are left out. ", counted(most, "member"));
    }
    if (circles->owners().empty()) return text;
    const std::vector<index_type> places = find_names(circles->owners(), given.members());
    return text + (std::ranges::count(places, no_index) == std::ssize(places)
                       ? "No owner of a circle counts as a member. "
                       : "Owners of circles count as members, like anyone else. ");
}

std::string describe_search(const detection& found) {
    const cluster_options& options = found.options;
    std::vector<std::string> settings{fmt::format("resolution {:.4g}", options.resolution),
                                      fmt::format("seed {}", options.seed)};
    const auto add = [&](bool applies, const std::string& setting) {
        if (applies) settings.push_back(setting);
    };
    add(options.objective == objective::constant_potts, "the constant Potts model");
    add(is_two_mode(found), "two-mode modularity of members and circles");
    add(found.graph.is_directed(), "directed modularity");
    add(options.effort == effort::best, "best effort");
    add(options.min_size > 1, fmt::format("sizes from {}", options.min_size));
    add(options.max_size > 0, fmt::format("sizes up to {}", options.max_size));
    add(!options.initial.empty(), "from a start partition");
    add(!found.firmness.empty(), "as a consensus of several runs");
    return fmt::format("The {} algorithm of circlet {} then found the communities ({}).",
                       options.algorithm == algorithm::leiden ? "Leiden" : "Louvain",
                       library_version, fmt::join(settings, ", "));
}

markup describe_estimates(const measure_margins& margins, const partition_scores& scores) {
    if (!margins.modularity && !margins.edge_count && scores.community_margins.empty()) return {};
    return element("p", {{"id", "estimates"}},
                   "The circles hold too many pairs to count, so a figure with \u00b1 is an " +
                       element("dfn", "estimate") +
                       " from a sample: in 19 cases of 20, the truth is within that much of it.");
}

markup describe_method(const detection& found, const findings& known) {
    const measure_margins& margins = found.result.margins;
    const std::string result = fmt::format(
        "There are {}, on which the communities on this page have a modularity of {:.4f}{}.",
        found.graph.is_directed() ? counted(found.given.ties()->graph.arc_count(), "arc")
                                  : counted(found.result.edge_count, margins.edge_count, "edge"),
        found.result.modularity, plus_minus(margins.modularity));
    std::string tested =
        "The test against chance clusters afresh, once, on the data and on each shuffle. ";
    if (is_mixed(found.given)) {
        tested +=
            fmt::format("It is of the {}s alone, without the ties. ", found.given.group_noun());
    }
    return element("p", describe_edges(found) + describe_search(found) + " " + result) +
           element("p", tested + describe_figures(known.chance) +
                            " The p is how often data with no structure would do as well; lower is "
                            "better.") +
           describe_estimates(margins, known.scores);
}

markup comparison_row(const std::string& name, const compared_partition& scored) {
    markup cells = element("th", {{"scope", "row"}}, name) +
                   element("td", fmt::format("{:.3f}{}", scored.on_induced,
                                             plus_minus(scored.induced_margin)));
    for (const double modularity : {scored.on_original, scored.on_covered}) {
        cells += element("td", fmt::format("{:.3f}", modularity));
    }
    return element("tr", cells);
}

markup describe_comparison(const evidence& given, const tie_comparison& ties) {
    const comparison& both = ties.both;
    const std::string groups = fmt::format("{}s", given.group_noun());
    markup headings;
    for (const std::string& heading : std::vector<std::string>{
             "Modularity of", "on the " + groups, "on all the ties", "on ties among the covered"}) {
        headings += element("th", {{"scope", "col"}}, heading);
    }
    markup rows = comparison_row("Communities from " + groups, both.circles) +
                  comparison_row("Communities from ties", both.baseline);
    if (ties.shown) rows += comparison_row("The communities on this page", *ties.shown);

    std::string text = fmt::format(
        "The {} and the ties were each clustered alone. The covered are the members of both. ",
        groups);
    if (ties.has_egos) {
        text += ties.drops_egos
                    ? "The owners of circles (egos) are left out here, as in the paper. "
                    : "The owners of circles (egos) are kept here, unlike in the paper. ";
    }
    if (both.covered.members > 0) {
        text += fmt::format(
            "Among the {} covered, the two results agree at an adjusted mutual information of "
            "{:.2f} and an adjusted Rand index of {:.2f}, where 0 is chance and 1 is the same.",
            grouped(both.covered.members), both.agreement.ami, both.agreement.ari);
    }
    return element(
        "div", {{"id", "comparison"}},
        element("h3", "Comparison with the ties") + element("p", text) +
            element("table", element("thead", element("tr", headings)) + element("tbody", rows)) +
            note("Higher is better. Compare down a column, never across: each result tends to win "
                 "on the graph that it was found on."));
}

markup size_figure(std::span<const explanation> communities) {
    if (communities.empty()) return {};
    chart frame{"The sizes of the communities", {"Community number"}, {"Members"}};
    if (communities.size() <= most_size_bars) {
        std::vector<bar> bars;
        for (const explanation& each : communities) {
            const auto place = static_cast<double>(bars.size());
            bars.push_back({place - 0.42, place + 0.42, static_cast<double>(each.size)});
            frame.x.names.push_back(std::to_string(each.community));
        }
        return figure("sizes", histogram(frame, bars), "Community sizes.", "The largest is first.");
    }
    frame.x = {"Place by size, largest first", true};
    frame.y.logarithmic = true;
    series sizes;
    // Points a few percent apart are as many as a logarithmic axis can show.
    for (std::size_t rank = 0; rank < communities.size();) {
        rank = std::min(communities.size(), rank + 1 + rank / 16);
        sizes.points.push_back(
            {static_cast<double>(rank), static_cast<double>(communities[rank - 1].size)});
    }
    return figure("sizes", line_chart(frame, std::vector{sizes}), "Community sizes.",
                  "Both axes are logarithmic.");
}

markup weight_chart(const evidence& given, const weight_range& weights) {
    std::string caption =
        fmt::format("Every pair that the {}s join, before any threshold.", given.group_noun());
    if (weights.heavier_edges > 0) {
        caption +=
            fmt::format(" Off the chart: {}.", counted(weights.heavier_edges, "heavier edge"));
    }
    const std::optional<double> margin =
        std::ranges::max(weights.bins, {}, &weight_bin::margin).margin;
    if (margin) {
        caption += fmt::format(" Each count is an estimate, within{}.", plus_minus(margin));
    }
    return figure("weights", draw_weights(weights.bins), "Edge weights.", caption);
}

markup theta_charts(const evidence& given, const theta_study& study) {
    const std::string meaning = fmt::format(
        "Theta is a threshold: edges of that weight or less are dropped. This report uses {}.",
        study.theta);
    if (study.sweep.empty()) {
        return note(meaning +
                    " The charts of other thetas are left out, since clustering this much data "
                    "again for each would take too long; a sweep draws them.");
    }
    const std::size_t members =
        given.circles() ? given.circles()->member_count() : given.cascades()->member_count();
    series isolated;
    for (const sweep_row& row : study.sweep) {
        isolated.points.push_back(
            {row.theta, 100.0 * static_cast<double>(row.isolated) / static_cast<double>(members)});
    }
    const chart frame{
        "Isolated members against theta", {"Theta"}, {"Isolated members (%)", false, {0, 100}}};
    return figure("modularity", draw_sweep(study.sweep, point{study.theta, study.modularity}),
                  "Modularity against theta.", meaning) +
           figure("isolated", line_chart(frame, std::vector{isolated}),
                  "Members with no edge left.",
                  "Lower is better: a theta that raises modularity by cutting members off is no "
                  "gain.");
}

}  // namespace

markup appendix(const roster& shown, const findings& known) {
    const evidence& given = shown.found().given;
    markup charts = size_figure(shown.communities());
    if (known.thetas) {
        charts += weight_chart(given, known.thetas->weights) + theta_charts(given, *known.thetas);
    }
    return describe_method(shown.found(), known) +
           (known.ties ? describe_comparison(given, *known.ties) : markup()) +
           element("div", {{"class", "charts"}}, charts);
}

}  // namespace circlet::detail

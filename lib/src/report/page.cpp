#include "report/page.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

#include <circlet/wording.hpp>
#include "page_assets.hpp"
#include "report/charts.hpp"
#include "report/directory.hpp"
#include "report/figures.hpp"
#include "report/maps.hpp"
#include "report/overview.hpp"

namespace circlet::detail {
namespace {

markup section(std::string_view id, std::string_view heading, const markup& content) {
    return element("section", {{"id", id}}, element("h2", heading) + content) + "\n";
}

markup figure(const markup& drawn, std::string_view subject, const std::string& caption) {
    return element("figure", drawn + element("figcaption", element("b", subject) + " " + caption));
}

markup draw_sizes(const std::vector<explanation>& communities) {
    chart frame{"The sizes of the communities", {"Communities, largest first"}, {"Members"}};
    if (communities.size() <= most_mapped_communities) {
        frame.x.ordinal = true;
        std::vector<bar> bars;
        for (const explanation& each : communities) {
            const auto place = static_cast<double>(bars.size());
            bars.push_back({place - 0.42, place + 0.42, static_cast<double>(each.size)});
        }
        return histogram(frame, bars);
    }
    frame.x.logarithmic = frame.y.logarithmic = true;
    series sizes;
    const std::size_t count = communities.size();
    // Points a few percent apart are as many as a logarithmic axis can show.
    for (std::size_t rank = 1;; rank = std::min(count, rank + 1 + rank / 16)) {
        sizes.points.push_back(
            {static_cast<double>(rank), static_cast<double>(communities[rank - 1].size)});
        if (rank == count) return line_chart(frame, std::vector{sizes});
    }
}

markup draw_isolated(const findings& found) {
    series isolated;
    for (const sweep_row& row : found.sweep) {
        isolated.points.push_back({row.theta, 100.0 * static_cast<double>(row.isolated) /
                                                  static_cast<double>(found.ranks.size())});
    }
    return line_chart(
        {"Isolated members against theta", {"Theta"}, {"Isolated members (%)", false, {0, 100}}},
        std::vector{isolated});
}

markup map_figures(const findings& found) {
    const std::size_t count = found.explanations.size();
    markup figures = figure(
        community_map(found),
        count <= most_mapped_communities ? "The communities."
                                         : fmt::format("The {} largest of {} communities.",
                                                       most_mapped_communities, grouped(count)),
        fmt::format("A disc's area shows the community's size, though none is too small for "
                    "its number. A line's width shows the weight between two{}.",
                    found.links.size() > most_drawn_links
                        ? fmt::format("; the {} heaviest are drawn", most_drawn_links)
                        : ""));
    if (found.ranks.size() > most_drawn_members) return figures;
    return figures +
           figure(member_map(found), "The members.",
                  fmt::format("Colour and shape show the community. The lines are the {}edges, "
                              "wider for more weight.",
                              found.edges.size() > most_drawn_edges
                                  ? grouped(most_drawn_edges) + " heaviest "
                                  : ""));
}

markup chart_figures(const findings& found) {
    const std::uint64_t heavier = found.weights.heavier_edges;
    const std::string tail =
        heavier == 0 ? "" : fmt::format(" Off the chart: {}.", counted(heavier, "heavier edge"));
    return figure(draw_sizes(found.explanations), "Community sizes.",
                  found.explanations.size() > most_mapped_communities ? "Both axes are logarithmic."
                                                                      : "A bar for each.") +
           figure(draw_weights(found.weights.bins), "Edge weights.",
                  fmt::format("Every pair that the {}s join, before any threshold.{}",
                              found.evidence, tail)) +
           figure(draw_sweep(found.sweep), "Modularity against theta.",
                  fmt::format("Theta drops the edges of that weight or less; this report uses {}.",
                              found.theta)) +
           figure(draw_isolated(found), "Isolated members against theta.",
                  "A theta that raises modularity by cutting people off is no gain.");
}

markup body_of(const findings& found) {
    if (found.ranks.empty()) return element("p", "The input has no members.");
    markup body =
        section("summary", "Summary", overview(found)) +
        section("figures", "Figures", element("div", map_figures(found) + chart_figures(found)));
    if (found.comparison) {
        body += section("comparison", "Comparison with the ties", comparison_section(found));
    }
    return body + section("search", "Find a member", member_search(found)) +
           section("communities", "Communities", community_table(found));
}

}  // namespace

markup page(const findings& found) {
    const std::string title = "Communities in " + found.title;
    const markup head =
        empty_element("meta", {{"charset", "utf-8"}}) +
        empty_element("meta", {{"name", "viewport"}, {"content", "width=device-width"}}) +
        empty_element("meta", {{"http-equiv", "Content-Security-Policy"},
                               {"content",
                                "default-src 'none'; style-src 'unsafe-inline'; script-src "
                                "'unsafe-inline'"}}) +
        element("title", title) + element("style", markup::verbatim(std::string(page_style)));
    markup body =
        element("header", element("h1", title) + element("p", {{"class", "note"}}, found.method)) +
        element("main", body_of(found));
    if (!found.ranks.empty()) body += element("script", markup::verbatim(std::string(page_script)));
    return markup::verbatim("<!DOCTYPE html>\n") +
           element("html", {{"lang", "en"}}, element("head", head) + element("body", body)) + "\n";
}

}  // namespace circlet::detail

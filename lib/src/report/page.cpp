#include "report/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <circlet/detail/wording.hpp>

#include "report/appendix.hpp"
#include "report/directory.hpp"
#include "report/maps.hpp"
#include "report/overview.hpp"
#include "report/page_assets.hpp"
#include "score/key_members.hpp"

namespace circlet::detail {
namespace {

markup section(std::string_view id, std::string_view heading, const markup& content) {
    return element("section", {{"id", id}}, element("h2", heading) + content) + "\n";
}

markup navigation(const roster& shown) {
    const std::string_view prompt =
        shown.names_members() ? "Find a member or a community" : "Find a community";
    const markup links = element("a", {{"href", "#map"}}, "Map") +
                         element("a", {{"href", "#communities"}}, "Communities") +
                         element("a", {{"href", "#method"}}, "Method");
    const markup search = empty_element("input", {{"id", "query"},
                                                  {"type", "search"},
                                                  {"autocomplete", "off"},
                                                  {"placeholder", prompt},
                                                  {"aria-label", prompt}}) +
                          element("div", {{"id", "matches"}, {"hidden", ""}}, "");
    return element("nav", element("div", {{"class", "links"}}, links) +
                              element("div", {{"id", "search"}, {"role", "search"}}, search));
}

markup heading(const std::string& title, const roster& shown) {
    const evidence& given = shown.found().given;
    const std::string source = is_plain_graph(given)
                                   ? "with " + counted(given.ties()->graph.edge_count(), "tie")
                                   : "in " + counted(given.group_count(), given.group_noun()) +
                                         (is_mixed(given) ? ", and their ties" : "");
    return element(
        "header",
        element("h1", title) +
            element("p",
                    fmt::format("From {} {}: ", counted(shown.ranks().size(), "member"), source) +
                        element("strong", shown.counts() + ".")));
}

/// The style sheet shows one of the two.
markup both_widths(markup (*draw)(const roster&, const map_format&), const roster& shown) {
    return element("div", {{"class", "wide"}}, draw(shown, wide_map)) +
           element("div", {{"class", "narrow"}}, draw(shown, narrow_map));
}

markup map_figure(const roster& shown) {
    const evidence& given = shown.found().given;
    return figure(
        "map", both_widths(community_map, shown), "Choose a community to see who is in it.",
        fmt::format("A disc's area shows its number of members. Lines lead to its closest "
                    "neighbours, and are wider the more {} they share.",
                    is_judged_by_ties(given) ? "ties" : fmt::format("{}s", given.group_noun())));
}

markup members_section(const roster& shown) {
    if (shown.ranks().size() > most_mapped_members) return {};
    return section("everyone", "Everyone",
                   figure("members", both_widths(member_map, shown), "Each dot is a member.",
                          "A line joins two who are linked, and is wider for a stronger link."));
}

markup privacy_note(const roster& shown) {
    const circle_set* circles = shown.found().given.circles();
    std::string text = shown.names_members() ? "" : "This page names no member. ";
    if (shown.level() != disclosure::everything && circles && !circles->owners().empty()) {
        text +=
            "This page does not say who owns a circle, and shows its name only where several "
            "owners "
            "use that name.";
    }
    return text.empty() ? markup() : note(text);
}

/// What is left of the table for a reader whose viewer runs no script.
markup list_without_script(const roster& shown) {
    constexpr std::size_t most = 100;
    const std::span<const explanation> all = shown.communities();
    markup items;
    for (const explanation& each : all.first(std::min(most, all.size()))) {
        items += element("li", element("bdi", each.name) + ": " + counted(each.size, "member"));
    }
    return element("noscript", note("These are the largest. The table, the search and the lists of "
                                    "members need JavaScript.") +
                                   element("ol", items));
}

}  // namespace

markup page(const std::string& input, const roster& shown, const findings& known) {
    const std::string title = input.empty() ? "Communities" : "Communities in " + input;
    const markup head =
        empty_element("meta", {{"charset", "utf-8"}}) +
        empty_element("meta", {{"name", "viewport"}, {"content", "width=device-width"}}) +
        empty_element("meta", {{"http-equiv", "Content-Security-Policy"},
                               {"content",
                                "default-src 'none'; style-src 'unsafe-inline'; script-src "
                                "'unsafe-inline'; img-src data:"}}) +
        element("title", title) + element("style", markup::verbatim(std::string(page_style)));
    const markup content =
        heading(title, shown) + map_figure(shown) +
        element("section", {{"id", "summary"}, {"aria-label", "Summary"}}, overview(shown, known)) +
        section("communities", "The communities",
                privacy_note(shown) + directory(shown, known) + list_without_script(shown)) +
        members_section(shown) + section("method", "How they were found", appendix(shown, known));
    const markup body =
        navigation(shown) + element("main", content) +
        element("script", {{"type", "module"}}, markup::verbatim(std::string(page_script)));
    return markup::verbatim("<!DOCTYPE html>\n") +
           element("html", {{"lang", "en"}}, element("head", head) + element("body", body)) + "\n";
}

}  // namespace circlet::detail

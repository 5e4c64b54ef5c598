#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>

#include <circlet/explain.hpp>
#include <circlet/jobs.hpp>

#include "score/traits.hpp"

namespace circlet {
namespace {

/// For each member, their other communities and a `figure` for each, as "3:0.412 7:0.25".
name_table overlap_cells(std::span<const affiliation> others, std::size_t member_count,
                         double (*figure)(const affiliation&)) {
    name_table cells;
    auto next = others.begin();
    for (std::size_t member = 0; member < member_count; ++member) {
        std::string text;
        for (; next != others.end() && next->member == member; ++next) {
            text +=
                fmt::format("{}{}:{:.3g}", text.empty() ? "" : " ", next->community, figure(*next));
        }
        cells.push_back(text);
    }
    return cells;
}

void add_overlap_columns(table& rows, std::span<const affiliation> others) {
    rows.add("overlap", overlap_cells(others, rows.row_count,
                                      [](const affiliation& each) { return each.share; }));
    if (std::ranges::none_of(others,
                             [](const affiliation& each) { return each.margin.has_value(); }))
        return;
    rows.add("overlap_error", overlap_cells(others, rows.row_count, [](const affiliation& each) {
                 return each.margin.value_or(0.0);
             }));
}

void add_member_columns(table& rows, const detection& found, bool with_labels) {
    rows.add("community", found.communities());
    if (found.options.keep_levels) {
        for (std::size_t level = 0; level < found.result.levels.size(); ++level) {
            rows.add(fmt::format("level_{}", level), found.result.levels[level]);
        }
    }
    if (!found.firmness.empty()) {
        rows.add("confidence", found.firmness);
        rows.add("stability", found.stability);
    }
    if (found.overlap) add_overlap_columns(rows, *found.overlap);

    const evidence& given = found.given;
    const bool is_plain_graph = given.circles() == nullptr && given.cascades() == nullptr;
    if (with_labels && is_plain_graph && !given.ties()->labels.empty()) {
        rows.columns.push_back(
            {"label", [given](std::size_t row) { return given.ties()->labels[row]; }});
    }
}

/// "choir (100% against 4%); alto (62% against 0%)".
std::string trait_list(std::span<const trait> traits) {
    std::vector<std::string> parts;
    for (const trait& each : traits) {
        parts.push_back(fmt::format("{} ({:.0f}% against {:.0f}%)", each.label, 100 * each.inside,
                                    100 * each.outside));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

/// As a `trait` is labelled.
std::string circle_label(const circle_set& circles, std::size_t circle) {
    const std::string_view owner = circles.owner_of(circle);
    const std::string_view name = circles.name_of(circle);
    if (!name.empty()) return fmt::format("{}{}{}", owner, owner.empty() ? "" : "/", name);
    return detail::describe_origin(circles.origin_of(circle));
}

/// The circles that the bipartite objective put in each community, as "choir; drama".
std::unordered_map<index_type, std::string> own_circle_lists(const detection& found) {
    std::unordered_map<index_type, std::string> lists;
    const partition& communities = found.result.circle_communities;
    for (std::size_t circle = 0; circle < communities.size(); ++circle) {
        std::string& list = lists[communities[circle]];
        list += (list.empty() ? "" : "; ") + circle_label(*found.given.circles(), circle);
    }
    return lists;
}

}  // namespace

table member_table(const detection& found) {
    table rows{"members", found.members().size()};
    rows.columns.push_back(
        {"member", [given = found.given](std::size_t row) { return given.members()[row]; }});
    add_member_columns(rows, found, found.with_labels);
    return rows;
}

table member_attributes(const detection& found) {
    table rows{"members", found.members().size()};
    add_member_columns(rows, found, true);
    return rows;
}

table explanation_table(const detection& found) {
    const auto explanations = std::make_shared<std::vector<explanation>>(
        explain_communities(found.given, found.communities(),
                            with_limits(explain_options(), limits_of(found.options))));
    table rows{"communities", explanations->size()};
    const auto add_text = [&](std::string heading, const auto& text_of) {
        name_table texts;
        for (const explanation& each : *explanations) texts.push_back(text_of(each));
        rows.add(std::move(heading), std::move(texts));
    };
    rows.add("community", explanations, &explanation::community);
    rows.add("size", explanations, &explanation::size);
    add_text(fmt::format("{}s", found.given.group_noun()),
             [](const explanation& each) { return trait_list(each.circles); });
    add_text("words", [](const explanation& each) { return trait_list(each.words); });
    add_text("central", [&](const explanation& each) {
        std::vector<std::string_view> names;
        for (const index_type member : each.central) names.push_back(found.members()[member]);
        return fmt::to_string(fmt::join(names, "; "));
    });
    if (!found.stability.empty()) {
        rows.add("stability", explanations, [stability = found.stability](const explanation& each) {
            return stability[each.central.front()];
        });
    }
    add_text("name", [](const explanation& each) { return each.name; });
    add_text("bridges", [&](const explanation& each) {
        std::vector<std::string> parts;
        for (const auto& [member, other] : each.bridges) {
            parts.push_back(fmt::format("{} (to {})", found.members()[member], other));
        }
        return fmt::to_string(fmt::join(parts, "; "));
    });
    rows.add("more_central", explanations, &explanation::more_central);
    if (found.options.objective == objective::bipartite) {
        auto lists = own_circle_lists(found);
        add_text("own_circles", [&](const explanation& each) { return lists[each.community]; });
    }
    return rows;
}

}  // namespace circlet

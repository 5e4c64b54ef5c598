#include "io/read/column_advice.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "io/read/cell_values.hpp"
#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t most_offers = 4;

bool holds_numbers(column_content content) {
    return content != column_content::text && content != column_content::empty;
}

bool is_time_heading(std::string_view heading) {
    return cascade_table.roles[2].rank_of(heading).has_value();
}

message joined_by_or(std::span<const message> offers) {
    message all;
    for (const message& offer : offers.first(std::min(offers.size(), most_offers)))
        all += all.text().empty() ? offer : message(" or ") + offer;
    return all;
}

/// The ways in which columns that are not read could be.
message offer_uses(const input_file& file, const row_layout& layout, const table_sample& body,
                   std::span<const std::size_t> unread) {
    const bool of_circles = layout.kind == &membership_table;
    if (!of_circles && layout.kind != &edge_table) return {};
    const std::string& given = file.options.columns;
    std::string with_circles = given;
    if (of_circles &&
        column_choice(membership_table, given).given_for(circle_column, layout.headings).empty()) {
        for (const std::size_t column : layout.columns.of(circle_column))
            with_circles = with_column(with_circles, "circle", layout.headings[column]);
    }
    std::vector<message> weights;
    std::vector<message> circles;
    for (const std::size_t column : unread) {
        const std::string& heading = layout.headings[column];
        if (of_circles && membership_table.roles[circle_column].rank_of(heading_stem(heading))) {
            circles.emplace_back(setting{"columns", with_column(with_circles, "circle", heading)});
        } else if (holds_numbers(body.content(column)) &&
                   !layout.has(of_circles ? std::size_t{strength_column} : 2) &&
                   !is_index_heading(heading) && !is_time_heading(heading) &&
                   !heading_key(heading).ends_with("id") &&
                   (of_circles || is_number_like(body.rows()[0][column]))) {
            weights.emplace_back(setting{"columns", with_column(given, "weight", heading)});
        }
    }
    message uses;
    if (!weights.empty())
        uses += compose("; for {}, give {}", of_circles ? "strengths" : "weights",
                        joined_by_or(weights));
    if (!circles.empty()) uses += compose("; for more circles, give {}", joined_by_or(circles));
    return uses;
}

/// The filled columns that have a heading, other than times.
std::vector<std::size_t> usable_columns(const table_top& top) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < top.header.headings.size(); ++column) {
        const std::string& heading = top.header.headings[column];
        if (!is_index_heading(heading) && !is_time_heading(heading) &&
            top.body.content(column) != column_content::empty)
            columns.push_back(column);
    }
    return columns;
}

/// Whether each column could list the members of a circle: none has a value twice or a gap.
bool may_be_circle_columns(const table_top& top) {
    if (is_known_heading(top.header.headings[0])) return false;
    const auto is_list = [&](std::size_t column) {
        const auto is_filled = [&](const sampled_row& each) { return !each[column].empty(); };
        return top.body.distinct_share(column) > 0.95 &&
               std::ranges::is_partitioned(top.body.rows(), is_filled);
    };
    return std::ranges::all_of(usable_columns(top), is_list);
}

/// Whether some value stands in two columns, as a member of two circles would.
bool columns_overlap(const table_top& top) {
    std::unordered_map<std::string_view, std::size_t> column_of;
    for (const sampled_row& each : top.body.rows()) {
        for (const std::size_t column : usable_columns(top)) {
            const std::string_view cell = each[column];
            if (!cell.empty() && !is_number_like(cell) &&
                column_of.emplace(cell, column).first->second != column)
                return true;
        }
    }
    return false;
}

/// The column with the best heading for `role`, or `no_column`.
std::size_t best_headed(const table_top& top, const column_role& role) {
    std::size_t best = no_column;
    for (const std::size_t column : usable_columns(top)) {
        const std::optional<int> rank = role.rank_of(top.header.headings[column]);
        if (rank && (best == no_column || rank < role.rank_of(top.header.headings[best])))
            best = column;
    }
    return best;
}

/// The choices of a member's and a circle's column that suit the table. Without a usual heading,
/// the members are the first column whose values vary the most.
std::vector<message> offer_pairs(const table_top& top, const table_kind& kind,
                                 const std::string& given) {
    const std::vector<std::string>& headings = top.header.headings;
    const column_choice choice(kind, given);
    const auto settled = [&](std::size_t role) {
        const std::vector<std::size_t> named = choice.given_for(role, headings);
        return named.empty() ? best_headed(top, kind.roles[role]) : named[0];
    };
    const std::size_t circle = settled(circle_column);
    std::size_t member = settled(member_column);
    std::vector<std::size_t> others = usable_columns(top);
    std::erase_if(others, [&](std::size_t column) { return column == member || column == circle; });
    const person_columns person(headings);
    const bool by_full_name = member == no_column && person.has_full_name();
    if (by_full_name) {
        std::erase_if(others, [&](std::size_t column) {
            return column == person.given || column == person.family;
        });
    } else if (member == no_column && circle == no_column) {
        if (others.size() < 2) return {};
        member = others[0];
        if (top.body.distinct_share(others[1]) > 2 * top.body.distinct_share(member))
            member = others[1];
        std::erase(others, member);
    }
    std::stable_partition(others.begin(), others.end(), [&](std::size_t column) {
        return !holds_numbers(top.body.content(column));
    });

    const auto name = [&](const std::string& columns, std::size_t role, std::size_t column) {
        const bool needed = column != no_column && choice.given_for(role, headings).empty();
        return needed ? with_column(columns, kind.roles[role].name, headings[column]) : columns;
    };
    std::vector<message> offers;
    for (const std::size_t other : others) {
        // A column of words is a likelier name than one of numbers, which may be weights.
        if (!offers.empty() && holds_numbers(top.body.content(other))) break;
        const bool is_member = circle != no_column;
        offers.emplace_back(
            setting{"columns", name(name(given, member_column, is_member ? other : member),
                                    circle_column, is_member ? circle : other)});
    }
    return offers;
}

message offer_groupings(const table_top& top, const table_kind& kind, const std::string& given) {
    const bool lists = given.empty() && may_be_circle_columns(top);
    const message columns =
        compose("{} if each column lists a circle's members", setting{"format", "columns"});
    if (lists && columns_overlap(top)) return columns;

    std::vector<message> offers;
    if (const std::vector<message> pairs = offer_pairs(top, kind, given); !pairs.empty())
        offers.push_back(joined_by_or(pairs));
    const std::vector<std::size_t> usable = usable_columns(top);
    const auto is_numeric_column = [&](std::size_t column) {
        return holds_numbers(top.body.content(column));
    };
    if (usable.size() > 2 && top.body.distinct_share(usable[0]) == 1 &&
        std::all_of(usable.begin() + 1, usable.end(), is_numeric_column))
        offers.push_back(
            compose("{} if each column of numbers is a circle", setting{"format", "matrix"}));
    if (lists) offers.push_back(columns);
    return joined_by_or(offers);
}

/// The roles of `kind` under the headings in their order.
message offer_in_order(const table_top& top, const table_kind& kind) {
    std::vector<std::string> headings(top.named_headings().begin(), top.named_headings().end());
    std::array<std::string, 3> chosen;
    const auto take = [&](std::size_t role, auto heading) {
        if (heading == headings.end()) return;
        chosen[role] = *heading;
        headings.erase(heading);
    };
    for (std::size_t role = 0; role < kind.required; ++role)
        take(role, std::ranges::find_if(headings, [&](const std::string& heading) {
                 return kind.roles[role].rank_of(heading).has_value();
             }));
    std::erase_if(headings, [](const std::string& heading) {
        return is_time_heading(heading) || edge_table.roles[2].rank_of(heading);
    });
    std::string columns;
    for (std::size_t role = 0; role < kind.required; ++role) {
        if (chosen[role].empty()) take(role, headings.begin());
        if (chosen[role].empty()) return {};
        columns = with_column(columns, kind.roles[role].name, chosen[role]);
    }
    return compose("{} if that is what they hold", setting{"columns", columns});
}

std::string required_roles(const table_kind& kind) {
    return fmt::format("the {}{} the {}{}", kind.roles[0].name, kind.required > 2 ? "," : " and",
                       kind.roles[1].name,
                       kind.required > 2 ? fmt::format(" and the {}", kind.roles[2].name) : "");
}

}  // namespace

std::string quoted_list(std::span<const std::string> texts) {
    constexpr std::size_t most = 8;
    const std::size_t shown = texts.size() > most + 1 ? most : texts.size();
    std::string list;
    for (std::size_t at = 0; at < shown; ++at) {
        if (at > 0) list += at + 1 == texts.size() ? " and " : ", ";
        list += in_quotes(texts[at]);
    }
    return shown == texts.size() ? list : fmt::format("{} and {} more", list, texts.size() - shown);
}

void mention_unread_columns(input_file& file, const row_layout& layout) {
    const column_choice choice(*layout.kind, file.options.columns);
    const person_columns person(layout.columns.full_names ? layout.headings
                                                          : std::span<const std::string>());
    std::vector<std::size_t> unread;
    for (std::size_t column = 0; column < layout.headings.size(); ++column) {
        const bool of_person = column == person.middle || column == person.family ||
                               column == person.email || column == person.phone;
        if (!layout.columns.holds(column) && !of_person && !choice.skips(layout.headings[column]))
            unread.push_back(column);
    }
    // What circlet writes beside a community, such as its firmness, is no news.
    const bool own_result = layout.kind == &partition_table && layout.headings[0] == "member" &&
                            layout.headings[1] == "community";
    if (unread.empty() || own_result) return;

    const table_sample body(file.text.peek(max_quoted_row), layout.style, layout.headings);
    std::erase_if(unread, [&](std::size_t column) {
        return layout.headings[column].empty() && body.content(column) == column_content::empty;
    });
    if (unread.empty()) return;
    std::vector<std::string> names;
    for (const std::size_t column : unread) {
        const std::string& heading = layout.headings[column];
        names.push_back(heading.empty() ? fmt::format("(column {})", column + 1) : heading);
    }
    if (unread.size() == 1 && unread[0] == 0 && is_index_heading(layout.headings[0]))
        return file.notify(file.text.place(0),
                           "the first column is taken for row names, and is not read");
    file.notify(
        file.text.place(0),
        compose("{} {} {} not read{}", names.size() == 1 ? "column" : "columns", quoted_list(names),
                names.size() == 1 ? "is" : "are", offer_uses(file, layout, body, unread)));
}

void refuse_named_columns(input_file& file, const table_kind& kind) {
    const setting given{"columns", file.options.columns};
    const std::optional<table_top> top = top_of(file);
    if (!top) refuse("it has no rows, and so none of the headings of {}", given);
    if (const auto missing = column_choice(kind, given.value).missing_from(top->header.headings)) {
        refuse("no column is headed {}, as {} says; the first row has {}", in_quotes(*missing),
               given, quoted_list(top->header.headings));
    }
    refuse_unknown_headings(file, *top, kind);
}

void refuse_unknown_headings(const input_file& file, const table_top& top, const table_kind& kind) {
    message offers = kind.of_groups ? offer_groupings(top, kind, file.options.columns)
                                    : offer_in_order(top, kind);
    if (offers.text().empty()) {
        refuse("its headings are {}, but it needs a column each for {}",
               quoted_list(top.named_headings()), required_roles(kind));
    }
    // A row of names may be data, unless the rows below are plainly a table.
    const bool plain =
        top.is_evident_header() || (may_be_circle_columns(top) && columns_overlap(top));
    const message if_data =
        top.named_headings().size() == 2
            ? compose("; or if that row is data, {}", setting{"columns", "member,circle"})
            : compose("; or if that row is data, {} for a circle on each line",
                      setting{"format", "groups"});
    refuse("its headings, {}, do not say which are {}; give {}{}",
           quoted_list(top.named_headings()), required_roles(kind), offers,
           plain || &kind != &membership_table ? message() : if_data);
}

void refuse_unheaded_circles(const input_file& file, std::size_t width) {
    const message pairs = width == 2 ? compose("{} or {} for a membership on each line",
                                               setting{"columns", "member,circle"},
                                               setting{"columns", "circle,member"})
                                     : compose(
                                           "{} for a membership on each line, with the roles in "
                                           "the file's order and - for a column to skip",
                                           setting{"columns", "member,circle"});
    if (file.options.format == file_format::table)
        refuse("no header says which column is which; give {}", pairs);
    refuse(
        "neither the name nor a header says how this holds circles; give {} for a circle on each "
        "line, "
        "{} if each line starts with the circle's name{}",
        setting{"format", "groups"}, setting{"format", "circles"},
        width < 2 ? message() : message(", or ") + pairs);
}

}  // namespace circlet::detail

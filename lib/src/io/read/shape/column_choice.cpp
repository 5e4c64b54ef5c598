#include "io/read/shape/column_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/read/refusal.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

std::string without_line_breaks(std::string_view heading) {
    std::string line(heading);
    std::ranges::replace_if(line, is_line_break, ' ');
    return line;
}

std::string comparable(std::string_view heading) {
    const bool valid = find_invalid_text(heading) == std::string_view::npos;
    return lower_case(valid ? without_line_breaks(composed(heading)) : "");
}

[[noreturn]] void refuse_columns(const table_kind& kind, std::string_view cause) {
    std::vector<std::string_view> others;
    for (const column_role& role : std::span(kind.roles).subspan(2)) {
        if (!role.name.empty()) others.push_back(role.name);
    }
    throw option_error(compose(
        "{} {}; this input takes {}, {} and {}{}, with - for a column to skip", setting{"columns"},
        cause, kind.roles[0].name, kind.roles[1].name, kind.required < 3 ? "optionally " : "",
        fmt::to_string(fmt::join(others, " and "))));
}

/// Removes the first item of the option. A comma in a heading ends it only if `role=` follows.
std::string_view take_item(std::string_view& columns) {
    const auto starts_item = [&](std::size_t at) {
        const std::size_t end =
            lower_case(columns).find_first_not_of("abcdefghijklmnopqrstuvwxyz-_ ", at);
        return at == columns.size() || (end != std::string::npos && columns[end] == '=');
    };
    std::size_t end = columns.find(',');
    while (columns.find('=') < end && end != std::string_view::npos && !starts_item(end + 1))
        end = columns.find(',', end + 1);
    const std::string_view item = columns.substr(0, end);
    columns.remove_prefix(std::min(columns.size(), item.size() + 1));
    return item;
}

bool has_usual_heading(const column_positions& columns, std::size_t role,
                       column_choice::header headings) {
    if (columns[role] >= headings.size()) return false;
    const std::string& heading = headings[columns[role]];
    return is_known_heading(columns.further[role].empty() ? heading : heading_stem(heading));
}

}  // namespace

void column_positions::add(std::size_t role, std::size_t column) {
    if (first[role] == no_column) {
        first[role] = column;
    } else {
        further.at(role).push_back(column);
    }
}

std::vector<std::size_t> column_positions::of(std::size_t role) const {
    if (first[role] == no_column) return {};
    std::vector<std::size_t> all{first[role]};
    if (role < further.size()) all.insert(all.end(), further[role].begin(), further[role].end());
    return all;
}

bool column_positions::holds(std::size_t column) const {
    const auto is_in = [&](const auto& columns) { return std::ranges::count(columns, column) > 0; };
    return is_in(first) || std::ranges::any_of(further, is_in);
}

column_choice::column_choice(const table_kind& kind, std::string_view columns)
    : kind_(kind), text_(columns) {
    if (columns.empty()) return;
    const bool by_heading = columns.find('=') != std::string_view::npos;
    column_positions positions;
    for (std::size_t position = 0; !columns.empty(); ++position) {
        const std::string_view item = take_item(columns);
        const std::size_t equals = item.find('=');
        const std::size_t role = role_of(trimmed(item.substr(0, equals)));
        if (equals != std::string_view::npos) {
            const std::string_view heading = trimmed(item.substr(equals + 1));
            named_.push_back({role, std::string(heading), comparable(heading)});
        }
        if (role == no_column) continue;
        if (positions[role] != no_column && !kind.may_repeat(role))
            refuse_columns(kind, fmt::format("gives the {} twice", kind.roles[role].name));
        positions.add(role, position);
    }
    if (by_heading) return;
    for (std::size_t role = 0; role < kind.required; ++role) {
        if (positions[role] != no_column) continue;
        refuse_columns(kind, fmt::format("does not say which is the {}", kind.roles[role].name));
    }
    listed_ = positions;
}

std::optional<column_positions> column_choice::under(header headings) const {
    if (listed_) {
        const bool headed =
            has_usual_heading(*listed_, 0, headings) && has_usual_heading(*listed_, 1, headings);
        return headed ? listed_ : std::nullopt;
    }
    if (missing_from(headings)) return std::nullopt;

    column_positions found;
    std::array<std::vector<std::size_t>, max_roles> claims;
    // The members come last, since they are the dearest to find.
    for (std::size_t role = max_roles; role-- > 0;) {
        claims[role] = given_for(role, headings);
        if (claims[role].empty()) claims[role] = claims_to(role, headings);
        if (role == member_column && kind_.of_groups)
            settle_members(headings, claims[role], found.full_names);
        if (claims[role].empty() && role < kind_.required) return std::nullopt;
    }
    if (claims[0][0] == claims[1][0]) return std::nullopt;

    for (std::size_t role = 0; role < max_roles; ++role) {
        const bool several =
            kind_.may_repeat(role) && (!given_for(role, headings).empty() ||
                                       claims[role] == numbered_columns(role, headings));
        if (claims[role].size() > 1 && !several)
            refuse_rivals(role, headings[claims[role][0]], headings[claims[role][1]]);
        for (const std::size_t column : claims[role]) found.add(role, column);
    }
    return found;
}

std::vector<std::size_t> column_choice::given_for(std::size_t role, header headings) const {
    if (listed_) return listed_->of(role);
    std::vector<std::size_t> columns;
    if (std::ranges::count(named_, role, &named_column::role) == 0) return columns;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const std::string key = comparable(headings[column]);
        const auto names_it = [&](const named_column& each) {
            return each.role == role && each.key == key;
        };
        if (std::ranges::any_of(named_, names_it)) columns.push_back(column);
    }
    return columns;
}

bool column_choice::skips(std::string_view heading) const {
    return std::ranges::any_of(named_, [&](const named_column& each) {
        return each.role == no_column && each.key == comparable(heading);
    });
}

std::optional<std::string> column_choice::missing_from(header headings) const {
    if (named_.empty()) return std::nullopt;
    std::vector<std::string> keys(headings.size());
    std::ranges::transform(headings, keys.begin(), comparable);
    for (const named_column& each : named_) {
        if (std::ranges::count(keys, each.key) == 0) return each.heading;
    }
    return std::nullopt;
}

std::size_t column_choice::role_of(std::string_view word) const {
    for (std::size_t role = 0; role < max_roles; ++role) {
        if (kind_.roles[role].rank_of(word)) return role;
    }
    // A role of another kind of table, such as the time of an edge, is a column to skip.
    if (word.empty() || word == "-" || word == "_" || word == "skip" || is_known_heading(word)) {
        return no_column;
    }
    refuse_columns(kind_, fmt::format("has no role {}", in_quotes(word)));
}

bool column_choice::is_named(std::string_view heading) const {
    return !named_.empty() &&
           std::ranges::count(named_, comparable(heading), &named_column::key) > 0;
}

std::vector<std::size_t> column_choice::claims_to(std::size_t role, header headings) const {
    std::vector<std::size_t> best;
    int best_rank = 0;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const std::optional<int> rank = kind_.roles[role].rank_of(headings[column]);
        if (!rank || is_named(headings[column]) || (!best.empty() && *rank > best_rank)) continue;
        if (*rank < best_rank) best.clear();
        best.push_back(column);
        best_rank = *rank;
    }
    std::vector<std::size_t> numbered = numbered_columns(role, headings);
    const bool numbered_lead =
        !numbered.empty() &&
        (std::ranges::includes(numbered, best) ||
         kind_.roles[role].rank_of(heading_stem(headings[numbered[0]])) < best_rank);
    return numbered_lead ? numbered : best;
}

std::vector<std::size_t> column_choice::numbered_columns(std::size_t role, header headings) const {
    if (&kind_ == &partition_table || !kind_.may_repeat(role)) return {};
    std::vector<std::size_t> columns;
    std::string best_stem;
    // `id1,id2` and `name1,name2` are the ends of an edge.
    int best_rank = role == member_column ? column_role::vague_rank : 2 * column_role::item_rank;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const std::string stem = heading_stem(headings[column]);
        const std::optional<int> rank = kind_.roles[role].rank_of(stem);
        if (!rank || is_named(headings[column])) continue;
        if (&kind_ == &edge_table && *rank < column_role::vague_rank) continue;
        if (*rank < best_rank) {
            columns.clear();
            best_rank = *rank;
            best_stem = stem;
        }
        if (stem == best_stem) columns.push_back(column);
    }
    if (columns.size() < 2) columns.clear();
    return columns;
}

/// A first and a last name make one id, unless another column has a better one. And beside a lone
/// column of circles, row names are the members.
void column_choice::settle_members(header headings, std::vector<std::size_t>& members,
                                   bool& full_names) const {
    if (const person_columns person(headings); person.has_full_name()) {
        const auto is_part_of_name = [&](std::size_t column) {
            // Outlook's exports have an `Account`, which is no id.
            const std::string key = heading_key(headings[column]);
            return column == person.given || column == person.family || column == person.middle ||
                   key == "name" || key == "account";
        };
        const bool named_alone = members.size() == 1 && is_named(headings[members[0]]);
        full_names = !named_alone && std::ranges::all_of(members, is_part_of_name) &&
                     !skips(headings[person.family]);
        if (full_names) members = {person.given};
    }
    const bool heads_labels =
        headings.size() == 2 || (&kind_ == &partition_table && headings.size() > 2 &&
                                 kind_.roles[circle_column].rank_of(headings[1]));
    if (members.empty() && heads_labels && is_index_heading(headings[0])) members = {0};
}

void column_choice::refuse_rivals(std::size_t role, std::string_view first,
                                  std::string_view second) const {
    const std::string_view name = kind_.roles[role].name;
    if (comparable(first) == comparable(second))
        refuse("two columns are headed {}, and either could be the {}; rename one",
               in_quotes(first), name);
    const std::string with_first = with_column(text_, name, first);
    const bool both = &kind_ == &membership_table && role == circle_column;
    refuse("either column {} or {} could be the {}; give {} or {}{}", in_quotes(first),
           in_quotes(second), name, setting{"columns", with_first},
           setting{"columns", with_column(text_, name, second)},
           both ? compose(", or {} for both",
                          setting{"columns", with_column(with_first, name, second)})
                : message());
}

std::string with_column(std::string_view columns, std::string_view role, std::string_view heading) {
    return fmt::format("{}{}{}={}", columns, columns.empty() ? "" : ",", role,
                       without_line_breaks(heading));
}

}  // namespace circlet::detail

#include "io/read/shape/column_offers.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"

namespace circlet::detail {
namespace {

using column_list = std::vector<std::size_t>;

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

/// Ticks can be strengths, unless none is set.
bool may_hold_weights(const table_sample& body, std::size_t column, bool takes_ticks) {
    return std::ranges::any_of(body.rows(), [&](const sampled_row& each) {
        const std::optional<bool> tick = parse_tick(each[column]);
        return tick != false && (is_number_like(each[column]) || (tick && takes_ticks));
    });
}

/// The filled columns that have a heading, other than times.
column_list usable_columns(const table_top& top) {
    column_list columns;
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
    const std::vector<std::string>& headings = top.header.headings;
    const auto is_list = [&](std::size_t column) {
        const auto is_filled = [&](const sampled_row& each) { return !each[column].empty(); };
        return !membership_table.roles[member_column].rank_of(headings[column]) &&
               top.body.distinct_share(column) > 0.95 &&
               std::ranges::is_partitioned(top.body.rows(), is_filled);
    };
    return !is_known_heading(headings[0]) && std::ranges::all_of(usable_columns(top), is_list);
}

/// Those of `columns` that share a value, other than a number or a tick, with another of them.
column_list overlapping_columns(const table_top& top, column_list columns) {
    std::unordered_map<std::string_view, std::size_t> column_of;
    std::unordered_set<std::size_t> overlapping;
    for (const sampled_row& each : top.body.rows()) {
        for (const std::size_t column : columns) {
            const std::string_view cell = each[column];
            if (is_mark_like(cell) || is_placeholder(cell)) continue;
            const std::size_t first = column_of.emplace(cell, column).first->second;
            if (first != column) overlapping.insert({first, column});
        }
    }
    std::erase_if(columns, [&](std::size_t column) { return !overlapping.contains(column); });
    return columns;
}

/// Whether two rows share a value or an item of a list, as two members of a circle do.
bool groups_rows(const table_top& top, std::size_t column) {
    std::unordered_set<std::string_view> seen;
    for (const sampled_row& each : top.body.rows()) {
        for (std::string_view rest = each[column]; !rest.empty();) {
            const std::string_view item = trimmed(take_until(rest, ",;|\n"));
            if (!item.empty() && !seen.insert(item).second) return true;
        }
    }
    return false;
}

/// Keeps the columns that `suit`, unless none does.
template <class Suit>
void prefer(column_list& columns, const Suit& suit) {
    if (std::ranges::any_of(columns, suit))
        std::erase_if(columns, [&](std::size_t column) { return !suit(column); });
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

/// Chooses the columns of members and of circles that a refusal offers.
class pair_offers {
public:
    pair_offers(const table_top& top, const table_kind& kind, const std::string& given)
        : top_(top),
          kind_(kind),
          given_(given),
          choice_(kind, given),
          others_(usable_columns(top)) {
        member_ = settled(member_column);
        circle_ = settled(circle_column);
        const person_columns person(top.header.headings);
        const bool by_full_name = member_ == no_column && person.has_full_name();
        // In `movie,title,genres` the films are the members, since no two rows share one.
        if (member_ == no_column && !by_full_name && circle_ == 0 && !is_given(circle_column) &&
            kind.roles[circle_column].rank_of(heading(0)) >= column_role::item_rank &&
            !groups_rows(top, 0))
            std::swap(member_, circle_);
        std::erase_if(others_, [&](std::size_t column) {
            return column == member_ || column == circle_ ||
                   (by_full_name && (column == person.given || column == person.family));
        });
        if (!by_full_name && member_ == no_column && circle_ == no_column) take_most_varied();
        if (circle_ != no_column)
            prefer(others_, [&](auto column) { return column != person.given; });
    }

    [[nodiscard]] std::vector<message> all() const {
        column_list candidates = others_;
        // A column of words is a likelier name than one of numbers, which may be strengths.
        prefer(candidates, [&](std::size_t column) { return !is_numeric_column(column); });
        if (!candidates.empty() && is_numeric_column(candidates[0])) candidates.resize(1);
        std::vector<message> offers;
        if (circle_ == no_column) {
            // `Monday` and `Friday` hold circles together, if they hold the same ones.
            const column_list together = overlapping_columns(top_, candidates);
            if (!together.empty()) return {offer(member_, together)};
            prefer(candidates, [&](std::size_t column) { return groups_rows(top_, column); });
            if (candidates.size() > 1 && groups_rows(top_, candidates[0]))
                offers.push_back(offer(member_, candidates));
        }
        for (const std::size_t column : candidates)
            offers.push_back(circle_ == no_column ? offer(member_, {column})
                                                  : offer(column, {circle_}));
        return offers;
    }

private:
    [[nodiscard]] const std::string& heading(std::size_t column) const {
        return top_.header.headings[column];
    }
    [[nodiscard]] bool is_numeric_column(std::size_t column) const {
        return holds_numbers(top_.body.content(column));
    }
    [[nodiscard]] bool is_given(std::size_t role) const {
        return !choice_.given_for(role, top_.header.headings).empty();
    }
    [[nodiscard]] std::size_t settled(std::size_t role) const {
        return is_given(role) ? choice_.given_for(role, top_.header.headings)[0]
                              : best_headed(top_, kind_.roles[role]);
    }

    /// Without a usual heading, the members are the first column, or a far more varied second.
    void take_most_varied() {
        if (others_.size() < 2) return others_.clear();
        const bool second =
            top_.body.distinct_share(others_[1]) > 2 * top_.body.distinct_share(others_[0]);
        member_ = others_[second ? 1 : 0];
        std::erase(others_, member_);
    }

    [[nodiscard]] message offer(std::size_t member, const column_list& circles) const {
        std::string columns = given_;
        const auto name = [&](std::size_t role, std::size_t column) {
            if (column != no_column && !is_given(role))
                columns = with_column(columns, kind_.roles[role].name, heading(column));
        };
        name(member_column, member);
        for (const std::size_t circle : circles) name(circle_column, circle);
        // Counts that are left out would make a membership of each 0.
        const auto counts = std::ranges::find_if(others_, [&](std::size_t column) {
            return column != member && column != circles[0] &&
                   top_.body.content(column) != column_content::text &&
                   edge_table.roles[2].rank_of(heading(column));
        });
        if (&kind_ == &membership_table && counts != others_.end()) name(strength_column, *counts);
        return setting{"columns", columns};
    }

    const table_top& top_;
    const table_kind& kind_;
    const std::string& given_;
    column_choice choice_;
    column_list others_;
    std::size_t member_;
    std::size_t circle_;
};

}  // namespace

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
                   may_hold_weights(body, column, of_circles && !layout.columns.full_names)) {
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

bool has_circle_columns(const table_top& top) {
    return may_be_circle_columns(top) && !overlapping_columns(top, usable_columns(top)).empty();
}

message offer_groupings(const table_top& top, const table_kind& kind, const std::string& given) {
    message columns =
        compose("{} if each column lists a circle's members", setting{"format", "columns"});
    if (given.empty() && has_circle_columns(top)) return columns;

    const column_list usable = usable_columns(top);
    const bool numeric = usable.size() > 1 && top.body.distinct_share(usable[0]) == 1 &&
                         std::all_of(usable.begin() + 1, usable.end(), [&](std::size_t column) {
                             return holds_numbers(top.body.content(column));
                         });
    const bool only_matrix =
        numeric && (usable.size() > 3 || top.body.content(usable[1]) == column_content::ticks);
    std::vector<message> offers;
    if (const std::vector<message> pairs = pair_offers(top, kind, given).all();
        !pairs.empty() && !only_matrix)
        offers.push_back(joined_by_or(pairs));
    if (only_matrix || (numeric && usable.size() > 2))
        offers.push_back(
            compose("{} if each column of numbers is a circle", setting{"format", "matrix"}));
    if (given.empty() && may_be_circle_columns(top)) offers.push_back(columns);
    return joined_by_or(offers);
}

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

}  // namespace circlet::detail

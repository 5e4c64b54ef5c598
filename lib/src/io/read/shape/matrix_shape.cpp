#include "io/read/shape/matrix_shape.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <unordered_set>

#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/shape/column_advice.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

/// Of the rows' ids. A few may repeat, as namesakes do.
constexpr double least_distinct_share = 0.75;

bool names_role(membership_role role, std::string_view heading) {
    return membership_table.roles[role].rank_of(heading).has_value();
}

bool names_circles(std::string_view heading) {
    return names_role(circle_column, heading_stem(heading));
}

std::size_t count_content(const table_top& top, std::span<const std::size_t> columns,
                          column_content content) {
    return static_cast<std::size_t>(std::ranges::count_if(
        columns, [&](std::size_t column) { return top.body.content(column) == content; }));
}

/// The column with the best heading for members; or else the first of distinct words; or else the
/// first, if its values are distinct.
std::size_t find_label_column(const table_top& top) {
    const std::vector<std::string>& headings = top.header.headings;
    const column_role& members = membership_table.roles[member_column];
    const auto is_distinct = [&](std::size_t column) {
        return top.body.distinct_share(column) >= least_distinct_share;
    };
    std::size_t best = no_column;
    std::size_t first_words = no_column;
    for (std::size_t column = headings.size(); column-- > 0;) {
        const column_content content = top.body.content(column);
        if (content == column_content::empty || (content == column_content::ticks && column > 0))
            continue;
        const std::optional<int> rank = members.rank_of(headings[column]);
        if (rank && (best == no_column || rank <= members.rank_of(headings[best]))) best = column;
        if (content == column_content::text && !cascade_table.roles[2].rank_of(headings[column]) &&
            is_distinct(column))
            first_words = column;
    }
    if (best != no_column) return best;
    if (first_words != no_column) return first_words;
    const bool of_ids =
        top.body.content(0) != column_content::ticks && top.body.distinct_share(0) == 1;
    return of_ids || top.has_index() || top.body.content(0) == column_content::text ? 0 : no_column;
}

/// Whether every row has the same word there, such as "checked", in a table that otherwise ticks
/// with digits or signs.
bool is_constant_remark(const table_top& top, std::size_t column) {
    const std::span<const sampled_row> rows = top.body.rows();
    const auto is_word = [](std::string_view cell) {
        return cell.size() > 1 && !is_digit(cell[0]) && parse_tick(cell).has_value();
    };
    return rows.size() > 1 && is_word(rows[0][column]) && parse_tick(rows[0][column]) == true &&
           std::ranges::all_of(rows, [&](const sampled_row& each) {
               return each[column] == rows[0][column] &&
                      std::ranges::count_if(each.cells, is_word) == 1;
           });
}

/// A column that is empty in the sample may be ticked further down.
bool may_hold_marks(const table_top& top, std::size_t column) {
    const std::string& heading = top.header.headings[column];
    const column_content content = top.body.content(column);
    if (is_index_heading(heading) || is_total(heading) || content == column_content::text ||
        is_constant_remark(top, column))
        return false;
    // As an id, a class or a year is.
    return content != column_content::numbers || !is_known_heading(heading);
}

/// Whether the last column is headed `All` and holds the sums of the others, as pandas' margins do.
bool ends_in_margin(const table_top& top, std::span<const std::size_t> marks) {
    if (marks.size() < 3 || top.header.headings[marks.back()] != "All") return false;
    return std::ranges::all_of(top.body.rows(), [&](const sampled_row& each) {
        double sum = 0;
        for (const std::size_t column : marks) sum += parse_number(each[column]).value_or(0);
        return std::abs(sum - 2 * parse_number(each[marks.back()]).value_or(-1)) <= 1e-9 * sum;
    });
}

bool has_matrix_shape(const table_top& top, const matrix_columns& columns) {
    if (columns.label == no_column || top.body.rows().empty()) return false;
    const std::size_t ticked = count_content(top, columns.marks, column_content::ticks);
    // With nothing but ticks beside the ids, no column could hold the circles of a long table.
    const bool only_ticks = columns.unread.empty() && ticked == columns.marks.size();
    if (columns.family == no_column &&
        top.body.distinct_share(columns.label) < (only_ticks ? 0.5 : least_distinct_share))
        return false;
    const std::size_t sparse = ticked + count_content(top, columns.marks, column_content::counts);
    const std::size_t dense = count_content(top, columns.marks, column_content::numbers);
    if (sparse < 2 || (ticked < 2 && dense > sparse)) return false;

    // The first row must be a header, and not the first of the data.
    const std::vector<std::string>& headings = top.header.headings;
    const std::string& corner = headings[columns.label];
    if (is_index_heading(corner) || is_known_heading(corner)) return true;
    if (is_number_like(corner) || is_comment_mark(corner[0])) return false;
    return std::ranges::none_of(columns.marks, [&](std::size_t column) {
        return parse_tick(headings[column]) ||
               (ticked < columns.marks.size() && is_number_like(headings[column]));
    });
}

/// A column such as `Age` among columns of ticks could be a circle with strengths.
void refuse_odd_numbers(const table_top& top, const matrix_columns& columns,
                        std::string_view given) {
    if (count_content(top, columns.marks, column_content::counts) > 0 ||
        !column_choice(membership_table, given)
             .given_for(circle_column, top.header.headings)
             .empty())
        return;
    std::vector<std::string> odd;
    std::string skipping(given);
    for (const std::size_t column : columns.marks) {
        if (top.body.content(column) != column_content::numbers) continue;
        odd.push_back(top.header.headings[column]);
        skipping = with_column(skipping, "skip", odd.back());
    }
    if (odd.empty()) return;
    refuse(
        "its headings are {}; most columns hold ticks, but there are other numbers under {}; give "
        "{} if "
        "those are no circles, or {} if they are strengths",
        quoted_list(top.named_headings()), quoted_list(odd), setting{"columns", skipping},
        setting{"format", "matrix"});
}

/// `rival` is the column whose values could be the circles instead.
[[noreturn]] void refuse_two_readings(const table_top& top, const matrix_columns& columns,
                                      std::string_view given, std::size_t rival) {
    const std::vector<std::string>& headings = top.header.headings;
    std::string pairs(given);
    if (column_choice(membership_table, given).given_for(member_column, headings).empty() &&
        columns.family == no_column)
        pairs = with_column(pairs, "member", headings[columns.label]);
    pairs = with_column(pairs, "circle", headings[rival]);
    refuse(
        "its headings, {}, can be read in two ways; give {} if each column of ticks or counts is a "
        "circle, or {} if the circles are the values under {}",
        quoted_list(top.named_headings()), setting{"format", "matrix"}, setting{"columns", pairs},
        in_quotes(headings[rival]));
}

}  // namespace

matrix_columns choose_matrix_columns(const table_top& top, std::string_view columns) {
    const std::vector<std::string>& headings = top.header.headings;
    const column_choice choice(membership_table, columns);
    const std::vector<std::size_t> members = choice.given_for(member_column, headings);
    matrix_columns chosen{.label = members.empty() ? find_label_column(top) : members[0],
                          .marks = choice.given_for(circle_column, headings)};
    const bool named = !chosen.marks.empty();
    const person_columns person(headings);
    const bool lacks_id = chosen.label == no_column || chosen.label == person.given ||
                          !names_role(member_column, headings[chosen.label]);
    if (person.has_full_name() && (members.empty() ? lacks_id : members.size() > 1)) {
        chosen.label = person.given;
        chosen.family = person.family;
    }
    chosen.transposed = chosen.label != no_column && members.empty() &&
                        !names_role(member_column, headings[chosen.label]) &&
                        membership_table.roles[circle_column]
                                .rank_of(headings[chosen.label])
                                .value_or(column_role::item_rank) < column_role::item_rank;

    for (std::size_t column = 0; column < headings.size(); ++column) {
        if (column == chosen.label || column == chosen.family || choice.skips(headings[column]))
            continue;
        if (!named && may_hold_marks(top, column)) {
            chosen.marks.push_back(column);
        } else if (top.body.content(column) != column_content::empty &&
                   (!named || std::ranges::count(chosen.marks, column) == 0)) {
            chosen.unread.push_back(column);
        }
    }
    chosen.has_margins = !named && ends_in_margin(top, chosen.marks);
    if (chosen.has_margins) {
        chosen.unread.push_back(chosen.marks.back());
        chosen.marks.pop_back();
    }
    return chosen;
}

bool is_incidence_matrix(const table_top& top, std::string_view columns) {
    return top.header.headings.size() > 2 &&
           has_matrix_shape(top, choose_matrix_columns(top, columns));
}

bool settle_incidence_matrix(const table_top& top, std::string_view columns) {
    const std::vector<std::string>& headings = top.header.headings;
    const column_choice choice(membership_table, columns);
    if (choice.listed() || choice.missing_from(headings) ||
        !choice.given_for(strength_column, headings).empty() || !is_incidence_matrix(top, columns))
        return false;
    const matrix_columns chosen = choose_matrix_columns(top, columns);

    // A column headed as circles are, such as `Class`, makes a long table of it too.
    std::vector<std::size_t> rivals;
    std::size_t ticked_rivals = 0;
    std::size_t other_marks = 0;
    const bool named = !choice.given_for(circle_column, headings).empty();
    for (std::size_t column = 0; column < headings.size() && !named; ++column) {
        const column_content content = top.body.content(column);
        if (column == chosen.label || choice.skips(headings[column]) ||
            content == column_content::empty || is_constant_remark(top, column))
            continue;
        if (heading_key(headings[column]) == "circle") return false;
        if (!names_circles(headings[column])) {
            other_marks +=
                content == column_content::ticks || content == column_content::counts ? 1 : 0;
        } else if (content == column_content::ticks) {
            ++ticked_rivals;
        } else {
            rivals.push_back(column);
        }
    }
    // Numbered circles, as under `Club` and `Club 2`, would leave no gaps in their first column.
    const bool are_ratings =
        rivals.size() > 1 && count_content(top, rivals, column_content::counts) == rivals.size();
    if (!rivals.empty() && !are_ratings) {
        if (other_marks + ticked_rivals < 2) return false;
        refuse_two_readings(top, chosen, columns, rivals.front());
    }
    refuse_odd_numbers(top, chosen, columns);
    return true;
}

bool is_adjacency_matrix(const table_top& top) {
    const std::vector<std::string>& headings = top.header.headings;
    const std::span<const sampled_row> rows = top.body.rows();
    if (headings.size() < 3 || rows.size() < 2 || rows.size() >= headings.size() ||
        is_number_like(headings[0]) || top.body.distinct_share(0) < 1)
        return false;
    for (std::size_t column = 1; column < headings.size(); ++column) {
        if (top.body.content(column) == column_content::text) return false;
    }
    // R puts an X before a heading that is a number, and a point for each space or sign in one.
    std::unordered_set<std::string> keys;
    for (const std::string& heading : std::span(headings).subspan(1))
        keys.insert(heading_key(heading));
    return std::ranges::all_of(rows, [&](const sampled_row& each) {
        const std::string key = heading_key(each[0]);
        return keys.contains(key) ||
               (headings.size() > 4 && (keys.contains("x" + key) || keys.contains("v" + key)));
    });
}

bool is_unlabelled_adjacency_matrix(std::span<const sampled_row> rows) {
    if (rows.size() < 3) return false;
    const std::size_t start = is_index_heading(rows[0][0]) ? 1 : 0;
    const std::size_t size = rows[0].filled_width() - start;
    if (start == 1 || !is_number_like(rows[0][0])) rows = rows.subspan(1);
    // The sample of a large matrix holds only its first rows.
    if (size < 3 || rows.size() > size || (rows.size() < size && size < 50)) return false;
    const auto value = [&](std::size_t row_index, std::size_t column) {
        return parse_number(rows[row_index][start + column]);
    };
    for (std::size_t down = 0; down < rows.size(); ++down) {
        // Three rows of three numbers are also three edges with their weights.
        if (rows[down].filled_width() != start + size || (size == 3 && value(down, down) != 0.0))
            return false;
        for (std::size_t across = 0; across <= down; ++across) {
            if (!value(down, across) || value(down, across) != value(across, down)) return false;
        }
    }
    return true;
}

}  // namespace circlet::detail

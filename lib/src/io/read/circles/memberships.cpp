// Long tables of members and circles. Most rows go straight into the collector, on many threads;
// those with a cell that may be a list wait in `listed_rows`.

#include <array>
#include <vector>

#include "io/read/circles/circle_formats.hpp"
#include "io/read/circles/listed_rows.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/shape/column_advice.hpp"
#include "io/read/shape/matrix_cells.hpp"

namespace circlet::detail {
namespace {

struct membership_batch {
    id_batch members;
    id_batch names;
    id_batch owners;
    buffer<double> strengths;
    /// The member, circle and owner of each row that may hold a list, and its strength.
    name_table listed;
    buffer<double> listed_strengths;
    std::size_t row_count = 0;
    /// The rows in hand, until it has been asked whether they may hold lists.
    std::string_view unexamined;
    bool may_hold_lists = false;

    void preview(std::string_view lines) { unexamined = lines; }
};

/// The word that starts a spreadsheet's row of sums, if it is among the members or the names.
std::string_view total_in(circle_collector& circles) {
    for (const std::string_view word : {"Total", "TOTAL", "Grand Total"}) {
        if (circles.members().find(word) != no_index || circles.names().find(word) != no_index)
            return word;
    }
    return {};
}

class membership_reader {
public:
    membership_reader(input_file& file, const row_layout& layout, circle_collector& circles)
        : file_(file),
          layout_(layout),
          circles_(circles),
          lists_(file, layout, circles),
          separator_(given_separator(file.options)),
          columns_{layout.columns.of(member_column), layout.columns.of(circle_column)} {}

    /// Returns how many rows lack a member or a circle.
    std::size_t read() {
        read_batches<membership_batch>(
            file_, layout_.style, layout_.number_width(),
            [&](auto cells, membership_batch& batch, index_access access) {
                parse(cells, batch, access);
            },
            [&](membership_batch& batch) { commit(batch); },
            [&](membership_batch& batch) { store(batch); });
        try {
            return half_empty_ + lists_.finish(row_count_);
        } catch (const input_error& fault) {
            throw located_error(file_.text.place(0), fault.cause());
        }
    }

private:
    void parse(number_row cells, membership_batch& batch, index_access access) const {
        ++batch.row_count;
        batch.members.push_back(circles_.members(), layout_.filled_cell(cells, member_column),
                                access);
        batch.names.push_back(circles_.names(), layout_.filled_cell(cells, circle_column), access);
        if (layout_.has(owner_column))
            batch.owners.push_back(circles_.owners(), layout_.filled_cell(cells, owner_column),
                                   access);
        if (layout_.has(strength_column))
            batch.strengths.push_back(layout_.filled_cell(cells, strength_column));
    }

    void parse(row cells, membership_batch& batch, index_access access) const {
        if (!layout_.holds_data(cells)) return;
        ++batch.row_count;
        if (!batch.unexamined.empty()) {
            batch.may_hold_lists = separator_
                                       ? !separator_->empty()
                                       : may_hold_lists(batch.unexamined, layout_.style.separator);
            batch.unexamined = {};
        }
        if (columns_[member_column].size() + columns_[circle_column].size() == 2)
            return add(layout_.cell(cells, member_column), layout_.cell(cells, circle_column),
                       cells, batch, access);

        // Each filled cell of members goes with each of circles. An empty one stands in for none.
        const auto for_each_filled = [&](std::size_t role, const auto& visit) {
            bool any = false;
            for (const std::size_t column : columns_[role]) {
                if (column >= cells.size() || cells[column].empty()) continue;
                any = true;
                visit(cells[column]);
            }
            if (!any) visit(std::string_view());
        };
        for_each_filled(member_column, [&](std::string_view member) {
            for_each_filled(circle_column, [&](std::string_view circle) {
                add(member, circle, cells, batch, access);
            });
        });
    }

    void add(std::string_view member, std::string_view circle, row cells, membership_batch& batch,
             index_access access) const {
        const std::string_view owner = layout_.cell(cells, owner_column);
        const double strength = layout_.has(strength_column) && !member.empty() && !circle.empty()
                                    ? strength_in(cells, layout_)
                                    : 1;
        if (batch.may_hold_lists && (is_listed(member) || is_listed(circle))) {
            for (const std::string_view cell : {member, circle, owner})
                batch.listed.push_back(cell);
            return batch.listed_strengths.push_back(strength);
        }
        batch.members.push_back_optional(circles_.members(), member, access);
        batch.names.push_back_optional(circles_.names(), circle, access);
        if (layout_.has(owner_column))
            batch.owners.push_back_optional(circles_.owners(), owner, access);
        if (layout_.has(strength_column)) batch.strengths.push_back(strength);
    }

    [[nodiscard]] bool is_listed(std::string_view cell) const {
        return separator_ ? cell.find(*separator_) != std::string_view::npos : may_be_list(cell);
    }

    void commit(membership_batch& batch) {
        batch.members.resolve_unspelt(circles_.members());
        batch.names.resolve_unspelt(circles_.names());
        batch.owners.resolve_unspelt(circles_.owners());
        for (std::size_t at = 0; at < batch.listed_strengths.size(); ++at)
            lists_.add(batch.listed[3 * at], batch.listed[3 * at + 1], batch.listed[3 * at + 2],
                       batch.listed_strengths[at]);
        row_count_ += std::exchange(batch.row_count, 0);
        batch.listed.clear();
        batch.listed_strengths.clear();
    }

    /// A row with no circle still brings its member, and one with no member its circle.
    void store(membership_batch& batch) {
        for (name_index* ids : {&circles_.members(), &circles_.names(), &circles_.owners()})
            ids->spell_numbers();
        const std::span<const index_type> members = batch.members.indices();
        const std::span<const index_type> names = batch.names.indices();
        const std::span<const index_type> owners = batch.owners.indices();
        for (std::size_t at = 0; at < members.size(); ++at) {
            if (names[at] == no_index || members[at] == no_index) ++half_empty_;
            if (names[at] == no_index) continue;
            const index_type circle =
                circles_.add_circle(owners.empty() ? no_index : owners[at], names[at]);
            if (members[at] == no_index) continue;
            batch.strengths.empty()
                ? circles_.add_membership(circle, members[at])
                : circles_.add_membership(circle, members[at], batch.strengths[at]);
        }
        batch.members.clear();
        batch.names.clear();
        batch.owners.clear();
        batch.strengths.clear();
    }

    input_file& file_;
    const row_layout& layout_;
    circle_collector& circles_;
    listed_rows lists_;
    std::optional<std::string> separator_;
    std::array<std::vector<std::size_t>, 2> columns_;
    std::size_t row_count_ = 0;
    std::size_t half_empty_ = 0;
};

}  // namespace

double strength_in(row cells, const row_layout& layout) {
    const std::size_t column = layout.columns[strength_column];
    const std::string_view cell = layout.filled_cell(cells, strength_column);
    // The column can be left out by its heading only if it was chosen by that alone.
    return mark_value(cell,
                      layout.given_columns.empty() && column < layout.headings.size()
                          ? std::string_view(layout.headings[column])
                          : "",
                      layout);
}

void read_memberships(input_file& file, const row_layout& layout, circle_collector& circles) {
    file.has_lists = true;
    const bool total_before = !total_in(circles).empty();
    const std::size_t half_empty = layout.columns.full_names
                                       ? read_people(file, layout, circles)
                                       : membership_reader(file, layout, circles).read();
    const std::string place = file.text.place(0);
    if (const std::string_view total = total_in(circles); !total.empty() && !total_before)
        file.notify(place,
                    fmt::format("\"{}\" is read as data; if its row is a sum, remove it", total));
    for (const std::size_t role : {member_column, circle_column}) {
        std::vector<std::string> headings;
        for (const std::size_t column : layout.columns.of(role)) {
            if (column < layout.headings.size() && !layout.headings[column].empty())
                headings.push_back(layout.headings[column]);
        }
        if (headings.size() > 1 && file.options.columns.empty())
            file.notify(place, fmt::format("columns {} all hold {}s", quoted_list(headings),
                                           layout.kind->roles[role].name));
    }
    if (half_empty == 0) return;
    file.notify(
        place,
        fmt::format("rows with no member or no {}{}: {}", layout.kind->roles[circle_column].name,
                    layout.style.quotes_text ? ", or with R's bare NA for one" : "", half_empty));
}

}  // namespace circlet::detail

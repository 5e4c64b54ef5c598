// Tables with a circle to a column: an incidence matrix, or lists of members under their circles.

#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include "io/read/circles/circle_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/shape/column_advice.hpp"
#include "io/read/shape/matrix_cells.hpp"
#include "io/read/shape/matrix_shape.hpp"

namespace circlet::detail {
namespace {

struct incidence_batch {
    id_batch labels;
    buffer<matrix_entry> entries;
    /// Where each row's entries end.
    buffer<std::size_t> ends;
    std::size_t missing = 0;
    std::size_t totals = 0;
    std::string full_name;
};

class incidence_reader {
public:
    incidence_reader(input_file& file, table_top top, circle_collector& circles)
        : file_(file),
          circles_(circles),
          columns_(choose_matrix_columns(top, file.options.columns)) {
        if (column_choice(membership_table, file.options.columns).missing_from(top.header.headings))
            refuse_named_columns(file, membership_table);
        // Without a header, a first column of numbers is data like the others.
        if (top.header.bytes == 0 && !top.has_index() && file.options.columns.empty()) {
            columns_ = {.marks = std::vector<std::size_t>(top.header.headings.size())};
            std::iota(columns_.marks.begin(), columns_.marks.end(), 0);
        }
        if (columns_.marks.empty())
            refuse("none of its columns, {}, holds ticks or counts, so it is no matrix",
                   quoted_list(top.header.headings));
        std::ranges::sort(columns_.marks);
        layout_ = layout_under(file, membership_table, std::move(top.header), {});
        layout_.is_wide = true;
        for (const std::size_t column : columns_.marks) {
            const std::string& heading = layout_.headings[column];
            across_.push_back(columns_.transposed ? circles.members().add(heading)
                                                  : circles.add_circle("", heading));
        }
    }

    void read() {
        read_batches<incidence_batch>(
            file_, layout_.style, 0,
            [&](auto cells, incidence_batch& batch, index_access access) {
                if constexpr (std::is_same_v<decltype(cells), row>) parse(cells, batch, access);
            },
            [&](incidence_batch& batch) { commit(batch); });
        file_.notify(file_.text.place(0), account());
    }

private:
    [[nodiscard]] name_index& labels() {
        return columns_.transposed ? circles_.names() : circles_.members();
    }

    void parse(row cells, incidence_batch& batch, index_access access) {
        if (!layout_.holds_data(cells)) return;
        std::string_view label = columns_.label < cells.size() ? cells[columns_.label] : "";
        if (columns_.family < cells.size() && !cells[columns_.family].empty())
            label =
                trimmed(batch.full_name.assign(label).append(" ").append(cells[columns_.family]));
        if (is_total(label) || (label.empty() && is_total(cells[0])) ||
            (columns_.has_margins && label == "All")) {
            ++batch.totals;
            return;
        }
        batch.missing += add_entries(cells, columns_.marks, layout_, batch.entries);
        if (columns_.label != no_column) {
            if (label.empty())
                refuse("this row has no {}; fill it in, or remove the row",
                       columns_.transposed ? "circle" : "member");
            batch.labels.push_back(labels(), label, access);
        }
        batch.ends.push_back(batch.entries.size());
    }

    void commit(incidence_batch& batch) {
        const std::span<const index_type> given = batch.labels.resolve(labels());
        std::size_t begin = 0;
        for (std::size_t at = 0; at < batch.ends.size(); ++at) {
            ++row_count_;
            const index_type label =
                given.empty() ? labels().add(std::to_string(row_count_)) : given[at];
            if (label >= has_row_.size()) has_row_.resize(2 * std::size_t{label} + 1);
            if (has_row_[label]) repeated_ = label;
            has_row_[label] = true;
            add_row(label, std::span(batch.entries).subspan(begin, batch.ends[at] - begin));
            begin = batch.ends[at];
        }
        missing_ += std::exchange(batch.missing, 0);
        totals_ += std::exchange(batch.totals, 0);
        batch.labels.clear();
        batch.entries.clear();
        batch.ends.clear();
    }

    void add_row(index_type label, std::span<const matrix_entry> entries) {
        const index_type down = columns_.transposed ? circles_.add_circle(no_index, label) : label;
        for (const matrix_entry& entry : entries) {
            const index_type circle = columns_.transposed ? down : across_[entry.column];
            const index_type member = columns_.transposed ? across_[entry.column] : down;
            if (entry.value == 1) {
                circles_.add_membership(circle, member);
            } else {
                circles_.add_membership(circle, member, entry.value);
                has_counts_ = true;
            }
        }
    }

    [[nodiscard]] std::string account() {
        const char* const down = columns_.transposed ? "circle" : "member";
        std::string note =
            fmt::format("read as a matrix, with a {} in each row and a {} in each of {} column{}",
                        down, columns_.transposed ? "member" : "circle", across_.size(),
                        across_.size() == 1 ? "" : "s");
        if (columns_.label == no_column) note += "; the rows are numbered from 1";
        if (has_counts_) note += "; its numbers are strengths";
        if (!columns_.unread.empty()) note += "; " + not_read(layout_.headings, columns_.unread);
        if (std::set(across_.begin(), across_.end()).size() < across_.size())
            note += "; columns with one heading are taken as one";
        if (totals_ > 0) note += "; a row of totals is not read";
        if (missing_ > 0)
            note += fmt::format("; cells such as N/A, which count as 0: {}", missing_);
        if (repeated_ != no_index)
            note += fmt::format("; rows with one id, such as {}, are one {}",
                                in_quotes(labels().names()[repeated_]), down);
        return note;
    }

    input_file& file_;
    circle_collector& circles_;
    matrix_columns columns_;
    row_layout layout_{};
    /// The circle of each column of marks, or its member if the matrix is transposed.
    std::vector<index_type> across_;
    std::vector<bool> has_row_;
    index_type repeated_ = no_index;
    std::size_t row_count_ = 0;
    std::size_t missing_ = 0;
    std::size_t totals_ = 0;
    bool has_counts_ = false;
};

}  // namespace

void read_incidence_matrix(input_file& file, circle_collector& circles) {
    file.has_columns = true;
    if (std::optional<table_top> top = top_of_matrix(file))
        incidence_reader(file, std::move(*top), circles).read();
}

void read_circle_columns(input_file& file, circle_collector& circles) {
    std::optional<table_top> top = top_of(file);
    if (!top) return;
    const std::size_t first = top->has_index() ? 1 : 0;
    row_layout layout = layout_under(file, membership_table, std::move(top->header), {});
    layout.is_wide = true;
    if (first == 1)
        file.notify(file.text.place(0), "the first column is taken for row names, and is not read");

    std::vector<index_type> circle_of;
    for (const std::string& heading : layout.headings)
        circle_of.push_back(heading.empty() || circle_of.size() < first
                                ? no_index
                                : circles.add_circle("", heading));
    for_each_row(file, layout.style, [&](row cells, std::size_t /*line*/) {
        if (!layout.holds_data(cells)) return;
        for (std::size_t column = first; column < filled_width(cells); ++column) {
            if (cells[column].empty()) continue;
            if (circle_of[column] == no_index)
                refuse("{} is in column {}, which has no heading; give it its circle's name",
                       in_quotes(cells[column]), column + 1);
            circles.add_membership(circle_of[column], circles.members().add(cells[column]));
        }
    });
}

}  // namespace circlet::detail

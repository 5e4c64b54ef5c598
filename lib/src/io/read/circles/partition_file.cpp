#include <algorithm>
#include <string>
#include <vector>

#include "io/read/circles/circle_exchange.hpp"
#include "io/read/circles/circle_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/shape/recognition.hpp"

namespace circlet::detail {
namespace {

/// Labels members 1, 2, 3 and so on, from consecutive lines.
class label_lines {
public:
    explicit label_lines(circle_collector& groups) : groups_(groups) {}

    void add(std::string_view label, std::size_t line) {
        if (member_ == 0 && next_line_ == 0 && partition_table.roles[1].rank_of(label)) {
            next_line_ = line + 1;
            return;
        }
        if (member_ > 0 && line != next_line_) {
            refuse(
                "the line before {} has no label, so it is unclear whose label this is; remove "
                "that line, or write a member and a label on each",
                in_quotes(label));
        }
        next_line_ = line + 1;
        groups_.add_membership(groups_.add_circle("", label),
                               groups_.members().add(std::to_string(++member_)));
    }

private:
    circle_collector& groups_;
    std::size_t member_ = 0;
    std::size_t next_line_ = 0;
};

void read_label_lines(input_file& file, circle_collector& groups) {
    label_lines labels(groups);
    for_each_row(file, {.separator = '\t', .comments = comments::spaced},
                 [&](row cells, std::size_t line) {
                     if (filled_width(cells) > 1) refuse("this line has more than one label");
                     labels.add(cells[0], line);
                 });
}

/// The rows of a file that has neither a header nor a telling name. Only all of them together say
/// whether they are labels, pairs of member and label, or communities.
class bare_rows {
public:
    explicit bare_rows(input_file& file) {
        for_each_row(file, default_dialect(file, true), [&](row cells, std::size_t line) {
            const std::size_t start = cells_.size();
            for (const std::string_view cell : cells) {
                if (!cell.empty()) cells_.push_back(words_.add(cell));
                numeric_ = numeric_ && is_numeric(cell);
            }
            rows_.push_back({start, cells_.size() - start, line});
        });
    }

    void add_to(circle_collector& groups, const text_reader& text) const {
        if (rows_.empty()) return;
        const auto [narrowest, widest] = std::ranges::minmax(rows_, {}, &row_span::width);
        if (widest.width == 1) return add_labels(groups, text);
        if (narrowest.width == 2 && widest.width == 2) return add_pairs(groups);
        // Labels repeat, so where no word does, each is a member.
        if (words_.size() == cells_.size()) return add_communities(groups);
        // Nor are lines of numbers a table if they are long, and many differ in length.
        const auto as_first = std::ranges::count(rows_, rows_[0].width, &row_span::width);
        if (numeric_ && rows_.size() > 2 && widest.width > 3 &&
            10 * static_cast<std::size_t>(as_first) < 9 * rows_.size())
            return add_communities(groups);
        const row_span& odd = widest.width > 2 ? widest : narrowest;
        throw located_error(
            text.place(odd.line),
            compose("this line has {} value{}, not a member and a label; give {} (or name the file "
                    "*.cmty.txt) for a group on each line, or a header or {} for a table",
                    odd.width, odd.width == 1 ? "" : "s", setting{"format", "groups"},
                    setting{"columns", "member,community"}));
    }

private:
    struct row_span {
        std::size_t start;
        std::size_t width;
        std::size_t line;
    };

    [[nodiscard]] std::string_view word(const row_span& line, std::size_t column) const {
        return words_.names()[cells_[line.start + column]];
    }

    void add_labels(circle_collector& groups, const text_reader& text) const {
        label_lines labels(groups);
        for (const row_span& each : rows_) {
            try {
                labels.add(word(each, 0), each.line);
            } catch (const input_error& fault) {
                throw located_error(text.place(each.line), fault.cause());
            }
        }
    }

    void add_pairs(circle_collector& groups) const {
        for (const row_span& each : rows_) {
            groups.add_membership(groups.add_circle("", word(each, 1)),
                                  groups.members().add(word(each, 0)));
        }
    }

    void add_communities(circle_collector& groups) const {
        for (const row_span& each : rows_) {
            const index_type group = groups.add_circle(no_index, no_index);
            for (std::size_t column = 0; column < each.width; ++column) {
                groups.add_membership(group, groups.members().add(word(each, column)));
            }
        }
    }

    name_index words_;
    buffer<index_type> cells_;
    std::vector<row_span> rows_;
    bool numeric_ = true;
};

}  // namespace

bool read_partition_file(input_file& file, circle_collector& groups) {
    const std::optional<recognition> seen = recognise(file, partition_table);
    if (!seen) return false;
    switch (seen->format) {
        case file_format::automatic:
            bare_rows(file).add_to(groups, file.text);
            break;
        case file_format::labels:
            read_label_lines(file, groups);
            break;
        case file_format::graphml:
            read_graphml_communities(file, groups);
            break;
        case file_format::json:
            read_json_circles(file, true, groups);
            break;
        case file_format::table:
            if (!seen->layout) return read_circle_file(file, groups);
            read_memberships(file, *seen->layout, groups);
            break;
        case file_format::matrix:
            read_incidence_matrix(file, groups);
            break;
        case file_format::columns:
        case file_format::circles:
        case file_format::groups:
        case file_format::hif:
        case file_format::gmt:
        case file_format::vcard:
            return read_circle_file(file, groups);
        default:
            refuse_format(file, seen->format, partition_table);
    }
    return true;
}

}  // namespace circlet::detail

#include <fmt/core.h>

#include "io/read/circle_formats.hpp"
#include "io/read/row_batches.hpp"

namespace circlet::detail {
namespace {

enum membership_column : std::size_t { member_column, circle_column, owner_column };

struct membership_batch {
    id_batch members;
    id_batch names;
    id_batch owners;
};

/// The word that starts a spreadsheet's row of sums, if it is among the members or the names.
std::string_view total_in(circle_collector& circles) {
    for (const std::string_view word : {"Total", "TOTAL", "Grand Total"}) {
        if (circles.members().find(word) != no_index || circles.names().find(word) != no_index)
            return word;
    }
    return {};
}

}  // namespace

void read_memberships(input_file& file, const row_layout& layout, circle_collector& circles) {
    const auto parse = [&](auto cells, membership_batch& batch, index_access access) {
        if (!layout.holds_data(cells)) return;
        batch.members.push_back_optional(circles.members(), layout.cell(cells, member_column),
                                         access);
        batch.names.push_back_optional(circles.names(), layout.cell(cells, circle_column), access);
        batch.owners.push_back_optional(circles.owners(), layout.cell(cells, owner_column), access);
    };
    std::size_t half_empty = 0;
    // A row with no circle still brings its member, and one with no member its circle.
    const auto commit = [&](membership_batch& batch) {
        const std::span<const index_type> members = batch.members.resolve(circles.members());
        const std::span<const index_type> names = batch.names.resolve(circles.names());
        const std::span<const index_type> owners = batch.owners.resolve(circles.owners());
        for (std::size_t at = 0; at < members.size(); ++at) {
            if (names[at] == no_index || members[at] == no_index) ++half_empty;
            if (names[at] == no_index) continue;
            const index_type circle = circles.add_circle(owners[at], names[at]);
            if (members[at] != no_index) circles.add_membership(circle, members[at]);
        }
        batch.members.clear();
        batch.names.clear();
        batch.owners.clear();
    };
    const bool total_before = !total_in(circles).empty();
    read_batches<membership_batch>(file, layout.style, layout.number_width(), parse, commit);
    if (const std::string_view total = total_in(circles); !total.empty() && !total_before) {
        file.notify(file.text.place(0),
                    fmt::format("\"{}\" is read as data; if its row is a sum, remove it", total));
    }
    if (half_empty == 0) return;
    file.notify(file.text.place(0),
                fmt::format("rows with no member or no {}: {}",
                            layout.kind->roles[circle_column].name, half_empty));
}

}  // namespace circlet::detail

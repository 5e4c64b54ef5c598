// GMT, the format of gene sets: on each line a name, a description and the members, between tabs.

#include "io/read/circles/circle_exchange.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/row_batches.hpp"

namespace circlet::detail {

void read_gmt(input_file& file, circle_collector& circles) {
    const dialect tabs{.separator = '\t', .comments = comments::one_cell};
    for_each_row(file, tabs, [&](row cells, std::size_t /*line*/) {
        if (cells.size() < 2) {
            refuse("{} has no tab; in GMT, tabs separate a name, a description and the members",
                   in_quotes(cells[0]));
        }
        const index_type circle = circles.add_circle("", cells[0]);
        for (const std::string_view member : cells.subspan(2)) {
            if (!member.empty()) circles.add_membership(circle, circles.members().add(member));
        }
    });
}

}  // namespace circlet::detail

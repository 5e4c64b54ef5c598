#include "io/read/circles/circle_exchange.hpp"
#include "io/read/circles/circle_formats.hpp"
#include "io/read/shape/column_advice.hpp"
#include "io/read/shape/recognition.hpp"

namespace circlet::detail {
namespace {

row_layout unheaded_membership_layout(input_file& file) {
    row_layout layout = default_layout(file, membership_table);
    const bool told = file.options.format == file_format::table;
    if (layout.width == 0 || (told && layout.width == 2)) return layout;
    refuse_unheaded_circles(file, layout.width);
}

}  // namespace

bool read_circle_file(input_file& file, circle_collector& circles) {
    const std::optional<recognition> seen = recognise(file, membership_table);
    if (!seen) return false;
    switch (seen->format) {
        case file_format::automatic:
        case file_format::table:
            read_memberships(file, seen->layout ? *seen->layout : unheaded_membership_layout(file),
                             circles);
            break;
        case file_format::matrix:
            read_incidence_matrix(file, circles);
            break;
        case file_format::columns:
            read_circle_columns(file, circles);
            break;
        case file_format::circles:
            read_named_lines(file, circles);
            break;
        case file_format::groups:
            read_group_lines(file, circles);
            break;
        case file_format::hif:
        case file_format::json:
            read_json_circles(file, false, circles);
            break;
        default:
            return read_exchanged_circles(file, seen->format, circles);
    }
    return true;
}

}  // namespace circlet::detail

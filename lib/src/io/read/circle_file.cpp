#include "io/read/circle_exchange.hpp"
#include "io/read/circle_formats.hpp"
#include "io/read/recognition.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

row_layout unheaded_membership_layout(input_file& file) {
    row_layout layout = default_layout(file, membership_table);
    const bool told = file.options.format == file_format::table;
    if (layout.width == 0 || (told && layout.width == 2)) return layout;

    constexpr std::string_view columns =
        "--columns member,circle for a membership on each line (in the file's order, with owner "
        "or - for a further column, or by heading: member=HEADING,circle=HEADING)";
    if (told) refuse("no header says which column is which; give {}", columns);
    refuse(
        "neither the name nor a header says how this holds circles; give --format groups for a "
        "circle on each line, --format circles if each line starts with the circle's name, or {}",
        columns);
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

#include "io/read/cascades/cascade_file.hpp"

#include <algorithm>

#include "io/read/cascades/time_reader.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/shape/recognition.hpp"
#include "io/read/shape/row_layout.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

enum adoption_column : std::size_t { cascade_column, adopter_column, time_column };

message cascade_advice() {
    return compose(
        "give {} (in the file's order, with - for a column to skip, or by heading: "
        "cascade=HEADING,member=HEADING,time=HEADING), or {}",
        setting{"columns", "cascade,member,time"}, setting{"format", "netinf"});
}

void read_adoptions(input_file& file, const row_layout& layout, cascade_reading& reading) {
    cascade_collector& cascades = reading.cascades;
    time_reader times(file, reading);
    for_each_row(file, layout.style, [&](row cells, std::size_t line) {
        if (!layout.holds_data(cells)) return;
        const index_type name = cascades.names().add(layout.filled_cell(cells, cascade_column));
        const index_type member = cascades.members().add(layout.filled_cell(cells, adopter_column));
        const std::string_view time = layout.filled_cell(cells, time_column);
        times.add(cascades.add_cascade(name), member, time, layout.number(time), line);
    });
    times.finish();
}

std::string_view take_netinf_value(std::string_view& line) {
    return trimmed(take_until(line, ",;"));
}

/// `member,time,member,time`, perhaps with semicolons between the pairs, or `name;` before them.
void read_netinf_cascade(std::string_view line, std::size_t line_number, const name_index& listed,
                         cascade_collector& cascades, time_reader& times) {
    const bool named = line.find(';') < line.find(',');
    const index_type cascade =
        cascades.add_cascade(named ? cascades.names().add(take_netinf_value(line)) : no_index);
    while (!line.empty()) {
        const std::string_view member = take_netinf_value(line);
        const std::string_view time = take_netinf_value(line);
        if (listed.find(member) == no_index) {
            refuse("node {} is not in the list that starts a NetInf file", in_quotes(member));
        }
        if (time.empty()) refuse("node {} has no time", in_quotes(member));
        times.add(cascade, cascades.members().add(member), time, parse_number(time), line_number);
    }
}

/// A line `id,name` for each node, a blank line, and then a line for each cascade.
void read_netinf(input_file& file, cascade_reading& reading) {
    name_index listed;
    time_reader times(file, reading);
    bool after_blank = false;
    bool any_cascade = false;
    while (const std::optional<std::string_view> text = file.text.next_line()) {
        const std::string_view line = trimmed(*text);
        if (line.find_first_not_of(",;") == std::string_view::npos) {
            after_blank = listed.size() > 0;
            continue;
        }
        if (line[0] == '#') continue;
        std::string_view rest = line;
        const std::string_view first = take_netinf_value(rest);
        const bool new_node =
            listed.find(first) == no_index && rest.find(',') == std::string_view::npos;
        any_cascade = any_cascade || (after_blank && !new_node);
        if (any_cascade) {
            read_netinf_cascade(line, file.text.line(), listed, reading.cascades, times);
        } else {
            after_blank = false;
            listed.add(first);
            reading.cascades.members().add(first);
        }
    }
    if (any_cascade) return times.finish();
    throw located_error(file.text.place(0),
                        compose("it has no header, and no cascades after a blank line as NetInf "
                                "writes them; {}",
                                cascade_advice()));
}

void read_unheaded_cascades(input_file& file, cascade_reading& reading) {
    const row_layout layout = default_layout(file, cascade_table);
    const bool told = file.options.format == file_format::table;
    if (layout.width == 0 || (told && layout.width == 3))
        return read_adoptions(file, layout, reading);
    if (!told && layout.width == 2 && layout.style.separator == ',')
        return read_netinf(file, reading);
    refuse("no header says which column is which; {}", cascade_advice());
}

}  // namespace

bool read_cascade_file(input_file& file, cascade_reading& reading) {
    const std::optional<recognition> seen = recognise(file, cascade_table);
    if (!seen) return false;
    switch (seen->format) {
        case file_format::automatic:
        case file_format::table:
            seen->layout ? read_adoptions(file, *seen->layout, reading)
                         : read_unheaded_cascades(file, reading);
            break;
        case file_format::netinf:
            read_netinf(file, reading);
            break;
        default:
            refuse_format(file, seen->format, cascade_table);
    }
    return true;
}

}  // namespace circlet::detail

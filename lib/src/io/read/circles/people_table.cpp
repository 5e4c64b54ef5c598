// Tables that name people by a first and a last name, as contact books and class lists do.

#include <fmt/core.h>

#include <string>
#include <vector>

#include "io/read/circles/circle_formats.hpp"
#include "io/read/circles/contacts.hpp"
#include "io/read/circles/listed_rows.hpp"
#include "io/read/rows/row_batches.hpp"
#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

struct person_row {
    std::vector<std::string> circles;
    std::string owner;
    double strength = 1;
};

contact contact_in(row cells, const person_columns& person) {
    const auto cell = [&](std::size_t column) {
        return column < cells.size() ? cells[column] : std::string_view();
    };
    std::string name;
    for (const std::size_t part : {person.given, person.middle, person.family}) {
        if (!cell(part).empty()) name.append(name.empty() ? "" : " ").append(cell(part));
    }
    return {composed(name),
            std::string(cell(cell(person.email).empty() ? person.phone : person.email)),
            !cell(person.family).empty()};
}

person_row person_in(row cells, const row_layout& layout) {
    person_row found{{}, std::string(layout.cell(cells, owner_column))};
    for (const std::size_t column : layout.columns.of(circle_column)) {
        if (column < cells.size() && !cells[column].empty())
            found.circles.emplace_back(cells[column]);
    }
    if (layout.has(strength_column) && !found.circles.empty())
        found.strength = strength_in(cells, layout);
    if (found.circles.empty()) found.circles.emplace_back();
    return found;
}

}  // namespace

std::size_t read_people(input_file& file, const row_layout& layout, circle_collector& circles) {
    const person_columns columns(layout.headings);
    std::vector<contact> contacts;
    std::vector<person_row> people;
    for_each_row(file, layout.style, [&](row cells, std::size_t /*line*/) {
        if (!layout.holds_data(cells)) return;
        contacts.push_back(contact_in(cells, columns));
        people.push_back(person_in(cells, layout));
    });

    // Under `Club` a person may have several rows, but under `Labels` only one.
    const std::string& heading = layout.headings[layout.columns[circle_column]];
    const std::vector<std::string> ids =
        contact_ids(contacts, is_plural(heading) || heading_key(heading) == "groupmembership");
    listed_rows lists(file, layout, circles);
    for (std::size_t at = 0; at < people.size(); ++at) {
        for (const std::string& circle : people[at].circles)
            lists.add(ids[at], circle, people[at].owner, people[at].strength);
    }
    file.notify(file.text.place(0), fmt::format("members are named by {} and {} together",
                                                in_quotes(layout.headings[columns.given]),
                                                in_quotes(layout.headings[columns.family])));
    return lists.finish(people.size());
}

}  // namespace circlet::detail

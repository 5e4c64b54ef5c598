// Tables that name people by a first and a last name, as contact books and class lists do.

#include <fmt/core.h>

#include <string>
#include <unordered_map>
#include <vector>

#include "io/read/circle_formats.hpp"
#include "io/read/listed_rows.hpp"
#include "io/read/row_batches.hpp"

#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

struct person_row {
    std::string name;
    /// The email address, or failing that the phone number.
    std::string address;
    bool has_family_name;
    std::vector<std::string> circles;
    std::string owner;
    double strength;
};

person_row person_in(row cells, const person_columns& person, const row_layout& layout) {
    const auto cell = [&](std::size_t column) {
        return column < cells.size() ? cells[column] : std::string_view();
    };
    person_row found{"",
                     std::string(cell(cell(person.email).empty() ? person.phone : person.email)),
                     !cell(person.family).empty(),
                     {},
                     std::string(layout.cell(cells, owner_column)),
                     1};
    for (const std::size_t part : {person.given, person.middle, person.family}) {
        if (!cell(part).empty())
            found.name.append(found.name.empty() ? "" : " ").append(cell(part));
    }
    found.name = composed(found.name);
    for (const std::size_t column : layout.columns.of(circle_column)) {
        if (!cell(column).empty()) found.circles.emplace_back(cell(column));
    }
    if (layout.has(strength_column) && !found.circles.empty())
        found.strength = strength_in(cells, layout);
    if (found.circles.empty()) found.circles.emplace_back();
    return found;
}

}  // namespace

std::size_t read_people(input_file& file, const row_layout& layout, circle_collector& circles) {
    const person_columns columns(layout.headings);
    std::vector<person_row> people;
    for_each_row(file, layout.style, [&](row cells, std::size_t /*line*/) {
        if (layout.holds_data(cells)) people.push_back(person_in(cells, columns, layout));
    });

    struct bearers {
        std::string_view first_address;
        bool differ;
    };
    std::unordered_map<std::string_view, bearers> by_name;
    for (const person_row& person : people) {
        if (person.address.empty()) continue;
        bearers& known =
            by_name.try_emplace(person.name, bearers{person.address, false}).first->second;
        known.differ = known.differ || known.first_address != person.address;
    }

    listed_rows lists(file, layout, circles);
    for (const person_row& person : people) {
        std::string id = person.name.empty() ? person.address : person.name;
        // A first name alone is no id, and nor is a full name that two people bear.
        if (!person.name.empty() && !person.address.empty() &&
            (!person.has_family_name || by_name.at(person.name).differ))
            id += " <" + person.address + ">";
        for (const std::string& circle : person.circles)
            lists.add(id, circle, person.owner, person.strength);
    }
    file.notify(file.text.place(0), fmt::format("members are named by {} and {} together",
                                                in_quotes(layout.headings[columns.given]),
                                                in_quotes(layout.headings[columns.family])));
    return lists.finish(people.size());
}

}  // namespace circlet::detail

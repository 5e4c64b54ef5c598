#include "io/read/shape/column_advice.hpp"

#include <algorithm>
#include <vector>

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/shape/column_offers.hpp"

namespace circlet::detail {
namespace {

std::string required_roles(const table_kind& kind) {
    return fmt::format("the {}{} the {}{}", kind.roles[0].name, kind.required > 2 ? "," : " and",
                       kind.roles[1].name,
                       kind.required > 2 ? fmt::format(" and the {}", kind.roles[2].name) : "");
}

/// The end of a long list is counted.
std::string listed_with_and(std::span<const std::string> texts) {
    constexpr std::size_t most = 8;
    const std::size_t shown = texts.size() > most + 1 ? most : texts.size();
    std::string list;
    for (std::size_t at = 0; at < shown; ++at) {
        if (at > 0) list += at + 1 == texts.size() ? " and " : ", ";
        list += texts[at];
    }
    return shown == texts.size() ? list : fmt::format("{} and {} more", list, texts.size() - shown);
}

}  // namespace

std::string quoted_list(std::span<const std::string> texts) {
    std::vector<std::string> quoted(texts.size());
    std::ranges::transform(texts, quoted.begin(), in_quotes);
    return listed_with_and(quoted);
}

std::string not_read(std::span<const std::string> headings, std::span<const std::size_t> columns) {
    std::vector<std::string> names;
    for (const std::size_t column : columns)
        names.push_back(headings[column].empty() ? fmt::format("number {}", column + 1)
                                                 : in_quotes(headings[column]));
    return fmt::format("{} {} not read", listed_with_and(names), names.size() == 1 ? "is" : "are");
}

void mention_unread_columns(input_file& file, const row_layout& layout) {
    const column_choice choice(*layout.kind, file.options.columns);
    const person_columns person(layout.columns.full_names ? layout.headings
                                                          : std::span<const std::string>());
    std::vector<std::size_t> unread;
    for (std::size_t column = 0; column < layout.headings.size(); ++column) {
        const bool of_person = column == person.middle || column == person.family ||
                               column == person.email || column == person.phone;
        if (!layout.columns.holds(column) && !of_person && !choice.skips(layout.headings[column]))
            unread.push_back(column);
    }
    // What circlet writes beside a community, such as its firmness, is no news.
    const bool own_result = layout.kind == &partition_table && layout.headings[0] == "member" &&
                            layout.headings[1] == "community";
    if (unread.empty() || own_result) return;

    const table_sample body(file.text.peek(max_quoted_row), layout.style, layout.headings);
    std::erase_if(unread, [&](std::size_t column) {
        return layout.headings[column].empty() && body.content(column) == column_content::empty;
    });
    if (unread.empty()) return;
    if (unread.size() == 1 && unread[0] == 0 && is_index_heading(layout.headings[0]))
        return file.notify(file.text.place(0),
                           "the first column is taken for row names, and is not read");
    file.notify(file.text.place(0),
                compose("{} {}{}", unread.size() == 1 ? "column" : "columns",
                        not_read(layout.headings, unread), offer_uses(file, layout, body, unread)));
}

void refuse_named_columns(input_file& file, const table_kind& kind) {
    const setting given{"columns", file.options.columns};
    const std::optional<table_top> top = top_of(file);
    if (!top) refuse("it has no rows, and so none of the headings of {}", given);
    if (const auto missing = column_choice(kind, given.value).missing_from(top->header.headings)) {
        refuse("no column is headed {}, as {} says; the first row has {}", in_quotes(*missing),
               given, quoted_list(top->header.headings));
    }
    refuse_unknown_headings(file, *top, kind);
}

void refuse_unknown_headings(const input_file& file, const table_top& top, const table_kind& kind) {
    message offers = kind.of_groups ? offer_groupings(top, kind, file.options.columns)
                                    : offer_in_order(top, kind);
    if (offers.text().empty()) {
        refuse("its headings are {}, but it needs a column each for {}",
               quoted_list(top.named_headings()), required_roles(kind));
    }
    // A row of names may be data, unless the rows below are plainly a table.
    const bool plain = top.is_evident_header() || has_circle_columns(top);
    const message if_data =
        top.named_headings().size() == 2
            ? compose("; or if that row is data, {}", setting{"columns", "member,circle"})
            : compose("; or if that row is data, {} for a circle on each line",
                      setting{"format", "groups"});
    refuse("its headings, {}, do not say which are {}; give {}{}",
           quoted_list(top.named_headings()), required_roles(kind), offers,
           plain || &kind != &membership_table ? message() : if_data);
}

void refuse_unheaded_circles(input_file& file, std::size_t width) {
    const std::string_view first = file.text.peek(1);
    for (const std::string_view mark : {"|", "::"}) {
        if (width == 1 && first.find(mark) != std::string_view::npos)
            refuse("its cells seem to be separated by {}; separate them by commas or tabs",
                   in_quotes(mark));
    }
    const message pairs =
        width == 2
            ? compose("{} or {} for a membership on each line", setting{"columns", "member,circle"},
                      setting{"columns", "circle,member"})
            : compose(
                  "{} for a membership on each line, with the roles in the file's "
                  "order, - for a column to skip and weight for one of strengths",
                  setting{"columns", "member,circle"});
    if (file.options.format == file_format::table)
        refuse("no header says which column is which; give {}", pairs);
    const message lines = compose("{} for a circle on each line", setting{"format", "groups"});
    refuse(
        "neither the name nor a header says how this holds circles; give {}, {} if each line "
        "starts with the circle's name{}",
        lines, setting{"format", "circles"}, width < 2 ? message() : message(", or ") + pairs);
}

}  // namespace circlet::detail

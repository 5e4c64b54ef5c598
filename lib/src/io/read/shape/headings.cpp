#include "io/read/shape/headings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/read/rows/cell_values.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

constexpr column_role member_role{
    "member",
    "user person people node vertex account actor author participant student employee "
    "customer contact friend individual adopter uid",
    "id name email fullname"};
constexpr column_role owner_role{"owner", "ego circleowner listowner groupowner"};

/// Whether `key` is one of `words`.
bool lists(std::string_view words, std::string_view key) {
    if (key.empty()) return false;
    for (std::size_t at = words.find(key); at != std::string_view::npos;
         at = words.find(key, at + 1)) {
        const std::size_t end = at + key.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
            return true;
    }
    return false;
}

/// The first column whose key is one of `keys`, or `no_column`.
std::size_t find_heading(std::span<const std::string> headings, std::string_view keys) {
    const auto found = std::ranges::find_if(
        headings, [&](const std::string& heading) { return lists(keys, heading_key(heading)); });
    return found == headings.end() ? no_column : static_cast<std::size_t>(found - headings.begin());
}

}  // namespace

constinit const table_kind membership_table{
    "circles",
    {{
        member_role,
        {"circle", "group list community communities team club committee hyperedge groupmembership",
         "category categories class tag label",
         "item product artist album song track movie film book game business venue event course "
         "project repo repository paper playlist genre interest subreddit"},
        owner_role,
        {"weight", "strength"},
    }},
    2,
    true};

constinit const table_kind partition_table{
    "a partition",
    {{
        member_role,
        {"community", "cluster module modularityclass partition membership block circle group list",
         "label class department category truth team club"},
        owner_role,
    }},
    2,
    true};

constinit const table_kind edge_table{
    "a graph",
    {{
        {"source",
         "from src sender follower origin fromnode sourcenode fromuser id1 node1 nodea vertex1 "
         "user1 usera person1 persona member1 name1 nodeid1 userid1 numericid1",
         "user node person member ego", "name"},
        {"target",
         "to dst dest destination receiver recipient followee followed tonode targetnode touser "
         "id2 node2 nodeb vertex2 user2 userb person2 personb member2 name2 nodeid2 userid2 "
         "numericid2",
         "friend neighbor neighbour alter"},
        {"weight", "edgeweight strength w", "value count frequency freq"},
    }}};

constinit const table_kind cascade_table{
    "cascades",
    {{
        {"cascade", "item topic hashtag meme url thread story rumour rumor question",
         "post tweet message event content"},
        member_role,
        {"time", "timestamp datetime date when t ts adopted adoptedat createdat adoptiontime",
         "day year step"},
    }},
    3};

std::optional<int> column_role::rank_of(std::string_view heading) const {
    // The search for a header tries every cell of a matrix's first rows.
    if (name.empty() || heading.empty() || is_digit(heading[0]) || parse_tick(heading))
        return std::nullopt;
    const std::string whole = heading_key(heading);
    // Of `group_id` and `group_name`, the first is the more likely to tell groups apart.
    int rank = 0;
    for (const std::string_view suffix : {"", "id", "s", "name", "ids"}) {
        if (whole.size() > suffix.size() && whole.ends_with(suffix)) {
            const std::string_view key(whole.data(), whole.size() - suffix.size());
            if (key == name) return rank;
            if (lists(synonyms, key)) return rank + 1;
            if (lists(vague, key)) return rank + vague_rank;
            if (lists(items, key)) return rank + item_rank;
        }
        if (!suffix.empty()) rank += 2;
    }
    return std::nullopt;
}

std::string heading_key(std::string_view heading) {
    std::string key = lower_case(heading.substr(0, heading.find('(')));
    std::erase_if(key, [](char byte) {
        return std::string_view(" _-.:#%\r\n").find(byte) != std::string_view::npos;
    });
    return key;
}

std::string heading_stem(std::string_view heading) {
    std::string key = heading_key(heading);
    key.resize(key.find_last_not_of("0123456789") + 1);
    for (const std::string_view ordinal :
         {"1st", "2nd", "3rd", "4th", "5th", "first", "second", "third", "fourth", "fifth", "other",
          "another", "additional"}) {
        // A first name is not the first of several names.
        if (key.starts_with(ordinal) && !key.ends_with("name")) return key.substr(ordinal.size());
    }
    return key;
}

bool is_plural(std::string_view word) {
    const std::string key = heading_key(word);
    return (key.ends_with('s') && !key.ends_with("ss")) || key == "people";
}

bool is_known_heading(std::string_view heading) {
    return std::ranges::any_of(table_kinds, [&](const table_kind* kind) {
        return std::ranges::any_of(kind->roles, [&](const column_role& role) {
            return role.rank_of(heading).has_value();
        });
    });
}

bool is_index_heading(std::string_view heading) {
    return heading.empty() || heading == "Unnamed: 0" || heading == "...1";
}

bool are_default_headings(std::span<const std::string> headings) {
    const auto count_from = [&](std::string_view prefix, std::size_t number) {
        return std::ranges::all_of(headings, [&](const std::string& heading) {
            return heading_key(heading) == fmt::format("{}{}", prefix, number++);
        });
    };
    return !headings.empty() &&
           (count_from("", 0) || count_from("column", 0) || count_from("column", 1) ||
            count_from("v", 1) || count_from("x", 1) || count_from("var", 1));
}

person_columns::person_columns(std::span<const std::string> headings)
    : given(find_heading(headings, "firstname givenname forename first")),
      middle(find_heading(headings, "middlename additionalname")),
      family(find_heading(headings, "lastname familyname surname last")),
      email(find_heading(headings, "email emailaddress email1value primaryemail")),
      phone(find_heading(headings, "phone phone1value mobilephone mobilenumber")) {
    if (given == no_column && family != no_column) given = find_heading(headings, "name");
}

}  // namespace circlet::detail

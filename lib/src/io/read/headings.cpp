#include "io/read/headings.hpp"

#include <algorithm>
#include <string>

#include "io/read/text_reader.hpp"

namespace circlet::detail {
namespace {

constexpr column_role member_role{
    "member",
    "user person people node vertex account actor author participant student employee "
    "customer contact friend individual adopter uid",
    "id name email"};
constexpr column_role owner_role{"owner", "ego circleowner listowner groupowner"};

/// `User ID`, `user_id` and `#userId` are one heading.
std::string heading_key(std::string_view heading) {
    std::string key = lower_case(heading.substr(0, heading.find('(')));
    std::erase_if(key, [](char byte) {
        return std::string_view(" _-.:#%").find(byte) != std::string_view::npos;
    });
    return key;
}

bool lists(std::string_view words, std::string_view key) {
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        if (word == key) return true;
    }
    return false;
}

}  // namespace

constinit const table_kind membership_table{
    "circles",
    "cluster circles with circlet detect",
    {
        member_role,
        {"circle", "group list community team club committee hyperedge",
         "category class tag label"},
        owner_role,
    }};

constinit const table_kind partition_table{
    "a partition",
    "score a partition with circlet evaluate",
    {
        member_role,
        {"community", "cluster module modularityclass partition membership block circle group list",
         "label class department category truth team club"},
        owner_role,
    }};

constinit const table_kind edge_table{
    "a graph",
    "cluster a graph with circlet cluster",
    {{
        {"source",
         "from src sender follower origin fromnode sourcenode fromuser id1 node1 nodea vertex1 "
         "user1 "
         "usera person1 persona member1 name1 nodeid1 userid1 numericid1",
         "user node person member ego"},
        {"target",
         "to dst dest destination receiver recipient followee followed tonode targetnode touser "
         "id2 "
         "node2 nodeb vertex2 user2 userb person2 personb member2 name2 nodeid2 userid2 numericid2",
         "friend neighbor neighbour alter"},
        {"weight", "edgeweight strength w", "value count frequency"},
    }}};

constinit const table_kind cascade_table{
    "cascades",
    "give cascades with --cascades",
    {{
        {"cascade", "item topic hashtag meme url thread story rumour rumor question",
         "post tweet message event content"},
        member_role,
        {"time", "timestamp datetime date when t ts adopted adoptedat createdat adoptiontime",
         "day year step"},
    }},
    3};

std::optional<int> column_role::rank_of(std::string_view heading) const {
    const std::string whole = heading_key(heading);
    // Of `group_id` and `group_name`, the first is the more likely to tell groups apart.
    int rank = 0;
    for (const std::string_view suffix : {"", "id", "s", "name"}) {
        const std::string_view key =
            std::string_view(whole).substr(0, whole.size() - suffix.size());
        if (whole.size() > suffix.size() && whole.ends_with(suffix)) {
            if (key == name) return rank;
            if (lists(synonyms, key)) return rank + 1;
            if (lists(vague, key)) return rank + 8;
        }
        if (!suffix.empty()) rank += 2;
    }
    return std::nullopt;
}

bool is_known_heading(std::string_view heading) {
    return std::ranges::any_of(table_kinds, [&](const table_kind* kind) {
        return std::ranges::any_of(kind->roles, [&](const column_role& role) {
            return role.rank_of(heading).has_value();
        });
    });
}

}  // namespace circlet::detail

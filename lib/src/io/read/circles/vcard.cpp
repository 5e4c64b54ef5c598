// vCard 2.1 to 4.0: cards of lines `NAME;PARAMETERS:value`. A contact's circles are its CATEGORIES,
// and any cards of the kind `group` that list it.

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/read/circles/circle_exchange.hpp"
#include "io/read/circles/contacts.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

struct vcard_property {
    /// In lower case, without any group such as `item1.`.
    std::string name;
    std::string value;
};

/// Version 2.1 writes each byte that is not ASCII as in `=C3`.
std::string from_quoted_printable(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        unsigned char code = 0;
        const bool coded =
            text.size() >= 3 && text[0] == '=' &&
            std::from_chars(&text[1], text.data() + 3, code, 16).ptr == text.data() + 3;
        bytes += coded ? static_cast<char>(code) : text[0];
        text.remove_prefix(coded ? 3 : 1);
    }
    return bytes;
}

/// The next property, joined from all its lines. A line without a colon has no name.
std::optional<vcard_property> next_property(text_reader& text) {
    const std::optional<std::string_view> first = text.next_line();
    if (!first) return std::nullopt;
    std::string line(*first);
    const bool encoded = lower_case(first->substr(0, first->find(':'))).find("quoted-printable") !=
                         std::string::npos;
    for (std::string_view next = text.peek(1); !next.empty(); next = text.peek(1)) {
        const bool soft_break = encoded && line.ends_with('=');
        if (!soft_break && !is_blank(next[0])) break;
        if (soft_break) line.pop_back();
        line += text.next_line().value_or(" ").substr(soft_break ? 0 : 1);
    }

    bool quoted = false;
    const auto colon = std::ranges::find_if(line, [&](char byte) {
        quoted = quoted != (byte == '"');
        return byte == ':' && !quoted;
    });
    if (colon == line.end()) return vcard_property{"", std::string(trimmed(line))};
    std::string_view name(line.begin(), std::find(line.begin(), colon, ';'));
    name.remove_prefix(name.rfind('.') + 1);
    const std::string_view value = trimmed({colon + 1, line.end()});
    return vcard_property{lower_case(trimmed(name)),
                          encoded ? from_quoted_printable(value) : std::string(value)};
}

/// The parts of a value between each `separator`, with their backslashes undone.
std::vector<std::string> value_parts(std::string_view value, char separator) {
    std::vector<std::string> parts(1);
    for (std::size_t at = 0; at < value.size(); ++at) {
        if (value[at] == separator) {
            parts.emplace_back();
        } else if (value[at] == '\\' && at + 1 < value.size()) {
            ++at;
            parts.back() += value[at] == 'n' || value[at] == 'N' ? ' ' : value[at];
        } else {
            parts.back() += value[at];
        }
    }
    for (std::string& part : parts) part = std::string(trimmed(part));
    return parts;
}

std::string value_text(std::string_view value) {
    return value_parts(value, '\0')[0];
}

/// From `family;given;middle;...`.
std::string structured_name(std::string_view value) {
    std::vector<std::string> parts = value_parts(value, ';');
    parts.resize(3);
    std::string name;
    for (const std::string& part : {parts[1], parts[2], parts[0]}) {
        if (!part.empty()) name += (name.empty() ? "" : " ") + part;
    }
    return name;
}

/// How a group's card and its member's own both name that member.
std::string reference_key(std::string_view uri) {
    std::string key = lower_case(uri);
    for (const std::string_view scheme : {"urn:uuid:", "mailto:"}) {
        if (key.starts_with(scheme)) return key.substr(scheme.size());
    }
    return key;
}

struct contact_card {
    std::string full_name;
    std::string name_from_parts;
    std::string email;
    std::string phone;
    std::string organisation;
    std::string uid;
    std::vector<std::string> categories;
    bool is_group = false;
    std::vector<std::string> listed;

    void add(const vcard_property& property) {
        std::string_view key = property.name;
        constexpr std::string_view apple = "x-addressbookserver-";
        if (key.starts_with(apple)) key.remove_prefix(apple.size());
        const std::string& value = property.value;
        if (key == "fn") full_name = value_text(value);
        if (key == "n") name_from_parts = structured_name(value);
        if (key == "email" && email.empty()) email = value_text(value);
        if (key == "tel" && phone.empty()) phone = value_text(value);
        if (key == "org") organisation = value_parts(value, ';')[0];
        if (key == "uid") uid = value_text(value);
        if (key == "kind") is_group = lower_case(value) == "group";
        if (key == "member") listed.push_back(reference_key(value));
        if (key == "categories")
            std::ranges::move(value_parts(value, ','), std::back_inserter(categories));
    }

    [[nodiscard]] std::string_view name() const {
        return first_filled({full_name, name_from_parts, organisation});
    }

    [[nodiscard]] contact as_contact() const {
        // A uid is hard to read, so it goes into an id only where it must.
        const bool only_uid = email.empty() && phone.empty() && !uid.empty();
        return {std::string(name()), std::string(first_filled({email, phone, uid})),
                only_uid || name().find(' ') != std::string_view::npos};
    }

    static std::string_view first_filled(std::initializer_list<std::string_view> texts) {
        const auto* const found = std::ranges::find_if_not(texts, &std::string_view::empty);
        return found == texts.end() ? "" : *found;
    }
};

std::vector<contact_card> read_cards(text_reader& text) {
    std::vector<contact_card> cards;
    bool open = false;
    while (const std::optional<vcard_property> property = next_property(text)) {
        if (property->name.empty() && property->value.empty()) continue;
        if (property->name == "begin") {
            if (open) refuse("a card begins inside another; END:VCARD is missing");
            cards.emplace_back();
            open = true;
        } else if (!open) {
            refuse("this line is in no card; a card starts with BEGIN:VCARD");
        } else if (property->name == "end") {
            open = false;
        } else {
            cards.back().add(*property);
        }
    }
    if (open) refuse("the file ends inside a card; END:VCARD is missing");
    return cards;
}

class address_book {
public:
    address_book(const input_file& file, circle_collector& circles)
        : file_(file), circles_(circles) {}

    void add(const std::vector<contact_card>& cards) {
        std::vector<contact> contacts;
        for (const contact_card& card : cards) {
            if (!card.is_group) contacts.push_back(card.as_contact());
        }
        const std::vector<std::string> ids = contact_ids(contacts, true);
        auto id = ids.begin();
        for (const contact_card& card : cards) {
            if (!card.is_group) add_contact(card, *id++);
        }
        for (const contact_card& card : cards) {
            if (card.is_group) add_group(card);
        }
        std::set<std::string_view> distinct(ids.begin(), ids.end());
        distinct.insert("");
        mention(
            "cards with another's name and no address of their own are taken for the same person",
            ids.size() - std::ranges::count(ids, "") + 1 - distinct.size());
        mention("cards with no name, address or number are left out", nameless_);
        mention("members of groups who have no card are left out", unknown_);
        if (!system_category_.empty()) {
            file_.notify(file_.text.place(0),
                         compose("categories that the contact book gives, such as {}, are no "
                                 "circles",
                                 in_quotes(system_category_)));
        }
    }

private:
    void add_contact(const contact_card& card, const std::string& id) {
        if (id.empty()) {
            ++nameless_;
            return;
        }
        const index_type member = circles_.members().add(id);
        for (const std::string& key : {card.uid, card.email}) {
            if (!key.empty()) member_by_key_.emplace(reference_key(key), member);
        }
        for (const std::string& category : card.categories) {
            if (is_system_label(category) || is_system_label("* " + category)) {
                system_category_ = category;
            } else if (!category.empty()) {
                circles_.add_membership(circles_.add_circle("", category), member);
            }
        }
    }

    void add_group(const contact_card& card) {
        const index_type circle = circles_.add_circle("", card.name());
        for (const std::string& key : card.listed) {
            if (const auto found = member_by_key_.find(key); found != member_by_key_.end()) {
                circles_.add_membership(circle, found->second);
            } else {
                ++unknown_;
            }
        }
    }

    void mention(std::string_view what, std::size_t count) const {
        if (count > 0) file_.notify(file_.text.place(0), compose("{}: {}", what, count));
    }

    const input_file& file_;
    circle_collector& circles_;
    std::map<std::string, index_type> member_by_key_;
    std::size_t nameless_ = 0;
    std::size_t unknown_ = 0;
    std::string system_category_;
};

}  // namespace

void read_vcards(input_file& file, circle_collector& circles) {
    address_book(file, circles).add(read_cards(file.text));
}

}  // namespace circlet::detail

#include "io/read/circles/contacts.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace circlet::detail {

std::vector<std::string> contact_ids(std::span<const contact> contacts, bool all_differ) {
    struct bearers {
        std::string_view address;
        bool differ = false;
        std::size_t without_address = 0;
    };
    std::unordered_map<std::string_view, bearers> by_name;
    for (const contact& each : contacts) {
        if (each.address.empty()) continue;
        bearers& known = by_name.try_emplace(each.name, bearers{each.address}).first->second;
        known.differ = known.differ || known.address != each.address;
    }

    std::vector<std::string> ids;
    for (const contact& each : contacts) {
        std::string& id = ids.emplace_back(each.name.empty() ? each.address : each.name);
        bearers& known = by_name[each.name];
        if (each.name.empty() || (each.has_family_name && !known.differ)) continue;
        if (!each.address.empty()) {
            id += fmt::format(" <{}>", each.address);
        } else if (all_differ && ++known.without_address > 1) {
            id += fmt::format(" ({})", known.without_address);
        }
    }
    return ids;
}

bool is_system_label(std::string_view label) {
    return label == "* myContacts" || label == "* My Contacts" || label == "* starred" ||
           label == "* Starred";
}

}  // namespace circlet::detail

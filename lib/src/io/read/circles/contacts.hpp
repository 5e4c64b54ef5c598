#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// What contact books have in common, whether they are tables or vCards.

namespace circlet::detail {

struct contact {
    std::string name;
    /// What tells namesakes apart: an email address, or failing that a phone number.
    std::string address;
    bool has_family_name = true;
};

/// The name of each, with the address where the name is only a first name or two people bear it.
/// If `all_differ`, as the entries of a contact book do, repeats of a bare first name are numbered.
[[nodiscard]] std::vector<std::string> contact_ids(std::span<const contact> contacts,
                                                   bool all_differ);

/// Whether Google gives this label to contacts by itself, so that it is no circle.
[[nodiscard]] bool is_system_label(std::string_view label);

}  // namespace circlet::detail

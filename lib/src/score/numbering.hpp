#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <circlet/error.hpp>
#include <circlet/partition.hpp>

namespace circlet::detail {

/// A result with a row for each community number must not be sized by a stray label.
inline void check_numbering(std::span<const index_type> communities, std::size_t member_count) {
    for (const index_type community : communities) {
        if (community == no_index || community < member_count) continue;
        throw option_error("community number " + std::to_string(community) +
                           " is not below the number of members, " + std::to_string(member_count) +
                           "; number_by_size renumbers any labels");
    }
}

}  // namespace circlet::detail

#include "job/start.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <circlet/error.hpp>
#include <circlet/named_partition.hpp>

namespace circlet::detail::jobs {

named_partition load_placement(job& work, const source& input, const name_table& members) {
    if (!input.given()) return {};
    named_partition given = load_partition(work, input);
    const auto unknown =
        static_cast<std::size_t>(std::ranges::count(find_names(given.members, members), no_index));
    const std::size_t placed = given.members.size() - unknown;
    if (unknown == 1) refuse_off_by_one(given.members, input.title(), members, "the input");
    if (placed == 0 && unknown > 0) {
        throw input_error(fmt::format("{}: none of its members, such as \"{}\", is in the input",
                                      input.title(), given.members[0]));
    }
    work.record().set(fmt::format("{}/placed", input.name), placed);
    work.record().set(fmt::format("{}/unknown", input.name), unknown);
    work.say(compose("{} places {}.", setting{input.name}, counted(placed, "member")));
    if (unknown > 0) {
        work.warn(compose("{} also names {} that the input lacks", setting{input.name},
                          counted(unknown, "member")));
    }
    return given;
}

void load_start(job& work, const source& initial, const source& fixed, const name_table& members,
                cluster_options& options) {
    if (!initial.given() && !fixed.given()) return;
    named_partition start = load_placement(work, initial, members);
    if (fixed.given()) {
        const named_partition held = load_placement(work, fixed, members);
        for (const index_type label : align(held, members))
            options.fixed.push_back(label != no_index);
        start = overlay(start, held);
    }
    options.initial = align_numbers(start, members);
}

}  // namespace circlet::detail::jobs

#include "steps/start.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <circlet/named_partition.hpp>

#include "frame/wording.hpp"

namespace circlet::app {
namespace {

named_partition load_partition(job& work, const source& input, std::string_view option,
                               const name_table& members) {
    if (input.paths.empty()) return {};
    named_partition given = input.read(work, read_partition);
    const auto unknown =
        static_cast<std::size_t>(std::ranges::count(find_names(given.members, members), no_index));
    const std::size_t placed = given.members.size() - unknown;
    if (unknown == 1) refuse_off_by_one(given.members, input.paths.front(), members, "the input");
    if (placed == 0 && unknown > 0) {
        throw input_error(fmt::format("{}: none of its members, such as \"{}\", is in the input",
                                      input.paths.front(), given.members[0]));
    }
    work.record().set(fmt::format("{}/placed", option), placed);
    work.record().set(fmt::format("{}/unknown", option), unknown);
    work.say(fmt::format("--{} places {}.", option, counted(placed, "member")));
    if (unknown > 0) {
        work.warn(fmt::format("--{} also names {} that the input lacks", option,
                              counted(unknown, "member")));
    }
    return given;
}

named_partition overlay(const named_partition& below, const named_partition& above) {
    circle_set_builder groups;
    const auto add = [&](const named_partition& from, std::size_t member) {
        groups.add_membership(groups.add_circle({}, from.labels[from.communities[member]]),
                              from.members[member]);
    };
    const partition covered = align(above, below.members);
    for (std::size_t member = 0; member < below.members.size(); ++member) {
        if (covered[member] == no_index) add(below, member);
    }
    for (std::size_t member = 0; member < above.members.size(); ++member) add(above, member);
    return as_partition(std::move(groups).build()).value();
}

}  // namespace

void load_start(job& work, const source& initial, const source& fixed, const name_table& members,
                cluster_options& options) {
    if (initial.paths.empty() && fixed.paths.empty()) return;
    named_partition start = load_partition(work, initial, "initial", members);
    if (!fixed.paths.empty()) {
        const named_partition held = load_partition(work, fixed, "fixed", members);
        for (const index_type label : align(held, members))
            options.fixed.push_back(label != no_index);
        start = overlay(start, held);
    }
    options.initial = align_numbers(start, members);
}

}  // namespace circlet::app

#include <circlet/named_partition.hpp>

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "model/name_index.hpp"

namespace circlet {
namespace {

std::vector<std::string> labels_of(const circle_set& groups) {
    std::vector<std::string> labels;
    for (std::size_t group = 0; group < groups.circle_count(); ++group) {
        const std::string owner(groups.owner_of(group));
        const std::string name(groups.name_of(group));
        labels.push_back((owner.empty() ? "" : owner + "/") +
                         (name.empty() ? std::to_string(group) : name));
    }
    return labels;
}

void add_labelled(circle_set_builder& groups, const named_partition& from, std::size_t member) {
    groups.add_membership(groups.add_circle({}, from.labels[from.communities[member]]),
                          from.members[member]);
}

}  // namespace

std::optional<named_partition> as_partition(const circle_set& groups) {
    const std::vector<std::string> labels = labels_of(groups);
    std::vector<index_type> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](index_type group) {
        return std::pair(detail::small_number(labels[group]), std::string_view(labels[group]));
    });

    named_partition result;
    partition communities(groups.member_count(), no_index);
    for (const index_type group : order) {
        if (groups.members_of(group).empty()) continue;
        for (const index_type member : groups.members_of(group)) {
            if (communities[member] != no_index) return std::nullopt;
            communities[member] = static_cast<index_type>(result.labels.size());
        }
        result.labels.push_back(labels[group]);
    }
    for (std::size_t member = 0; member < communities.size(); ++member) {
        if (communities[member] == no_index) continue;
        result.members.push_back(groups.members()[member]);
        result.communities.push_back(communities[member]);
    }
    return result;
}

circle_set as_groups(const named_partition& source) {
    circle_set_builder groups;
    for (std::size_t member = 0; member < source.members.size(); ++member) {
        add_labelled(groups, source, member);
    }
    return std::move(groups).build({.threads = 1});
}

named_partition overlay(const named_partition& below, const named_partition& above) {
    circle_set_builder groups;
    groups.add(as_groups(above));
    const partition covered = align(above, below.members);
    for (std::size_t member = 0; member < below.members.size(); ++member) {
        if (covered[member] == no_index) add_labelled(groups, below, member);
    }
    return as_partition(std::move(groups).build({.threads = 1})).value();
}

partition align(const named_partition& source, const name_table& members) {
    partition aligned = find_names(members, source.members);
    for (index_type& entry : aligned) {
        if (entry != no_index) entry = source.communities[entry];
    }
    return aligned;
}

partition align_numbers(const named_partition& source, const name_table& members) {
    std::vector<index_type> numbers(source.labels.size());
    index_type next = 0;  // `no_index + 1` wraps to 0, and so does not count
    for (std::size_t label = 0; label < numbers.size(); ++label) {
        numbers[label] = detail::small_number(source.labels[label]);
        next = std::max(next, numbers[label] + 1);
    }
    for (index_type& number : numbers) {
        if (number == no_index) number = next++;
    }

    partition aligned = align(source, members);
    for (index_type& label : aligned) {
        if (label != no_index) label = numbers[label];
    }
    return aligned;
}

}  // namespace circlet

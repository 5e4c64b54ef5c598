#include "model/circle_collector.hpp"

#include <fmt/core.h>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include <circlet/error.hpp>

#include "model/ordering.hpp"
#include "support/growth.hpp"

namespace circlet::detail {
namespace {

/// How many circles hold about as many memberships as are worth a task.
std::size_t circles_per_task(const circle_set& circles) {
    return 1 + 16384 * circles.circle_count() / (circles.membership_count() + 1);
}

/// Sorts before any circle that has an owner or a name, and by the first two members.
std::uint64_t key_of(std::span<const index_type> members) {
    const auto member = [&](std::size_t at) -> std::uint64_t {
        return at < members.size() ? members[at] + 1 : 0;
    };
    return member(0) << 31U | member(1);
}

}  // namespace

index_type circle_collector::add_circle(index_type owner, index_type name) {
    const auto next = static_cast<index_type>(labels_.size());
    index_type circle = next;
    if (name != no_index) {
        if (name >= first_named_.size()) first_named_.resize(names_.size(), no_index);
        if (first_named_[name] == no_index) {
            first_named_[name] = next;
        } else if (owners_.size() == 0 || labels_[first_named_[name]].owner == owner) {
            circle = first_named_[name];
        } else {
            circle =
                later_named_.try_emplace(std::uint64_t{owner} << 32U | name, next).first->second;
        }
    }
    if (circle == next) {
        if (next == max_id_count) {
            throw limit_error(fmt::format("there are more circles than the limit of {}", next));
        }
        labels_.push_back({owner, name});
    }
    return circle;
}

index_type circle_collector::add_circle(std::string_view owner, std::string_view name) {
    return add_circle(owner.empty() ? no_index : owners_.add(owner),
                      name.empty() ? no_index : names_.add(name));
}

void circle_collector::add_memberships(index_type circle, std::span<const index_type> members) {
    runs_.push_back({circle, static_cast<index_type>(members.size())});
    std::ranges::copy(members, extend(listed_, members.size()).begin());
}

circle_set circle_collector::finish(const workers& pool) && {
    circle_set circles;
    circles.members_ = std::exchange(members_, {}).release();
    circles.owners_ = std::exchange(owners_, {}).release();
    circles.names_ = std::exchange(names_, {}).release();

    const buffer<index_type> owner_ranks = sort_names(circles.owners_, pool);
    const buffer<index_type> name_ranks = sort_names(circles.names_, pool);
    circles.labels_ = std::move(labels_);
    for (circle_set::label& label : circles.labels_) {
        if (label.owner != no_index) label.owner = owner_ranks[label.owner];
        if (label.name != no_index) label.name = name_ranks[label.name];
    }

    deal_memberships(circles, sort_names(circles.members_, pool));
    sort_memberships(circles, pool);
    sort_circles(circles, pool);
    return circles;
}

void circle_collector::deal_memberships(circle_set& circles,
                                        std::span<const index_type> member_ranks) {
    const buffer<run> runs = std::move(runs_);
    const buffer<index_type> listed = std::move(listed_);
    buffer<std::uint64_t>& offsets = circles.offsets_;
    offsets.assign(circles.labels_.size() + 1, 0);
    for (const run each : runs) offsets[each.circle] += each.length;
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

    circles.memberships_.resize(listed.size());
    const index_type* next = listed.data();
    for (const run each : runs) {
        offsets[each.circle] -= each.length;
        std::transform(next, next + each.length, circles.memberships_.data() + offsets[each.circle],
                       [&](index_type member) { return member_ranks[member]; });
        next += each.length;
    }
}

void circle_collector::sort_memberships(circle_set& circles, const workers& pool) {
    buffer<std::uint64_t>& offsets = circles.offsets_;
    index_type* const memberships = circles.memberships_.data();
    buffer<index_type> sizes(circles.circle_count());
    const auto sort_range = [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
        for (std::size_t circle = begin; circle < end; ++circle) {
            index_type* const first = memberships + offsets[circle];
            index_type* const last = memberships + offsets[circle + 1];
            boost::sort::pdqsort(first, last);
            sizes[circle] = static_cast<index_type>(std::unique(first, last) - first);
        }
    };
    pool.for_each_range(sizes.size(), circles_per_task(circles), sort_range);

    std::uint64_t kept = 0;
    for (std::size_t circle = 0; circle < sizes.size(); ++circle) {
        const index_type* const first = memberships + std::exchange(offsets[circle], kept);
        if (first != memberships + kept)
            std::copy(first, first + sizes[circle], memberships + kept);
        kept += sizes[circle];
    }
    circles.repeats_ = std::exchange(offsets.back(), kept) - kept;
    circles.memberships_.resize(kept);
}

void circle_collector::sort_circles(circle_set& circles, const workers& pool) {
    const auto key = [&](index_type circle) {
        // Adding one wraps `no_index` to 0, which sorts first, as empty text does.
        const std::uint64_t owner = circles.labels_[circle].owner + 1;
        const std::uint64_t name = circles.labels_[circle].name + 1;
        if (owner == 0 && name == 0) return key_of(circles.members_of(circle));
        return std::uint64_t{1} << 62U | owner << 31U | name;
    };
    const auto by_members = [&](index_type left, index_type right) {
        return std::ranges::lexicographical_compare(circles.members_of(left),
                                                    circles.members_of(right));
    };
    const buffer<index_type> order = sorted_order(circles.circle_count(), key, by_members, pool);

    buffer<std::uint64_t> offsets(order.size() + 1);
    offsets[0] = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        offsets[rank + 1] = offsets[rank] + circles.members_of(order[rank]).size();
    }
    buffer<circle_set::label> labels(order.size());
    buffer<index_type> memberships(circles.membership_count());
    const auto copy_range = [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
        for (std::size_t rank = begin; rank < end; ++rank) {
            labels[rank] = circles.labels_[order[rank]];
            const std::span<const index_type> members = circles.members_of(order[rank]);
            std::copy(members.begin(), members.end(), memberships.data() + offsets[rank]);
        }
    };
    pool.for_each_range(order.size(), circles_per_task(circles), copy_range);
    circles.labels_ = std::move(labels);
    circles.offsets_ = std::move(offsets);
    circles.memberships_ = std::move(memberships);
}

}  // namespace circlet::detail

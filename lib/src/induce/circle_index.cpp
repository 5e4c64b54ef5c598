// The circles' lists of members are turned into members' lists of circles, equal lists are found by
// hashing, and one list of each kind is kept.

#include "induce/circle_index.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include <circlet/error.hpp>

#include "support/blocks.hpp"
#include "support/counting_sort.hpp"
#include "support/grouping.hpp"
#include "support/prefetch.hpp"
#include "support/random.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t lists_per_task = 1U << 15U;

template <class Body>
void for_each_list(std::size_t count, const workers& pool, const Body& body) {
    pool.for_each_range(count, lists_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
        for (auto list = static_cast<index_type>(begin); list < end; ++list) body(list);
    });
}

/// Calls `visit(member, circle, place in the circle)`, each member's circles in ascending order.
/// A task takes a range of members, so that what it writes stays in its cache. It must search every
/// circle for that range, so small circles allow few tasks.
template <class Visit>
void for_each_by_member(const circle_set& circles, std::span<const index_type> sizes,
                        const workers& pool, const Visit& visit) {
    const std::size_t mean_size = circles.membership_count() / (sizes.size() + 1);
    const std::size_t grain =
        std::max(lists_per_task / 4, circles.member_count() / (mean_size / 16 + 1) + 1);
    pool.for_each_range(
        circles.member_count(), grain, [&](std::size_t begin, std::size_t end, unsigned) {
            for (index_type circle = 0; circle < sizes.size(); ++circle) {
                const std::span members = circles.members_of(circle).first(sizes[circle]);
                auto at = begin == 0 ? members.begin() : std::ranges::lower_bound(members, begin);
                for (; at != members.end() && *at < end; ++at) {
                    visit(*at, circle, at - members.begin());
                }
            }
        });
}

strength_lists circles_by_member(const circle_set& circles, std::span<const index_type> sizes,
                                 const workers& pool) {
    strength_lists lists;
    lists.starts = counting_sort(
        circles.member_count(),
        [&](std::size_t /*share*/, const auto& visit) {
            for_each_by_member(circles, sizes, pool, visit);
        },
        [&](index_type total) {
            lists.items.resize(total);
            lists.strengths.resize(circles.has_strengths() ? total : 0);
        },
        [&](index_type place, index_type circle, std::size_t nth) {
            lists.items[place] = circle;
            if (!lists.strengths.empty())
                lists.strengths[place] = circles.strengths_of(circle)[nth];
        });
    return lists;
}

/// For each list, the first one that is equal to it.
buffer<index_type> first_equal_lists(const strength_lists& lists, const workers& pool) {
    buffer<index_type> hashes(lists.starts.size() - 1);
    for_each_list(hashes.size(), pool, [&](index_type list) {
        std::uint64_t hash = 0;
        const auto mix = [&](std::uint64_t bits) {
            hash = (std::rotl(hash, 23) + bits + 1) * 0x9e3779b97f4a7c15U;
        };
        for (const index_type item : lists[list]) mix(item);
        for (const double each : lists.strengths_of(list)) mix(std::bit_cast<std::uint64_t>(each));
        hashes[list] = static_cast<index_type>(scramble(hash));
    });
    const auto are_equal = [&](index_type one, index_type other) {
        return hashes[one] == hashes[other] && std::ranges::equal(lists[one], lists[other]) &&
               std::ranges::equal(lists.strengths_of(one), lists.strengths_of(other));
    };
    buffer<index_type> firsts(hashes.size());
    buffer<index_type> slots(std::bit_ceil(2 * hashes.size()), no_index);
    const std::size_t mask = slots.size() - 1;
    for (index_type list = 0; list < hashes.size(); ++list) {
        if (list + 16 < hashes.size()) prefetch(&slots[hashes[list + 16] & mask]);
        std::size_t slot = hashes[list] & mask;
        while (slots[slot] != no_index && !are_equal(slots[slot], list)) slot = (slot + 1) & mask;
        firsts[list] = slots[slot] = std::min(slots[slot], list);
    }
    return firsts;
}

/// Groups the members by their largest circle. A circle is identified by its first member, so that
/// renaming the circles does not change the order.
grouping by_largest_circle(const circle_set& circles, std::span<const index_type> sizes,
                           const strength_lists& circles_of, const workers& pool) {
    buffer<std::uint64_t> keys(sizes.size(), 0);
    for (std::size_t circle = 0; circle < sizes.size(); ++circle) {
        if (sizes[circle] == 0) continue;
        keys[circle] = std::uint64_t{sizes[circle]} << 32U | circles.members_of(circle)[0];
    }
    buffer<index_type> largest(circles.member_count());
    for_each_list(largest.size(), pool, [&](index_type member) {
        std::uint64_t key = 0;
        for (const index_type circle : circles_of[member]) key = std::max(key, keys[circle]);
        largest[member] = static_cast<index_type>(key);
    });
    return {largest, largest.size()};
}

/// Classes that share a large circle get near numbers, so a row's targets lie close in memory.
twin_classes find_twins(const circle_set& circles, std::span<const index_type> sizes,
                        const strength_lists& circles_of, const workers& pool) {
    buffer<index_type> labels = first_equal_lists(circles_of, pool);
    const grouping order = by_largest_circle(circles, sizes, circles_of, pool);
    // Twins are in one group, which is ascending, so the first of them is numbered first.
    index_type count = 0;
    for (const index_type member : order.indices()) {
        labels[member] = labels[member] == member ? count++ : labels[labels[member]];
    }
    return {std::move(labels), count};
}

strength_lists circles_by_class(strength_lists by_member, const twin_classes& classes,
                                const workers& pool) {
    if (!classes.has_twins()) return by_member;
    strength_lists lists{.starts = buffer<index_type>(classes.count() + 1, 0)};
    for_each_list(classes.count(), pool, [&](index_type twin_class) {
        lists.starts[twin_class + 1] = by_member[classes.member_of(twin_class)].size();
    });
    lists.make_room(!by_member.strengths.empty());
    for_each_list(classes.count(), pool, [&](index_type twin_class) {
        const index_type member = classes.member_of(twin_class);
        std::ranges::copy(by_member[member], lists.items.begin() + lists.starts[twin_class]);
        if (lists.strengths.empty()) return;
        std::ranges::copy(by_member.strengths_of(member),
                          lists.strengths.begin() + lists.starts[twin_class]);
    });
    return lists;
}

/// A class is listed where its first member is.
strength_lists classes_by_circle(const circle_set& circles, std::span<const index_type> sizes,
                                 const twin_classes& classes, const workers& pool) {
    buffer<index_type> class_led_by(circles.member_count(), no_index);
    for_each_list(classes.count(), pool, [&](index_type twin_class) {
        class_led_by[classes.member_of(twin_class)] = twin_class;
    });
    const auto members_of = [&](index_type circle) {
        return circles.members_of(circle).first(sizes[circle]);
    };
    strength_lists lists{.starts = buffer<index_type>(sizes.size() + 1, 0)};
    const blocks cuts(sizes.size(), [&](index_type circle) { return sizes[circle]; });
    cuts.for_each_row(pool, lone_process(), [&](index_type circle, unsigned) {
        index_type count = 0;
        for (const index_type member : members_of(circle)) {
            count += class_led_by[member] != no_index ? 1 : 0;
        }
        lists.starts[circle + 1] = count;
    });
    lists.make_room(circles.has_strengths());
    cuts.for_each_row(pool, lone_process(), [&](index_type circle, unsigned) {
        const std::span members = members_of(circle);
        const std::span strengths = circles.strengths_of(circle);
        const index_type end = lists.starts[circle + 1];
        for (std::size_t nth = 0, place = lists.starts[circle]; place < end; ++nth) {
            const index_type twin_class = class_led_by[members[nth]];
            lists.items[place] = twin_class;
            if (!strengths.empty()) lists.strengths[place] = strengths[nth];
            place += twin_class != no_index ? 1 : 0;
        }
    });
    return lists;
}

}  // namespace

void strength_lists::make_room(bool with_strengths) {
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    items.resize(starts.back());
    strengths.resize(with_strengths ? items.size() : 0);
}

circle_index::circle_index(const circle_set& circles, std::size_t max_circle_size,
                           const workers& pool)
    : has_strengths_(circles.has_strengths()), circle_sizes_(circles.circle_count()) {
    if (circles.membership_count() >= no_index) {
        throw limit_error("the circles hold more than 4,294,967,294 memberships, the most allowed");
    }
    for (std::size_t circle = 0; circle < circle_count(); ++circle) {
        const std::size_t size = circles.members_of(circle).size();
        const bool left_out = max_circle_size != 0 && size > max_circle_size;
        circle_sizes_[circle] = left_out ? 0 : static_cast<index_type>(size);
    }
    strength_lists by_member = circles_by_member(circles, circle_sizes_, pool);
    classes_ = find_twins(circles, circle_sizes_, by_member, pool);
    circles_of_ = circles_by_class(std::move(by_member), classes_, pool);
    classes_in_ = classes_by_circle(circles, circle_sizes_, classes_, pool);
}

std::uint64_t circle_index::scan_length(index_type twin_class) const noexcept {
    std::uint64_t length = 0;
    for (const index_type circle : circles_of(twin_class)) length += classes_in(circle).size();
    return length;
}

double circle_index::pair_work() const noexcept {
    double pairs = 0.0;
    for (index_type circle = 0; circle < circle_count(); ++circle) {
        const auto size = static_cast<double>(classes_in(circle).size());
        pairs += size * size;
    }
    return pairs;
}

}  // namespace circlet::detail

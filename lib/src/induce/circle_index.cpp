#include "induce/circle_index.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <circlet/error.hpp>

#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

/// The members, with those of each large circle side by side: by the first member of their largest
/// circle. The order of the circles, and so their names, have no say in it.
grouping by_largest_circle(const circle_set& circles, std::span<const index_type> sizes) {
    buffer<std::uint64_t> largest(circles.member_count(), 0);
    for (std::size_t circle = 0; circle < sizes.size(); ++circle) {
        const std::span members = circles.members_of(circle).first(sizes[circle]);
        for (const index_type member : members) {
            largest[member] =
                std::max(largest[member], std::uint64_t{sizes[circle]} << 32U | members[0]);
        }
    }
    const buffer<index_type> low_halves(largest.begin(), largest.end());
    return {low_halves, low_halves.size()};
}

}  // namespace

circle_index::circle_index(const circle_set& circles, std::size_t max_circle_size)
    : circle_sizes_(circles.circle_count()) {
    if (circles.membership_count() >= no_index) {
        throw limit_error("the circles hold more than 4,294,967,294 memberships, the most allowed");
    }
    for (std::size_t circle = 0; circle < circle_count(); ++circle) {
        const std::size_t size = circles.members_of(circle).size();
        const bool left_out = max_circle_size != 0 && size > max_circle_size;
        circle_sizes_[circle] = left_out ? 0 : static_cast<index_type>(size);
    }
    find_twins(circles);
    list_classes(circles);
    list_circles();
}

/// Partition refinement: everyone starts in one class, and each circle moves its members of each
/// class to a new one. It is exact, and needs no hashing.
void circle_index::find_twins(const circle_set& circles) {
    buffer<index_type> labels(circles.member_count(), 0);
    buffer<index_type> successor(circles.membership_count() + 2);
    successor[0] = 0;
    index_type unused = 1;
    for (index_type circle = 0; circle < circle_count(); ++circle) {
        const index_type first_new = unused;
        for (const index_type member : circles.members_of(circle).first(size_of(circle))) {
            const index_type old = labels[member];
            const bool fresh = successor[old] < first_new;
            successor[unused] = 0;
            labels[member] = successor[old] = fresh ? unused : successor[old];
            unused += fresh ? 1 : 0;
        }
    }
    // Classes that share a large circle get near numbers, so a row's targets lie close in memory.
    std::fill_n(successor.begin(), unused, no_index);
    const grouping in_order = by_largest_circle(circles, circle_sizes_);
    index_type count = 0;
    for (const index_type member : in_order.indices()) {
        index_type& number = successor[labels[member]];
        if (number == no_index) number = count++;
        labels[member] = number;
    }
    classes_ = twin_classes(std::move(labels), count);
}

void circle_index::list_classes(const circle_set& circles) {
    // A class is listed where its first member is.
    buffer<index_type> class_led_by(circles.member_count(), no_index);
    for (index_type twin_class = 0; twin_class < classes_.count(); ++twin_class) {
        class_led_by[classes_.member_of(twin_class)] = twin_class;
    }
    classes_in_.starts.resize(circle_count() + 1);
    classes_in_.items.resize(circles.membership_count() + 1);
    index_type size = 0;
    for (index_type circle = 0; circle < circle_count(); ++circle) {
        classes_in_.starts[circle] = size;
        for (const index_type member : circles.members_of(circle).first(size_of(circle))) {
            classes_in_.items[size] = class_led_by[member];
            size += class_led_by[member] != no_index ? 1 : 0;
        }
    }
    classes_in_.starts.back() = size;
    classes_in_.items.resize(size);
}

void circle_index::list_circles() {
    buffer<index_type>& starts = circles_of_.starts;
    starts.assign(classes_.count() + 1, 0);
    for (const index_type twin_class : classes_in_.items) ++starts[twin_class];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    circles_of_.items.resize(classes_in_.items.size());
    for (auto circle = static_cast<index_type>(circle_count()); circle-- > 0;) {
        for (const index_type twin_class : classes_in(circle)) {
            circles_of_.items[--starts[twin_class]] = circle;
        }
    }
}

}  // namespace circlet::detail

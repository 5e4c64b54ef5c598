#include "induce/circle_index.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <circlet/error.hpp>

#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

/// Groups the members by their largest circle. A circle is identified by its first member, so that
/// renaming the circles does not change the order.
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

/// Partition refinement: each call of `split` moves the given members of each class to a new class.
/// It is exact, and needs no hashing.
class partition_refiner {
public:
    /// The `labels` start at 0, and the calls will list at most `listed` members in all.
    partition_refiner(std::span<index_type> labels, std::size_t listed)
        : labels_(labels), successor_(listed + 2) {
        successor_[0] = 0;
    }

    void split(std::span<const index_type> members) noexcept {
        const index_type first_new = unused_;
        index_type unused = unused_;
        for (const index_type member : members) {
            const index_type old = labels_[member];
            const bool fresh = successor_[old] < first_new;
            successor_[unused] = 0;
            labels_[member] = successor_[old] = fresh ? unused : successor_[old];
            unused += fresh ? 1 : 0;
        }
        unused_ = unused;
    }

    /// Renumbers the classes from 0, as they first appear among `members`. Returns their number.
    index_type number_along(std::span<const index_type> members) && {
        std::fill_n(successor_.begin(), unused_, no_index);
        index_type count = 0;
        for (const index_type member : members) {
            index_type& number = successor_[labels_[member]];
            if (number == no_index) number = count++;
            labels_[member] = number;
        }
        return count;
    }

private:
    std::span<index_type> labels_;
    buffer<index_type> successor_;
    index_type unused_ = 1;
};

/// Splits the classes of `twins` wherever strengths differ.
twin_classes with_equal_strengths(const twin_classes& twins, const circle_set& circles,
                                  std::span<const index_type> sizes) {
    buffer<index_type> labels(twins.member_count(), 0);
    partition_refiner refiner(labels, circles.membership_count());
    std::vector<std::pair<double, index_type>> by_strength;
    std::vector<index_type> alike;
    for (std::size_t circle = 0; circle < sizes.size(); ++circle) {
        by_strength.clear();
        for (index_type nth = 0; nth < sizes[circle]; ++nth) {
            const index_type member = circles.members_of(circle)[nth];
            if (twins.size_of(twins.class_of(member)) == 1) continue;
            by_strength.emplace_back(circles.strengths_of(circle)[nth], member);
        }
        std::ranges::sort(by_strength);
        for (auto next = by_strength.begin(); next != by_strength.end(); alike.clear()) {
            for (const double strength = next->first;
                 next != by_strength.end() && next->first == strength; ++next) {
                alike.push_back(next->second);
            }
            refiner.split(alike);
        }
    }
    return twins.split(labels);
}

}  // namespace

circle_index::circle_index(const circle_set& circles, std::size_t max_circle_size)
    : has_strengths_(circles.has_strengths()), circle_sizes_(circles.circle_count()) {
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

void circle_index::find_twins(const circle_set& circles) {
    buffer<index_type> labels(circles.member_count(), 0);
    partition_refiner refiner(labels, circles.membership_count());
    for (index_type circle = 0; circle < circle_count(); ++circle) {
        refiner.split(circles.members_of(circle).first(size_of(circle)));
    }
    // Classes that share a large circle get near numbers, so a row's targets lie close in memory.
    const index_type count =
        std::move(refiner).number_along(by_largest_circle(circles, circle_sizes_).indices());
    classes_ = twin_classes(std::move(labels), count);
    if (has_strengths_ && classes_.has_twins()) {
        classes_ = with_equal_strengths(classes_, circles, circle_sizes_);
    }
}

void circle_index::list_classes(const circle_set& circles) {
    // A class is listed where its first member is.
    buffer<index_type> class_led_by(circles.member_count(), no_index);
    for (index_type twin_class = 0; twin_class < classes_.count(); ++twin_class) {
        class_led_by[classes_.member_of(twin_class)] = twin_class;
    }
    classes_in_.starts.resize(circle_count() + 1);
    classes_in_.items.resize(circles.membership_count() + 1);
    classes_in_.strengths.resize(has_strengths_ ? classes_in_.items.size() : 0);
    index_type size = 0;
    for (index_type circle = 0; circle < circle_count(); ++circle) {
        classes_in_.starts[circle] = size;
        const std::span<const index_type> members =
            circles.members_of(circle).first(size_of(circle));
        const std::span<const double> strengths = circles.strengths_of(circle);
        for (std::size_t nth = 0; nth < members.size(); ++nth) {
            const index_type twin_class = class_led_by[members[nth]];
            classes_in_.items[size] = twin_class;
            if (!strengths.empty()) classes_in_.strengths[size] = strengths[nth];
            size += twin_class != no_index ? 1 : 0;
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
    circles_of_.strengths.resize(has_strengths_ ? circles_of_.items.size() : 0);
    for (auto circle = static_cast<index_type>(circle_count()); circle-- > 0;) {
        const std::span<const index_type> classes = classes_in(circle);
        const std::span<const double> strengths = strengths_in(circle);
        for (std::size_t nth = 0; nth < classes.size(); ++nth) {
            const index_type place = --starts[classes[nth]];
            circles_of_.items[place] = circle;
            if (!strengths.empty()) circles_of_.strengths[place] = strengths[nth];
        }
    }
}

}  // namespace circlet::detail

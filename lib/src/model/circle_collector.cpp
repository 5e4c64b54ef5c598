#include "model/circle_collector.hpp"

#include <fmt/core.h>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <circlet/error.hpp>

#include "model/ordering.hpp"
#include "support/growth.hpp"
#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

/// Stands for the strength of a membership that was listed without one.
constexpr double no_strength = -1;

/// How many circles hold about as many memberships as are worth a task.
std::size_t circles_per_task(const circle_set& circles) {
    return 1 + 16384 * circles.circle_count() / (circles.membership_count() + 1);
}

/// The sort key of a circle with no owner or name: its first two members. It is below 2^62, so
/// such circles come first.
std::uint64_t key_of(std::span<const index_type> members) {
    const auto member = [&](std::size_t at) -> std::uint64_t {
        return at < members.size() ? members[at] + 1 : 0;
    };
    return member(0) << 31U | member(1);
}

/// Sorts `members` and moves the distinct ones to the front. Gives their number.
std::size_t sort_distinct(std::span<index_type> members) {
    boost::sort::pdqsort(members.begin(), members.end());
    return std::unique(members.begin(), members.end()) - members.begin();
}

/// The same with strengths. Those of one member are added in ascending order, so that the rounding
/// of the sum does not depend on the order of the input.
std::size_t sort_distinct(std::span<index_type> members, std::span<double> strengths,
                          std::vector<std::pair<index_type, double>>& listed) {
    listed.clear();
    for (std::size_t at = 0; at < members.size(); ++at) {
        if (strengths[at] != 0) listed.emplace_back(members[at], strengths[at]);
    }
    boost::sort::pdqsort(listed.begin(), listed.end());
    std::size_t count = 0;
    for (const auto& [member, strength] : listed) {
        if (count == 0 || members[count - 1] != member) {
            members[count] = member;
            strengths[count++] = strength == no_strength ? 1 : strength;
        } else if (strength != no_strength) {
            strengths[count - 1] += strength;
            check_strength(strengths[count - 1]);
        }
    }
    return count;
}

/// Keeps the first `sizes[circle]` values of each circle, and closes the gaps.
template <class T>
void keep_fronts(buffer<T>& values, std::span<const std::uint64_t> offsets,
                 std::span<const index_type> sizes) {
    if (values.empty()) return;
    T* next = values.data();
    for (std::size_t circle = 0; circle < sizes.size(); ++circle) {
        const T* const first = values.data() + offsets[circle];
        if (first != next) std::copy(first, first + sizes[circle], next);
        next += sizes[circle];
    }
    values.resize(next - values.data());
}

}  // namespace

void check_strength(double strength) {
    if (strength >= 0 && std::isfinite(strength)) return;
    throw input_error(fmt::format(
        "a membership's strength comes to {}; it must be finite, and zero or more", strength));
}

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
        labels_.push_back({owner, name, no_index, next + 1});
    }
    return circle;
}

index_type circle_collector::add_circle(std::string_view owner, std::string_view name) {
    return add_circle(owner.empty() ? no_index : owners_.add(owner),
                      name.empty() ? no_index : names_.add(name));
}

void circle_collector::set_origin(index_type circle, const circle_origin& origin) {
    circle_set::label& label = labels_[circle];
    label.line = static_cast<index_type>(origin.line);
    label.file = files_.find(origin.file);
    if (label.file != no_index || origin.file.empty()) return;
    // A file's name may be any bytes.
    label.file = files_.add_checked(origin.file.substr(0, find_invalid_text(origin.file)));
}

void circle_collector::add_memberships(index_type circle, std::span<const index_type> members) {
    runs_.push_back({circle, static_cast<index_type>(members.size())});
    std::ranges::copy(members, extend(listed_, members.size()).begin());
}

void circle_collector::add_membership(index_type circle, index_type member, double strength) {
    check_strength(strength);
    if (strength == 0) return;
    strengths_.resize(listed_.size(), no_strength);
    strengths_.push_back(strength);
    add_membership(circle, member);
}

index_type circle_collector::add_local_circle(std::string_view name) {
    const index_type circle = add_circle(no_index, no_index);
    const index_type local = local_names_.add(name);
    if (local < local_circles_.size()) {
        local_circles_[local] = no_index;
    } else {
        local_circles_.push_back(circle);
    }
    return circle;
}

void circle_collector::name_local_circles() {
    for (std::size_t local = 0; local < local_circles_.size(); ++local) {
        const std::string_view name = local_names_.names()[local];
        if (local_circles_[local] != no_index && names_.find(name) == no_index)
            labels_[local_circles_[local]].name = names_.add_checked(name);
    }
}

circle_set circle_collector::finish(const workers& pool) && {
    name_local_circles();
    circle_set circles;
    circles.members_ = std::exchange(members_, {}).release();
    circles.owners_ = std::exchange(owners_, {}).release();
    circles.names_ = std::exchange(names_, {}).release();
    circles.files_ = std::exchange(files_, {}).release();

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
    buffer<double> strengths = std::move(strengths_);
    if (!strengths.empty()) strengths.resize(listed.size(), no_strength);
    buffer<std::uint64_t>& offsets = circles.offsets_;
    offsets.assign(circles.labels_.size() + 1, 0);
    for (const run each : runs) offsets[each.circle] += each.length;
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

    circles.memberships_.resize(listed.size());
    circles.strengths_.resize(strengths.size());
    const index_type* next = listed.data();
    for (const run each : runs) {
        offsets[each.circle] -= each.length;
        std::transform(next, next + each.length, circles.memberships_.data() + offsets[each.circle],
                       [&](index_type member) { return member_ranks[member]; });
        if (!strengths.empty()) {
            std::copy_n(strengths.data() + (next - listed.data()), each.length,
                        circles.strengths_.data() + offsets[each.circle]);
        }
        next += each.length;
    }
}

void circle_collector::sort_memberships(circle_set& circles, const workers& pool) {
    buffer<std::uint64_t>& offsets = circles.offsets_;
    buffer<double>& strengths = circles.strengths_;
    const auto zero_count = static_cast<std::size_t>(std::ranges::count(strengths, 0.0));
    buffer<index_type> sizes(circles.circle_count());
    const auto sort_range = [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
        std::vector<std::pair<index_type, double>> scratch;
        for (std::size_t circle = begin; circle < end; ++circle) {
            const std::size_t size = offsets[circle + 1] - offsets[circle];
            const std::span members(circles.memberships_.data() + offsets[circle], size);
            sizes[circle] = static_cast<index_type>(
                strengths.empty()
                    ? sort_distinct(members)
                    : sort_distinct(members, {strengths.data() + offsets[circle], size}, scratch));
        }
    };
    pool.for_each_range(sizes.size(), circles_per_task(circles), sort_range);

    keep_fronts(circles.memberships_, offsets, sizes);
    keep_fronts(strengths, offsets, sizes);
    circles.repeats_ = offsets.back() - zero_count - circles.membership_count();
    for (std::size_t circle = 0; circle < sizes.size(); ++circle) {
        offsets[circle + 1] = offsets[circle] + sizes[circle];
    }
    circles.drop_unit_strengths();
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
        if (circles.has_strengths() &&
            std::ranges::equal(circles.members_of(left), circles.members_of(right))) {
            return std::ranges::lexicographical_compare(circles.strengths_of(left),
                                                        circles.strengths_of(right));
        }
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
    buffer<double> strengths(circles.strengths_.size());
    const auto copy_range = [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
        for (std::size_t rank = begin; rank < end; ++rank) {
            labels[rank] = circles.labels_[order[rank]];
            const std::span<const index_type> members = circles.members_of(order[rank]);
            std::copy(members.begin(), members.end(), memberships.data() + offsets[rank]);
            if (strengths.empty()) continue;
            std::ranges::copy(circles.strengths_of(order[rank]), strengths.data() + offsets[rank]);
        }
    };
    pool.for_each_range(order.size(), circles_per_task(circles), copy_range);
    circles.labels_ = std::move(labels);
    circles.offsets_ = std::move(offsets);
    circles.memberships_ = std::move(memberships);
    circles.strengths_ = std::move(strengths);
}

}  // namespace circlet::detail

#include "model/circle_collector.hpp"

#include <fmt/core.h>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include <circlet/error.hpp>

#include "model/ordering.hpp"
#include "support/counting_sort.hpp"
#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

/// Stands for the strength of a membership that was listed without one.
constexpr double no_strength = -1;

/// How many circles to give each parallel task, so that it has enough memberships to pay off.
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

struct strength_of_member {
    index_type member;
    double strength;
};

/// Sorts `items` by `member_of`, which is below `member_count`. Long lists go by radix, the lowest
/// digit first, which takes 3 to 8% off a whole job on large circles.
template <class Item, class MemberOf>
void sort_by_member(std::span<Item> items, std::size_t member_count, const MemberOf& member_of,
                    buffer<Item>& spare) {
    constexpr unsigned most_digit_bits = 11;
    if (items.size() < 128) {
        return boost::sort::pdqsort_branchless(items.begin(), items.end(),
                                               [&](const Item& left, const Item& right) {
                                                   return member_of(left) < member_of(right);
                                               });
    }
    const auto bits = static_cast<unsigned>(std::bit_width(member_count));
    const unsigned passes = std::max((bits + most_digit_bits - 1) / most_digit_bits, 1U);
    const unsigned digit_bits = (bits + passes - 1) / passes;
    spare.resize(items.size());
    std::span<Item> from = items;
    std::span<Item> to = spare;
    for (unsigned shift = 0; shift < bits; shift += digit_bits) {
        const auto digit = [&](const Item& item) {
            return (member_of(item) >> shift) & ((1U << digit_bits) - 1);
        };
        std::array<std::size_t, std::size_t{1} << most_digit_bits> starts;
        std::fill_n(starts.begin(), 1U << digit_bits, 0);
        for (const Item& item : from) ++starts[digit(item)];
        std::exclusive_scan(starts.begin(), starts.begin() + (1U << digit_bits), starts.begin(),
                            std::size_t{0});
        for (const Item& item : from) to[starts[digit(item)]++] = item;
        std::swap(from, to);
    }
    if (from.data() != items.data()) std::ranges::copy(from, items.begin());
}

/// Sorts the members of one circle after another, and moves the distinct ones to the front.
class member_sorter {
public:
    explicit member_sorter(std::size_t member_count) : member_count_(member_count) {}

    /// Gives their number.
    std::size_t sort_distinct(std::span<index_type> members) {
        sort_by_member(members, member_count_, std::identity(), spare_members_);
        return std::unique(members.begin(), members.end()) - members.begin();
    }

    /// The strengths of one member are added in ascending order, so that the rounding of the sum
    /// does not depend on the order of the input.
    std::size_t sort_distinct(std::span<index_type> members, std::span<double> strengths);

private:
    std::size_t member_count_;
    buffer<index_type> spare_members_;
    buffer<strength_of_member> listed_;
    buffer<strength_of_member> spare_listed_;
};

std::size_t member_sorter::sort_distinct(std::span<index_type> members,
                                         std::span<double> strengths) {
    listed_.clear();
    for (std::size_t at = 0; at < members.size(); ++at) {
        if (strengths[at] != 0) listed_.push_back({members[at], strengths[at]});
    }
    sort_by_member(
        std::span(listed_), member_count_,
        [](const strength_of_member& each) { return each.member; }, spare_listed_);
    for (auto first = listed_.begin(), last = first; first != listed_.end(); first = last) {
        while (last != listed_.end() && last->member == first->member) ++last;
        if (last - first > 1) std::ranges::sort(first, last, {}, &strength_of_member::strength);
    }
    std::size_t count = 0;
    for (const auto& [member, strength] : listed_) {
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

index_type circle_collector::find_or_add_circle(index_type owner, index_type name) {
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
    for (const index_type member : members) add_membership(circle, member);
}

void circle_collector::add_membership(index_type circle, index_type member, double strength) {
    check_strength(strength);
    if (strength == 0) return;
    listing& open = open_listing();
    if (open.strengths.empty()) open.strengths.reserve(open.memberships.capacity());
    open.strengths.resize(open.memberships.size(), no_strength);
    open.strengths.push_back(strength);
    open.memberships.push_back({circle, member});
}

void circle_collector::start_listing() {
    listings_.emplace_back();
    if (listings_.size() > 1) listings_.back().memberships.reserve(listing::capacity);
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

    deal_memberships(circles, sort_names(circles.members_, pool), pool);
    sort_memberships(circles, pool);
    sort_circles(circles, pool);
    return circles;
}

void circle_collector::deal_memberships(circle_set& circles,
                                        std::span<const index_type> member_ranks,
                                        const workers& pool) {
    std::vector<listing> listings = std::move(listings_);
    const bool has_strengths =
        std::ranges::any_of(listings, [](const listing& each) { return !each.strengths.empty(); });
    const std::size_t circle_count = circles.labels_.size();
    const sort_shares shares(listings.size() * listing::capacity,
                             std::max(circle_count, listing::capacity), pool);
    const auto for_each_membership = [&](std::size_t share, const auto& visit) {
        const std::size_t end = listings.size() * (share + 1) / shares.count;
        for (std::size_t nth = listings.size() * share / shares.count; nth < end; ++nth) {
            const auto& [memberships, strengths] = listings[nth];
            for (std::size_t at = 0; at < memberships.size(); ++at) {
                visit(memberships[at].circle, memberships[at].member,
                      at < strengths.size() ? strengths[at] : no_strength);
            }
            const bool is_stored = !circles.memberships_.empty();
            if (is_stored) listings[nth] = {};
        }
    };
    const auto make_room = [&](std::uint64_t total) {
        circles.memberships_.resize(total);
        circles.strengths_.resize(has_strengths ? total : 0);
    };
    const auto store = [&](std::uint64_t place, index_type member, double strength) {
        circles.memberships_[place] = member_ranks[member];
        if (has_strengths) circles.strengths_[place] = strength;
    };
    circles.offsets_ =
        counting_sort<std::uint64_t>(circle_count, for_each_membership, make_room, store, shares);
}

void circle_collector::sort_memberships(circle_set& circles, const workers& pool) {
    buffer<std::uint64_t>& offsets = circles.offsets_;
    buffer<double>& strengths = circles.strengths_;
    const auto zero_count = static_cast<std::size_t>(std::ranges::count(strengths, 0.0));
    buffer<index_type> sizes(circles.circle_count());
    const auto sort_range = [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
        member_sorter sorter(circles.member_count());
        for (std::size_t circle = begin; circle < end; ++circle) {
            const std::size_t size = offsets[circle + 1] - offsets[circle];
            const std::span members(circles.memberships_.data() + offsets[circle], size);
            sizes[circle] = static_cast<index_type>(
                strengths.empty()
                    ? sorter.sort_distinct(members)
                    : sorter.sort_distinct(members, {strengths.data() + offsets[circle], size}));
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

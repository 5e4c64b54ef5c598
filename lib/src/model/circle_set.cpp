#include <circlet/circle_set.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <circlet/error.hpp>

#include "model/circle_collector.hpp"
#include "support/unicode.hpp"

namespace circlet {
namespace {

using detail::circle_collector;

/// Copies a circle, with those of its members to whom `place` gives an index.
template <class Place>
void copy_circle(const circle_set& source, std::size_t circle, circle_collector& target,
                 const Place& place) {
    const index_type copy = target.add_circle(source.owner_of(circle), source.name_of(circle));
    for (const index_type member : source.members_of(circle)) {
        if (const index_type placed = place(member); placed != no_index) {
            target.add_membership(copy, placed);
        }
    }
}

/// Copies every owner and circle, and the members who are not `left_out`.
void copy_all(const circle_set& source, circle_collector& target, const name_table& left_out) {
    detail::name_index unwanted;
    unwanted.add_all(left_out);
    detail::buffer<index_type> places(source.member_count());
    for (std::size_t member = 0; member < places.size(); ++member) {
        const std::string_view id = source.members()[member];
        places[member] =
            unwanted.find(id) == no_index ? target.members().add_checked(id) : no_index;
    }
    target.owners().add_all(source.owners());
    for (std::size_t circle = 0; circle < source.circle_count(); ++circle) {
        copy_circle(source, circle, target, [&](index_type member) { return places[member]; });
    }
}

}  // namespace

circle_set::circle_set(const std::vector<circle>& circles) {
    circle_set_builder builder;
    for (const circle& each : circles) {
        const index_type handle = builder.add_circle(each.owner, each.name);
        for (const std::string& member : each.members) builder.add_membership(handle, member);
    }
    *this = std::move(builder).build(1);
}

std::size_t circle_set::empty_circle_count() const noexcept {
    std::size_t count = 0;
    for (std::size_t circle = 0; circle < circle_count(); ++circle) {
        if (members_of(circle).empty()) ++count;
    }
    return count;
}

index_type circle_set::find_member(std::string_view id) const {
    if (detail::find_invalid_text(id) != std::string_view::npos) return no_index;
    const std::string wanted = detail::is_plain_ascii(id) ? std::string(id) : detail::composed(id);
    for (std::size_t low = 0, high = members_.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (members_[middle] == wanted) return static_cast<index_type>(middle);
        members_[middle] < wanted ? low = middle + 1 : high = middle;
    }
    return no_index;
}

circle_set circle_set::without_members(const name_table& ids) const {
    circle_collector collector;
    copy_all(*this, collector, ids);
    circle_set rest = std::move(collector).finish(detail::workers(1));
    rest.repeats_ = repeats_;
    return rest;
}

circle_set circle_set::owned_by(const name_table& owners) const {
    detail::name_index wanted;
    wanted.add_all(owners);
    circle_collector collector;
    for (std::size_t owner = 0; owner < owners_.size(); ++owner) {
        if (wanted.find(owners_[owner]) != no_index) collector.owners().add(owners_[owner]);
    }
    for (std::size_t circle = 0; circle < circle_count(); ++circle) {
        if (wanted.find(owner_of(circle)) == no_index) continue;
        copy_circle(*this, circle, collector,
                    [&](index_type member) { return collector.members().add(members_[member]); });
    }
    return std::move(collector).finish(detail::workers(1));
}

circle_set circle_set::with_circles(const std::vector<bool>& kept) const {
    circle_set rest;
    rest.members_ = members_;
    rest.owners_ = owners_;
    rest.names_ = names_;
    for (std::size_t circle = 0; circle < circle_count(); ++circle) {
        if (!kept.at(circle)) continue;
        const std::span<const index_type> members = members_of(circle);
        rest.labels_.push_back(labels_[circle]);
        rest.memberships_.insert(rest.memberships_.end(), members.begin(), members.end());
        rest.offsets_.push_back(rest.memberships_.size());
    }
    return rest;
}

circle_set circle_set::with_memberships(std::span<const index_type> memberships) const {
    const auto is_member = [&](index_type member) { return member < member_count(); };
    if (memberships.size() != membership_count() || !std::ranges::all_of(memberships, is_member)) {
        throw option_error(fmt::format("the set needs {} memberships, each below {}",
                                       membership_count(), member_count()));
    }
    circle_set changed = *this;
    std::ranges::copy(memberships, changed.memberships_.begin());
    circle_collector::sort_memberships(changed, detail::workers(1));
    return changed;
}

bool operator==(const circle_set& left, const circle_set& right) {
    if (left.members_ != right.members_ || left.offsets_ != right.offsets_) return false;
    for (std::size_t circle = 0; circle < left.circle_count(); ++circle) {
        if (left.owner_of(circle) != right.owner_of(circle)) return false;
        if (left.name_of(circle) != right.name_of(circle)) return false;
    }
    return left.memberships_ == right.memberships_;
}

circle_set_builder::circle_set_builder() : collector_(std::make_unique<circle_collector>()) {}
circle_set_builder::circle_set_builder(circle_set_builder&& other) noexcept = default;
circle_set_builder& circle_set_builder::operator=(circle_set_builder&& other) noexcept = default;
circle_set_builder::~circle_set_builder() = default;

index_type circle_set_builder::add_circle(std::string_view owner, std::string_view name) {
    return collector_->add_circle(owner, name);
}

void circle_set_builder::add_membership(index_type circle, std::string_view member) {
    if (circle >= collector_->circle_count()) {
        throw option_error(fmt::format("there is no circle {}; add_circle gives one", circle));
    }
    collector_->add_membership(circle, collector_->members().add(member));
}

void circle_set_builder::add_member(std::string_view member) {
    collector_->members().add(member);
}

void circle_set_builder::add(const circle_set& circles) {
    copy_all(circles, *collector_, {});
}

circle_set circle_set_builder::build(unsigned threads) && {
    return std::exchange(*collector_, {}).finish(detail::workers(threads));
}

circle_set merge(const circle_set& left, const circle_set& right) {
    circle_set_builder builder;
    builder.add(left);
    builder.add(right);
    return std::move(builder).build(1);
}

}  // namespace circlet

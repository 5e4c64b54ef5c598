#include <circlet/circle_set.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "model/circle_collector.hpp"
#include "support/checks.hpp"
#include "support/unicode.hpp"

namespace circlet {
namespace {

using detail::circle_collector;

void check_handle(index_type circle, const circle_collector& collector) {
    if (circle >= collector.circle_count()) {
        throw option_error(fmt::format("there is no circle {}; add_circle gives one", circle));
    }
}

void check_strength_count(std::size_t strengths, std::size_t memberships) {
    if (strengths != 0 && strengths != memberships) {
        throw option_error(
            fmt::format("there are {} strengths for {} memberships; give one for each, or none",
                        strengths, memberships));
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
        target.add_copy(source, circle, source.name_of(circle),
                        [&](index_type member) { return places[member]; });
    }
}

}  // namespace

circle_set::circle_set(const std::vector<circle>& circles) {
    circle_set_builder builder;
    for (const circle& each : circles) {
        const index_type handle = builder.add_circle(each.owner, each.name);
        check_strength_count(each.strengths.size(), each.members.size());
        for (std::size_t at = 0; at < each.members.size(); ++at) {
            if (each.strengths.empty()) {
                builder.add_membership(handle, each.members[at]);
            } else {
                builder.add_membership(handle, each.members[at], each.strengths[at]);
            }
        }
    }
    *this = std::move(builder).build({.threads = 1});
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
        collector.add_copy(*this, circle, name_of(circle), [&](index_type member) {
            return collector.members().add(members_[member]);
        });
    }
    return std::move(collector).finish(detail::workers(1));
}

circle_set circle_set::with_circles(const std::vector<bool>& kept) const {
    detail::require_flag_for_each(kept.size(), circle_count(), "circles");
    circle_set rest;
    rest.members_ = members_;
    rest.owners_ = owners_;
    rest.names_ = names_;
    rest.files_ = files_;
    for (std::size_t circle = 0; circle < circle_count(); ++circle) {
        if (!kept[circle]) continue;
        const std::span<const index_type> members = members_of(circle);
        rest.labels_.push_back(labels_[circle]);
        rest.memberships_.insert(rest.memberships_.end(), members.begin(), members.end());
        const std::span<const double> strengths = strengths_of(circle);
        rest.strengths_.insert(rest.strengths_.end(), strengths.begin(), strengths.end());
        rest.offsets_.push_back(rest.memberships_.size());
    }
    rest.drop_unit_strengths();
    return rest;
}

circle_set circle_set::with_memberships(std::span<const index_type> memberships,
                                        std::span<const double> strengths) const {
    const auto is_member = [&](index_type member) { return member < member_count(); };
    if (memberships.size() != membership_count() || !std::ranges::all_of(memberships, is_member)) {
        throw option_error(fmt::format("the set needs {} memberships, each below {}",
                                       membership_count(), member_count()));
    }
    check_strength_count(strengths.size(), memberships.size());
    std::ranges::for_each(strengths, detail::check_strength);
    circle_set changed = *this;
    if (!strengths.empty()) changed.strengths_.assign(strengths.begin(), strengths.end());
    std::ranges::copy(memberships, changed.memberships_.begin());
    circle_collector::sort_memberships(changed, detail::workers(1));
    return changed;
}

void circle_set::drop_unit_strengths() {
    if (std::ranges::all_of(strengths_, [](double strength) { return strength == 1; })) {
        strengths_ = detail::buffer<double>();
    }
}

bool operator==(const circle_set& left, const circle_set& right) {
    if (left.members_ != right.members_ || left.offsets_ != right.offsets_) return false;
    for (std::size_t circle = 0; circle < left.circle_count(); ++circle) {
        if (left.owner_of(circle) != right.owner_of(circle)) return false;
        if (left.name_of(circle) != right.name_of(circle)) return false;
    }
    return left.memberships_ == right.memberships_ && left.strengths_ == right.strengths_;
}

circle_set_builder::circle_set_builder() : collector_(std::make_unique<circle_collector>()) {}
circle_set_builder::circle_set_builder(circle_set_builder&& other) noexcept = default;
circle_set_builder& circle_set_builder::operator=(circle_set_builder&& other) noexcept = default;
circle_set_builder::~circle_set_builder() = default;

index_type circle_set_builder::add_circle(std::string_view owner, std::string_view name) {
    return collector_->add_circle(owner, name);
}

void circle_set_builder::add_membership(index_type circle, std::string_view member) {
    check_handle(circle, *collector_);
    collector_->add_membership(circle, collector_->members().add(member));
}

void circle_set_builder::add_membership(index_type circle, std::string_view member,
                                        double strength) {
    check_handle(circle, *collector_);
    detail::check_strength(strength);
    collector_->add_membership(circle, collector_->members().add(member), strength);
}

void circle_set_builder::add_member(std::string_view member) {
    collector_->members().add(member);
}

void circle_set_builder::add(const circle_set& circles) {
    copy_all(circles, *collector_, {});
}

circle_set circle_set_builder::build(const run_limits& limits) && {
    const memory_limit limit(limits.max_memory);
    return std::exchange(*collector_, {}).finish(detail::workers(limits));
}

circle_set merge(const circle_set& left, const circle_set& right) {
    circle_set_builder builder;
    builder.add(left);
    builder.add(right);
    return std::move(builder).build({.threads = 1});
}

}  // namespace circlet

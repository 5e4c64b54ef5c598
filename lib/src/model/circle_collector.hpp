#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <circlet/circle_set.hpp>

#include "model/name_index.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// Throws `input_error` unless `strength` is finite and not negative.
void check_strength(double strength);

/// Gathers circles in any order, and puts them into the canonical order of a `circle_set`.
class circle_collector {
public:
    [[nodiscard]] name_index& members() noexcept { return members_; }
    [[nodiscard]] name_index& owners() noexcept { return owners_; }
    [[nodiscard]] name_index& names() noexcept { return names_; }
    [[nodiscard]] std::size_t circle_count() const noexcept { return labels_.size(); }

    /// The circle with this owner and name, either of which may be `no_index`. Each call with no
    /// name gives a new circle.
    index_type add_circle(index_type owner, index_type name) {
        const bool known = name < first_named_.size() && first_named_[name] != no_index;
        return known && owners_.size() == 0 ? first_named_[name] : find_or_add_circle(owner, name);
    }
    /// The same from text, which may be empty.
    index_type add_circle(std::string_view owner, std::string_view name);
    /// A new circle whose `name` holds only within one input, as a serial number does. It keeps
    /// that name unless another circle has it too.
    index_type add_local_circle(std::string_view name);

    void set_origin(index_type circle, const circle_origin& origin);

    void add_memberships(index_type circle, std::span<const index_type> members);

    void add_membership(index_type circle, index_type member) {
        open_listing().memberships.push_back({circle, member});
    }

    /// A strength of 0 adds nothing. Throws as `check_strength` does.
    void add_membership(index_type circle, index_type member, double strength);

    /// Adds a circle of `source` under `name`, with those of its members to whom `place` gives an
    /// index here.
    template <class Place>
    void add_copy(const circle_set& source, std::size_t circle, std::string_view name,
                  const Place& place) {
        const index_type copy = add_circle(source.owner_of(circle), name);
        set_origin(copy, source.origin_of(circle));
        const std::span<const index_type> members = source.members_of(circle);
        for (std::size_t at = 0; at < members.size(); ++at) {
            const index_type placed = place(members[at]);
            if (placed == no_index) continue;
            source.has_strengths() ? add_membership(copy, placed, source.strengths_of(circle)[at])
                                   : add_membership(copy, placed);
        }
    }

    [[nodiscard]] circle_set finish(const workers& pool) &&;

    /// Sorts the members of each circle, merges and counts the repeats, and drops strengths of 0.
    static void sort_memberships(circle_set& circles, const workers& pool);

private:
    struct membership {
        index_type circle;
        index_type member;
    };

    /// A stretch of the memberships as they were listed. Stretches of a fixed size are never copied
    /// to make room, and can be shared among threads.
    struct listing {
        static constexpr std::size_t capacity = std::size_t{1} << 18U;
        buffer<membership> memberships;
        /// As far as the last membership that was given one.
        buffer<double> strengths;
    };

    listing& open_listing() {
        if (listings_.empty() || listings_.back().memberships.size() == listing::capacity)
            start_listing();
        return listings_.back();
    }
    void start_listing();
    index_type find_or_add_circle(index_type owner, index_type name);
    void name_local_circles();
    void deal_memberships(circle_set& circles, std::span<const index_type> member_ranks,
                          const workers& pool);
    static void sort_circles(circle_set& circles, const workers& pool);

    name_index members_;
    name_index owners_;
    name_index names_;
    name_index files_;
    buffer<circle_set::label> labels_;
    /// The first circle to bear each name; any others are found by owner and name.
    buffer<index_type> first_named_;
    std::unordered_map<std::uint64_t, index_type> later_named_;
    name_index local_names_;
    /// The circle with each of `local_names_`; `no_index` where several have it.
    buffer<index_type> local_circles_;
    std::vector<listing> listings_;
};

}  // namespace circlet::detail

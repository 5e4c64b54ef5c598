#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/name_table.hpp>
#include <circlet/partition.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

namespace detail {
class circle_collector;
}

/// One circle, as a caller writes it down. Circles with the same owner and name are one circle;
/// each circle with no name is a circle of its own.
struct circle {
    std::string owner{};
    std::string name{};
    std::vector<std::string> members{};
    /// One for each of `members`, or none.
    std::vector<double> strengths{};
};

/// Where a circle was written down, so that one with no name can be found again.
struct circle_origin {
    /// Without its folders. Empty for a circle that was not read from a line of its own.
    std::string_view file{};
    /// From 1. With no file, the circle's place in the order in which they were added.
    std::size_t line = 0;
};

/// Who is in which circle. A set is held in one canonical order, whatever order it was built in:
/// members by the bytes of their ids, circles by owner, then name, then members.
///
/// Ids, owners and names are put into Unicode form NFC. One that is not UTF-8, holds a NUL or is
/// longer than `max_id_length`, and an empty id, is an `input_error`.
///
/// A membership may have a strength, such as a count of plays. Strength 0 is no membership, though
/// the member stays; a negative or non-finite one is an `input_error`. The strengths given for one
/// membership add up, and being listed without one adds 1, once.
class circle_set {
public:
    circle_set() = default;
    explicit circle_set(const std::vector<circle>& circles);

    [[nodiscard]] const name_table& members() const noexcept { return members_; }
    [[nodiscard]] std::size_t member_count() const noexcept { return members_.size(); }
    /// Empty circles included.
    [[nodiscard]] std::size_t circle_count() const noexcept { return offsets_.size() - 1; }
    [[nodiscard]] std::size_t membership_count() const noexcept { return memberships_.size(); }
    [[nodiscard]] std::size_t empty_circle_count() const noexcept;
    /// How often a member was listed again in a circle that already held them.
    [[nodiscard]] std::size_t repeat_count() const noexcept { return repeats_; }

    /// The members of a circle, each once, in ascending order.
    [[nodiscard]] std::span<const index_type> members_of(std::size_t circle) const noexcept {
        return {memberships_.data() + offsets_[circle], offsets_[circle + 1] - offsets_[circle]};
    }
    /// Whether any membership has a strength other than 1.
    [[nodiscard]] bool has_strengths() const noexcept { return !strengths_.empty(); }
    /// The positive strength of each of `members_of(circle)`. Empty unless `has_strengths()`.
    [[nodiscard]] std::span<const double> strengths_of(std::size_t circle) const noexcept {
        if (!has_strengths()) return {};
        return {strengths_.data() + offsets_[circle], offsets_[circle + 1] - offsets_[circle]};
    }
    /// Empty where the circle has no owner. The circles of one owner are next to each other.
    [[nodiscard]] std::string_view owner_of(std::size_t circle) const {
        const index_type owner = labels_[circle].owner;
        return owner == no_index ? std::string_view() : owners_[owner];
    }
    [[nodiscard]] std::string_view name_of(std::size_t circle) const {
        const index_type name = labels_[circle].name;
        return name == no_index ? std::string_view() : names_[name];
    }
    /// It plays no part in the order of a set, or in whether two are equal.
    [[nodiscard]] circle_origin origin_of(std::size_t circle) const {
        const index_type file = labels_[circle].file;
        return {file == no_index ? std::string_view() : files_[file], labels_[circle].line};
    }

    /// Each owner (ego) once, in byte order, those who have no circle included.
    [[nodiscard]] const name_table& owners() const noexcept { return owners_; }

    /// The index of the member with this id, or `no_index`.
    [[nodiscard]] index_type find_member(std::string_view id) const;

    /// The same circles without these members.
    [[nodiscard]] circle_set without_members(const name_table& ids) const;
    /// The same circles without the members who are owners: the paper's "egos removed".
    [[nodiscard]] circle_set without_owners() const { return without_members(owners_); }
    /// The circles of these owners, and only the members of those circles.
    [[nodiscard]] circle_set owned_by(const name_table& owners) const;
    /// The same members, at the same indices, with only the circles that are `kept`.
    [[nodiscard]] circle_set with_circles(const std::vector<bool>& kept) const;

    /// The same members and circles, at the same indices, with other memberships. `memberships`
    /// holds the new members of circle 0, then those of circle 1 and so on, as many for each circle
    /// as it has now, in any order. A member put twice in one circle counts once, with the sum of
    /// their strengths. `strengths` has one for each of `memberships`; if it is empty, each new
    /// member takes the strength of the one whom they replace.
    [[nodiscard]] circle_set with_memberships(std::span<const index_type> memberships,
                                              std::span<const double> strengths = {}) const;

    /// Whether the sets hold the same members, circles and strengths.
    friend bool operator==(const circle_set& left, const circle_set& right);

private:
    friend class detail::circle_collector;

    /// Indices into `owners_`, `names_` and `files_`, or `no_index`; and the origin's line.
    struct label {
        index_type owner;
        index_type name;
        index_type file;
        index_type line;
    };

    void drop_unit_strengths();

    name_table members_;
    name_table owners_;
    name_table names_;
    name_table files_;
    detail::buffer<label> labels_;
    detail::buffer<std::uint64_t> offsets_{0};
    detail::buffer<index_type> memberships_;
    detail::buffer<double> strengths_;
    std::size_t repeats_ = 0;
};

/// Builds a `circle_set` one membership at a time, in any order.
class circle_set_builder {
public:
    circle_set_builder();
    circle_set_builder(circle_set_builder&& other) noexcept;
    circle_set_builder& operator=(circle_set_builder&& other) noexcept;
    ~circle_set_builder();

    /// A handle for `add_membership`. The same owner and name give the same circle again, but each
    /// call with no name gives a new one.
    index_type add_circle(std::string_view owner = {}, std::string_view name = {});
    void add_membership(index_type circle, std::string_view member);
    void add_membership(index_type circle, std::string_view member, double strength);
    /// A member who may be in no circle.
    void add_member(std::string_view member);
    /// Everything in `circles`.
    void add(const circle_set& circles);

    [[nodiscard]] circle_set build(const run_limits& limits = {}) &&;

private:
    std::unique_ptr<detail::circle_collector> collector_;
};

/// The members and circles of both. Circles with the same owner and name become one.
[[nodiscard]] circle_set merge(const circle_set& left, const circle_set& right);

}  // namespace circlet

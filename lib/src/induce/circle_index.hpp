#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <circlet/circle_set.hpp>
#include <circlet/detail/buffer.hpp>

#include "model/twin_classes.hpp"
#include "support/prefetch.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// Lists of indices, each with a strength unless `strengths` is empty.
struct strength_lists {
    buffer<index_type> starts{};
    buffer<index_type> items{};
    buffer<double> strengths{};

    std::span<const index_type> operator[](index_type list) const noexcept {
        return {items.data() + starts[list], items.data() + starts[list + 1]};
    }
    [[nodiscard]] std::span<const double> strengths_of(index_type list) const noexcept {
        if (strengths.empty()) return {};
        return {strengths.data() + starts[list], strengths.data() + starts[list + 1]};
    }
    /// Replaces the lengths in `starts` by their running sums, and makes room for that many items.
    void make_room(bool with_strengths);
};

/// Circles as lists of twin classes, and classes as ascending lists of circles.
/// Twins here are members who are in just the same circles, with the same strengths.
class circle_index {
public:
    /// Circles above `max_circle_size`, unless that is 0, are held as empty.
    circle_index(const circle_set& circles, std::size_t max_circle_size, const workers& pool);

    [[nodiscard]] const twin_classes& classes() const noexcept { return classes_; }
    [[nodiscard]] std::size_t circle_count() const noexcept { return circle_sizes_.size(); }
    /// In members.
    [[nodiscard]] index_type size_of(index_type circle) const noexcept {
        return circle_sizes_[circle];
    }

    [[nodiscard]] std::span<const index_type> classes_in(index_type circle) const noexcept {
        return classes_in_[circle];
    }
    [[nodiscard]] std::span<const index_type> circles_of(index_type twin_class) const noexcept {
        return circles_of_[twin_class];
    }

    /// The entries of circles' lists that reading a class's whole row visits.
    [[nodiscard]] std::uint64_t scan_length(index_type twin_class) const noexcept;
    /// The same for all rows: the sum of the squares of the lists' lengths.
    [[nodiscard]] double pair_work() const noexcept;

    [[nodiscard]] bool has_strengths() const noexcept { return has_strengths_; }
    /// Parallel to `classes_in`. Empty unless `has_strengths()`.
    [[nodiscard]] std::span<const double> strengths_in(index_type circle) const noexcept {
        return classes_in_.strengths_of(circle);
    }
    /// Parallel to `circles_of`. Empty unless `has_strengths()`.
    [[nodiscard]] std::span<const double> strengths_of(index_type twin_class) const noexcept {
        return circles_of_.strengths_of(twin_class);
    }

    /// Calls `visit(circle, strength)` for each circle of a class. Classes are mostly read in order
    /// and their circles lie anywhere in memory, so this prefetches the next few.
    template <class Visit>
    void for_each_circle_of(index_type twin_class, const Visit& visit) const {
        const buffer<index_type>& circles = circles_of_.items;
        for (std::size_t at = circles_of_.starts[twin_class];
             at < circles_of_.starts[twin_class + 1]; ++at) {
            if (at + 16 < circles.size()) {
                prefetch(&classes_in_.starts[circles[at + 16]]);
                prefetch(classes_in(circles[at + 8]).data());
            }
            visit(circles[at], has_strengths_ ? circles_of_.strengths[at] : 1.0);
        }
    }

private:
    bool has_strengths_;
    buffer<index_type> circle_sizes_;
    twin_classes classes_;
    strength_lists classes_in_;
    strength_lists circles_of_;
};

}  // namespace circlet::detail

#pragma once

#include <cstddef>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

#include "support/grouping.hpp"

namespace circlet::detail {

/// Twins are members with the same weight to everyone else, and one weight among themselves.
/// With no twins, a class is its member.
class twin_classes {
public:
    /// No twins.
    explicit twin_classes(std::size_t member_count = 0)
        : member_count_(member_count), count_(member_count) {}
    /// Members with the same number are twins. Each number below `count` must be used.
    twin_classes(buffer<index_type> numbers, std::size_t count);

    [[nodiscard]] std::size_t member_count() const noexcept { return member_count_; }
    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    [[nodiscard]] bool has_twins() const noexcept { return count_ != member_count_; }

    [[nodiscard]] index_type class_of(index_type member) const noexcept {
        return has_twins() ? class_of_[member] : member;
    }
    [[nodiscard]] index_type size_of(index_type twin_class) const noexcept {
        return has_twins() ? static_cast<index_type>(members_[twin_class].size()) : 1;
    }
    /// The members of a class are numbered from 0 to its size, in ascending order.
    [[nodiscard]] index_type member_of(index_type twin_class, index_type nth = 0) const noexcept {
        return has_twins() ? members_[twin_class][nth] : twin_class;
    }

    /// The classes that result when twins with different `labels`, by member, are parted.
    [[nodiscard]] twin_classes split(std::span<const index_type> labels) const;

    friend bool operator==(const twin_classes& left, const twin_classes& right) {
        return left.count_ == right.count_ && left.class_of_ == right.class_of_;
    }

private:
    std::size_t member_count_;
    std::size_t count_;
    buffer<index_type> class_of_;
    grouping members_;
};

}  // namespace circlet::detail

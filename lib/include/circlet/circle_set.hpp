#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/name_table.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// One circle, as a caller writes it down. Circles with the same owner and name are one circle;
/// each circle with no name is a circle of its own.
struct circle {
    std::string owner{};
    std::string name{};
    std::vector<std::string> members{};
};

/// Who is in which circle. A set is held in one canonical order, whatever order it was built in:
/// members by the bytes of their ids, circles by owner, then name, then members.
class circle_set {
public:
    circle_set() = default;
    explicit circle_set(const std::vector<circle>& circles);

    [[nodiscard]] const name_table& members() const noexcept { return members_; }
    [[nodiscard]] std::size_t member_count() const noexcept { return members_.size(); }
    [[nodiscard]] std::size_t circle_count() const noexcept { return offsets_.size() - 1; }
    [[nodiscard]] std::size_t membership_count() const noexcept { return memberships_.size(); }

    /// The members of a circle, each once, in ascending order.
    [[nodiscard]] std::span<const index_type> members_of(std::size_t circle) const noexcept {
        return {memberships_.data() + offsets_[circle], offsets_[circle + 1] - offsets_[circle]};
    }
    [[nodiscard]] std::string_view owner_of(std::size_t circle) const { return owners_[circle]; }
    [[nodiscard]] std::string_view name_of(std::size_t circle) const { return names_[circle]; }

private:
    name_table members_;
    name_table owners_;
    name_table names_;
    detail::buffer<std::uint64_t> offsets_{0};
    detail::buffer<index_type> memberships_;
};

}  // namespace circlet

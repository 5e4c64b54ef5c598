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

namespace detail {
class cascade_collector;
}

struct adoption {
    std::string member{};
    double time = 0.0;
};

/// One cascade, as a caller writes it down. Cascades with the same name are one cascade; each
/// cascade with no name is a cascade of its own.
struct cascade {
    std::string name{};
    std::vector<adoption> adoptions{};
};

/// Who adopted what, and when. A set is held in one canonical order, whatever order it was built
/// in: members by the bytes of their ids, cascades by name, then adoptions. Only a
/// member's first time in a cascade counts.
///
/// Ids follow the rules of `circle_set`. A time that is not finite is an `input_error`.
class cascade_set {
public:
    cascade_set() = default;
    explicit cascade_set(const std::vector<cascade>& cascades);

    [[nodiscard]] const name_table& members() const noexcept { return members_; }
    [[nodiscard]] std::size_t member_count() const noexcept { return members_.size(); }
    [[nodiscard]] std::size_t cascade_count() const noexcept { return offsets_.size() - 1; }
    [[nodiscard]] std::size_t adoption_count() const noexcept { return adopters_.size(); }
    /// How often a member was listed again in a cascade that already held them.
    [[nodiscard]] std::size_t repeat_count() const noexcept { return repeats_; }
    /// Whether the times were read as dates, and so are seconds since 1970 began, in UTC.
    [[nodiscard]] bool dated() const noexcept { return dated_; }

    /// The adopters of a cascade, each once, by time and then by index.
    [[nodiscard]] std::span<const index_type> adopters_of(std::size_t cascade) const noexcept {
        return {adopters_.data() + offsets_[cascade], adopters_.data() + offsets_[cascade + 1]};
    }
    /// The time of each of `adopters_of(cascade)`.
    [[nodiscard]] std::span<const double> times_of(std::size_t cascade) const noexcept {
        return {times_.data() + offsets_[cascade], times_.data() + offsets_[cascade + 1]};
    }
    [[nodiscard]] std::string_view name_of(std::size_t cascade) const { return names_[cascade]; }

    /// The same members, at the same indices, with only the cascades that are `kept`.
    [[nodiscard]] cascade_set with_cascades(const std::vector<bool>& kept) const;

    /// The same members and cascades, at the same indices, with other times. `times` holds one for
    /// each of `adopters_of(0)`, then for each of `adopters_of(1)` and so on.
    [[nodiscard]] cascade_set with_times(std::span<const double> times) const;

    /// Whether the sets hold the same members and cascades, however often each was listed.
    friend bool operator==(const cascade_set& left, const cascade_set& right);

private:
    friend class detail::cascade_collector;

    name_table members_;
    name_table names_;
    detail::buffer<std::uint64_t> offsets_{0};
    detail::buffer<index_type> adopters_;
    detail::buffer<double> times_;
    std::size_t repeats_ = 0;
    bool dated_ = false;
};

}  // namespace circlet

#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <circlet/evidence.hpp>
#include <circlet/explain.hpp>

#include "score/explained_groups.hpp"
#include "support/accumulator.hpp"

namespace circlet::detail {

/// The ids that a level of disclosure withholds.
class withheld_ids {
public:
    withheld_ids(const evidence& given, disclosure level);

    /// Whether one of them is in `text`, in any case and with any punctuation: a short one as whole
    /// words, a longer one anywhere. An email address counts from the part before its `@`.
    [[nodiscard]] bool appear_in(std::string_view text) const;

private:
    void add(const name_table& ids);

    /// The words of each id, run together, and the lengths that occur among those.
    std::unordered_set<std::string> ids_;
    std::set<std::size_t> lengths_;
};

/// Tells whether some circles, as a community sees them, are mostly the work of one owner. This is
/// the dominance rule of statistical disclosure control.
class owner_dominance {
public:
    explicit owner_dominance(const explained_groups& data);

    /// Replaces the circles in question. They must be in ascending order.
    void consider(std::span<const std::size_t> groups);

    /// Whether a single owner has over 3/4 of their memberships in the community, if they have any.
    [[nodiscard]] bool is_traceable(index_type community) const {
        return 4 * largest_[community] > 3 * total_[community];
    }
    /// Those where they have any.
    [[nodiscard]] std::span<const index_type> communities() const { return total_.keys(); }

private:
    const explained_groups& data_;
    accumulator<std::size_t> of_owner_;
    accumulator<std::size_t> total_;
    std::vector<std::size_t> largest_;
};

}  // namespace circlet::detail

#pragma once

#include <span>
#include <string_view>

#include <circlet/cascade_set.hpp>

#include "model/name_index.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// Gathers adoptions in any order, and puts them into the canonical order of a `cascade_set`.
class cascade_collector {
public:
    [[nodiscard]] name_index& members() noexcept { return members_; }
    [[nodiscard]] name_index& names() noexcept { return names_; }

    /// The cascade with this one of `names()`; for `no_index`, a new cascade with no name.
    index_type add_cascade(index_type name);

    void add_adoption(index_type cascade, index_type member, double time) {
        cascade_of_.push_back(cascade);
        adoptions_.push_back({time + 0.0, member});  // adding 0 turns -0 into 0
    }

    [[nodiscard]] cascade_set finish(bool dated, const workers& pool) &&;

    struct timed_member {
        double time;
        index_type member;

        friend bool operator<(timed_member left, timed_member right) {
            return left.time != right.time ? left.time < right.time : left.member < right.member;
        }
    };

private:
    name_index members_;
    name_index names_;
    buffer<index_type> name_of_;
    buffer<index_type> named_;
    buffer<index_type> cascade_of_;
    buffer<timed_member> adoptions_;
};

}  // namespace circlet::detail

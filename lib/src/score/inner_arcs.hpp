#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <circlet/detail/buffer.hpp>

#include "model/class_shares.hpp"
#include "model/row_source.hpp"

namespace circlet::detail {

/// Where `part`, which must be one of `shares`, stands in `shares.all()`.
[[nodiscard]] inline index_type index_of(const share& part, const class_shares& shares) noexcept {
    return static_cast<index_type>(&part - shares.all().data());
}

/// An edge inside a community, from a share of one class to a share of another, each by its index.
struct inner_arc {
    index_type from;
    index_type to;
    index_type to_class;
    double weight;
};

/// One thread's means of reading the part of a row that stays inside communities. A row is read
/// once for all the shares of its class, so a class in a great many pieces costs no more than that.
class inner_arc_reader {
public:
    inner_arc_reader(const row_source& rows, const class_shares& shares)
        : shares_(shares),
          reader_(rows.reader()),
          own_share_in_(shares.whole() ? 0 : shares.community_count(), no_index) {}

    /// Calls `visit(inner_arc)` in the order of the row, which it returns whole.
    template <class Visit>
    class_row read(index_type twin_class, const Visit& visit) {
        const class_row row = reader_->read(twin_class);
        if (shares_.whole()) {
            among_whole_classes(twin_class, row, visit);
        } else {
            among_split_classes(shares_[twin_class], row, visit);
        }
        return row;
    }

private:
    template <class Visit>
    void among_whole_classes(index_type twin_class, class_row row, const Visit& visit) const {
        const std::span<const share> all = shares_.all();
        const index_type community = all[twin_class].community;
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            const index_type target = row.targets[arc];
            if (all[target].community != community) continue;
            visit(inner_arc{twin_class, target, target, row.weight(arc)});
        }
    }

    template <class Visit>
    void among_split_classes(std::span<const share> own, class_row row, const Visit& visit) {
        for (const share& part : own) own_share_in_[part.community] = index_of(part, shares_);
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            for (const share& other : shares_[row.targets[arc]]) {
                const index_type from = own_share_in_[other.community];
                if (from == no_index) continue;
                visit(inner_arc{from, index_of(other, shares_), row.targets[arc], row.weight(arc)});
            }
        }
        for (const share& part : own) own_share_in_[part.community] = no_index;
    }

    const class_shares& shares_;
    std::unique_ptr<row_reader> reader_;
    buffer<index_type> own_share_in_;
};

}  // namespace circlet::detail

#include "model/class_shares.hpp"

#include <algorithm>
#include <functional>
#include <string>

#include <circlet/error.hpp>

#include "support/grouping.hpp"

namespace circlet::detail {

class_shares::class_shares(const twin_classes& classes, std::span<const index_type> labels)
    : communities_(classes.member_count(), no_index) {
    if (labels.size() > communities_.size()) {
        throw input_error("the partition has " + std::to_string(labels.size()) +
                          " members, but the graph has only " +
                          std::to_string(communities_.size()));
    }
    std::copy(labels.begin(), labels.end(), communities_.begin());
    community_count_ = renumber(communities_);

    if (!classes.has_twins()) {
        shares_.resize(classes.count());
        std::transform(communities_.begin(), communities_.end(), shares_.begin(),
                       [](index_type community) {
                           return share{community, 1};
                       });
        return;
    }
    accumulator<index_type> counts(community_count_);
    starts_.push_back(0);
    for (index_type twin_class = 0; twin_class < classes.count(); ++twin_class) {
        for (index_type nth = 0; nth < classes.size_of(twin_class); ++nth) {
            counts.add(communities_[classes.member_of(twin_class, nth)], 1);
        }
        counts.drain([&](index_type community, index_type count) {
            shares_.push_back({community, count});
        });
        starts_.push_back(static_cast<index_type>(shares_.size()));
    }
    if (shares_.size() == classes.count()) starts_.clear();
}

partition class_shares::given_labels(std::span<const index_type> labels) const {
    partition given(community_count_, no_index);
    for (std::size_t member = 0; member < labels.size(); ++member) {
        given[communities_[member]] = labels[member];
    }
    return given;
}

void class_shares::add_links(const class_row& row, accumulator<double>& links) const noexcept {
    for (std::size_t arc = 0; arc < row.size(); ++arc) {
        for (const share& part : (*this)[row.targets[arc]]) {
            links.add(part.community, row.weight(arc) * part.count);
        }
    }
}

std::uint64_t row_work(const row_source& rows, const class_shares& shares, const workers& pool) {
    const std::size_t count = rows.classes().count();
    return pool.reduce(count, std::plus(), [&](index_type twin_class) -> std::uint64_t {
        // Rows are symmetric, so the length of its own row says how many other rows list a class.
        const std::uint64_t own = rows.work(twin_class);
        return own + std::min<std::uint64_t>(own, count) * (shares[twin_class].size() - 1);
    });
}

}  // namespace circlet::detail

#include "core/twin_classes.hpp"

#include <utility>

namespace circlet::detail {

twin_classes::twin_classes(buffer<index_type> labels)
    : member_count_(labels.size()), count_(renumber(labels)) {
    if (!has_twins()) return;
    class_of_ = std::move(labels);
    members_ = grouping(class_of_, count_);
}

twin_classes twin_classes::split(std::span<const index_type> labels) const {
    if (!has_twins()) return *this;
    buffer<index_type> parts(labels.begin(), labels.end());
    renumber(parts);
    split_by(parts, class_of_);
    return twin_classes(std::move(parts));
}

}  // namespace circlet::detail

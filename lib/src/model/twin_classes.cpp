#include "model/twin_classes.hpp"

#include <utility>

namespace circlet::detail {

twin_classes::twin_classes(buffer<index_type> numbers, std::size_t count)
    : member_count_(numbers.size()), count_(count) {
    if (!has_twins()) return;
    class_of_ = std::move(numbers);
    members_ = grouping(class_of_, count_);
}

twin_classes twin_classes::split(std::span<const index_type> labels) const {
    if (!has_twins()) return *this;
    buffer<index_type> parts(labels.begin(), labels.end());
    renumber(parts);
    const std::size_t count = split_by(parts, class_of_);
    return count == count_ ? *this : twin_classes(std::move(parts), count);
}

}  // namespace circlet::detail

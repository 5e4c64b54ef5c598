#include "support/grouping.hpp"

#include <algorithm>
#include <vector>

#include "support/counting_sort.hpp"

namespace circlet::detail {
namespace {

/// Replaces each label by its rank among the labels, so that labels can index an array.
void rank_labels(std::span<index_type> labels) {
    std::vector<index_type> sorted(labels.begin(), labels.end());
    std::sort(sorted.begin(), sorted.end());
    for (index_type& label : labels) {
        if (label == no_index) continue;
        label = static_cast<index_type>(std::lower_bound(sorted.begin(), sorted.end(), label) -
                                        sorted.begin());
    }
}

}  // namespace

grouping::grouping(std::span<const index_type> labels, std::size_t label_count,
                   const workers& pool) {
    const sort_shares shares(labels.size(), label_count, pool);
    const auto for_each_index = [&](std::size_t share, const auto& visit) {
        const std::size_t end = labels.size() * (share + 1) / shares.count;
        for (std::size_t index = labels.size() * share / shares.count; index < end; ++index)
            visit(labels[index], static_cast<index_type>(index));
    };
    starts_ = counting_sort(
        label_count, for_each_index, [this](index_type total) { indices_.resize(total); },
        [this](index_type place, index_type index) { indices_[place] = index; }, shares);
}

std::size_t renumber(std::span<index_type> labels) {
    index_type bound = 0;  // `no_index + 1` wraps to 0, and so does not count
    for (const index_type label : labels) bound = std::max(bound, label + 1);
    if (bound > labels.size()) {
        rank_labels(labels);
        bound = static_cast<index_type>(labels.size());
    }

    buffer<index_type> numbers(bound, no_index);
    index_type count = 0;
    for (index_type& label : labels) {
        if (label != no_index && numbers[label] == no_index) numbers[label] = count++;
        label = label == no_index ? count++ : numbers[label];
    }
    return count;
}

std::size_t split_by(std::span<index_type> labels, std::span<const index_type> others) {
    if (labels.empty()) return 0;
    const grouping groups(labels, *std::max_element(labels.begin(), labels.end()) + 1);
    buffer<index_type> parts(*std::max_element(others.begin(), others.end()) + 1, no_index);
    index_type count = 0;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const index_type first_part = count;
        for (const index_type index : groups[group]) {
            index_type& part = parts[others[index]];
            if (part == no_index || part < first_part) part = count++;
            labels[index] = part;
        }
    }
    return renumber(labels);
}

}  // namespace circlet::detail

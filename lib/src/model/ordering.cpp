#include "model/ordering.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <string_view>
#include <utility>

namespace circlet::detail {
namespace {

constexpr std::size_t grain = 16384;

struct keyed {
    std::uint64_t key;
    index_type index;
};

using tie_break = function_ref<bool(index_type, index_type)>;

/// The highest eight bits in which the keys differ are the digit of one radix step.
class radix_step {
public:
    static constexpr std::size_t bucket_count = 256;

    /// Deals `items` into `target` by digit, unless their keys are all equal.
    bool deal(std::span<const keyed> items, std::span<keyed> target) {
        std::uint64_t differing = 0;
        for (const keyed& item : items) differing |= item.key ^ items[0].key;
        if (differing == 0) return false;

        const int shift = std::max(0, 56 - std::countl_zero(differing));
        const auto digit = [shift](const keyed& item) {
            return (item.key >> shift) % bucket_count;
        };
        for (const keyed& item : items) ++starts_[digit(item)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (const keyed& item : items) target[--starts_[digit(item)]] = item;
        return true;
    }

    template <class T>
    [[nodiscard]] std::span<T> bucket(std::span<T> all, std::size_t digit) const {
        return all.subspan(starts_[digit], starts_[digit + 1] - starts_[digit]);
    }

private:
    std::array<index_type, bucket_count + 1> starts_{};
};

/// Writes the sorted indices of `items` to `order`, with `spare` as scratch space. With a
/// `pool`, the buckets of the first step are sorted in parallel.
void radix_sort(std::span<keyed> items, std::span<keyed> spare, std::span<index_type> order,
                tie_break less, const workers* pool) {
    constexpr std::size_t few = 24;
    if (items.size() > few) {
        if (radix_step step; step.deal(items, spare)) {
            const auto sort_bucket = [&](std::size_t digit, unsigned /*worker*/) {
                if (step.bucket(items, digit).empty()) return;
                radix_sort(step.bucket(spare, digit), step.bucket(items, digit),
                           step.bucket(order, digit), less, nullptr);
            };
            if (pool != nullptr) return pool->for_each(radix_step::bucket_count, sort_bucket);
            for (std::size_t digit = 0; digit < radix_step::bucket_count; ++digit) {
                sort_bucket(digit, 0);
            }
            return;
        }
    }
    std::sort(items.begin(), items.end(), [less](const keyed& left, const keyed& right) {
        return left.key != right.key ? left.key < right.key : less(left.index, right.index);
    });
    std::transform(items.begin(), items.end(), order.begin(),
                   [](const keyed& item) { return item.index; });
}

std::size_t common_prefix_length(const name_table& names) {
    std::string_view prefix = names.empty() ? "" : names[0];
    for (std::size_t index = 1; index < names.size() && !prefix.empty(); ++index) {
        const std::string_view name = names[index];
        prefix = {prefix.begin(),
                  std::mismatch(prefix.begin(), prefix.end(), name.begin(), name.end()).first};
    }
    return prefix.size();
}

/// The first eight bytes, as a number that sorts as they do.
std::uint64_t leading_bytes(std::string_view text) {
    std::uint64_t key = 0;
    unsigned shift = 64;
    for (const char byte : text.substr(0, 8)) {
        key |= std::uint64_t{static_cast<unsigned char>(byte)} << (shift -= 8);
    }
    return key;
}

}  // namespace

buffer<index_type> sorted_order(std::size_t count, function_ref<std::uint64_t(index_type)> key,
                                tie_break less, const workers& pool) {
    buffer<keyed> items(count);
    pool.for_each_range(count, grain, [&](std::size_t begin, std::size_t end, unsigned) {
        for (auto index = static_cast<index_type>(begin); index < end; ++index) {
            items[index] = {key(index), index};
        }
    });
    buffer<keyed> spare(count);
    buffer<index_type> order(count);
    radix_sort(items, spare, order, less, count > grain ? &pool : nullptr);
    return order;
}

buffer<index_type> sort_names(name_table& names, const workers& pool) {
    const std::size_t shared = common_prefix_length(names);
    const buffer<index_type> order = sorted_order(
        names.size(), [&](index_type index) { return leading_bytes(names[index].substr(shared)); },
        [&](index_type left, index_type right) { return names[left] < names[right]; }, pool);

    name_table sorted;
    buffer<index_type> ranks(order.size());
    for (const index_type index : order) {
        ranks[index] = static_cast<index_type>(sorted.size());
        sorted.push_back(names[index]);
    }
    names = std::move(sorted);
    return ranks;
}

}  // namespace circlet::detail

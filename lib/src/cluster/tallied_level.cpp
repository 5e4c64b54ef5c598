#include "cluster/tallied_level.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "support/accumulator.hpp"
#include "support/grouping.hpp"
#include "support/prefetch.hpp"

namespace circlet::detail {
namespace {

/// One thread's means of adding up lists. It sums in doubles: a float would soon be too coarse for
/// one more node among a million.
class list_summer {
public:
    explicit list_summer(std::size_t circle_count)
        : sums_(circle_count), seen_(circle_count, 0), met_(circle_count + 1) {}

    void add(const circle_list& list) noexcept {
        wide_amount* const sums = sums_.data();
        std::uint16_t* const seen = seen_.data();
        index_type* const met = met_.data();
        std::size_t count = count_;
        for (std::size_t nth = 0; nth < list.size(); ++nth) {
            const index_type circle = list.circles[nth];
            const amount own = list[nth];
            for (std::size_t term = 0; term < amount::rank; ++term)
                sums[circle].terms[term] += own.terms[term];
            met[count] = circle;
            count += 1 - std::exchange(seen[circle], 1);
        }
        count_ = count;
    }

    /// Appends the sum to `lists` as one list, and starts afresh.
    void drain(circle_lists& lists) {
        const std::span met(met_.data(), std::exchange(count_, 0));
        if (met.size() < seen_.size() / 16) {
            std::ranges::sort(met);
        } else {
            auto next = met.begin();
            for (index_type circle = 0; next != met.end(); next += seen_[circle++]) *next = circle;
        }
        for (const index_type circle : met) {
            const wide_amount sum = std::exchange(sums_[circle], {});
            seen_[circle] = 0;
            lists.circles.push_back(circle);
            amount& rounded = lists.amounts.emplace_back();
            for (std::size_t term = 0; term < amount::rank; ++term)
                rounded.terms[term] = static_cast<float>(sum.terms[term]);
        }
        lists.starts.push_back(lists.circles.size());
    }

private:
    struct alignas(32) wide_amount {
        std::array<double, amount::rank> terms{};
    };

    std::vector<wide_amount> sums_;
    buffer<std::uint16_t> seen_;
    buffer<index_type> met_;
    std::size_t count_ = 0;
};

void append(circle_lists& lists, const circle_lists& more) {
    for (const std::uint64_t start : std::span(more.starts).subspan(1))
        lists.starts.push_back(lists.circles.size() + start);
    lists.circles.insert(lists.circles.end(), more.circles.begin(), more.circles.end());
    lists.amounts.insert(lists.amounts.end(), more.amounts.begin(), more.amounts.end());
}

/// One list, the tally of all nodes.
circle_lists total_of(const circle_lists& lists, const workers& pool) {
    const std::size_t runs =
        std::clamp<std::size_t>(lists.circles.size() / (8 * lists.circle_count() + 100'000), 1, 64);
    labels groups(lists.node_count());
    for (std::size_t node = 0; node < groups.size(); ++node)
        groups[node] = static_cast<index_type>(node * runs / groups.size());
    circle_lists sums = sum_lists(lists, groups, runs, pool);
    return runs == 1 ? sums : total_of(sums, pool);
}

/// A level's lists by circle instead of by node.
struct lists_by_circle {
    level_graph graph;
    grouping entries;
    buffer<index_type> nodes{};
    buffer<amount> amounts{};
};

class circle_row_maker final : public row_maker {
public:
    explicit circle_row_maker(const lists_by_circle& source)
        : source_(source), rows_(*source.graph.rows), links_(source.graph.node_count()) {}

    wide_row read(index_type node) override {
        const circle_lists& lists = *source_.graph.circles;
        // The node itself goes first, so that it is easy to leave out.
        links_.add(node, 1);
        const circle_list own = lists[node];
        for (std::size_t nth = 0; nth < own.size(); ++nth) {
            const std::span<const index_type> entries = source_.entries[own.circles[nth]];
            const std::size_t first = entries.data() - source_.entries.indices().data();
            const double factor = lists.unit * (*lists.factors)[own.circles[nth]];
            links_.add_each(
                entries.size(),
                [nodes = &source_.nodes[first]](std::size_t at) { return nodes[at]; },
                [amounts = &source_.amounts[first], mine = own[nth], factor](std::size_t at) {
                    return std::max(factor * dot(mine, amounts[at]), 1.0);
                });
        }
        const arcs row = rows_.read(node);
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc)
            links_.add(row.targets[arc], static_cast<double>(row.weight(arc)));

        const std::span<const index_type> targets = links_.keys().subspan(1);
        weights_.clear();
        links_.drain([&](index_type other, double weight) {
            if (other != node) weights_.push_back(static_cast<weight_sum>(weight));
        });
        return {targets, weights_, std::reduce(weights_.begin(), weights_.end())};
    }

private:
    const lists_by_circle& source_;
    level_rows::reader rows_;
    accumulator<double> links_;
    buffer<weight_sum> weights_;
};

}  // namespace

double count_pairs(const circle_lists& lists) {
    std::vector<index_type> sizes(lists.circle_count(), 0);
    for (const index_type circle : lists.circles) ++sizes[circle];
    double pairs = 0.0;
    for (const double size : sizes) pairs += size * size;
    return pairs;
}

circle_lists sum_lists(const circle_lists& lists, const labels& groups, std::size_t group_count,
                       const workers& pool) {
    const grouping nodes(groups, group_count, pool);
    buffer<std::uint64_t> work(group_count, 0);
    for (std::size_t node = 0; node < groups.size(); ++node)
        work[groups[node]] += lists.length(node);
    const blocks cuts(group_count, [&](index_type group) { return work[group]; });

    std::vector<circle_lists> parts(cuts.count());
    per_worker<list_summer> summers(pool);
    cuts.for_each(pool, lone_process(), [&](index_type begin, index_type end, unsigned worker) {
        list_summer& summer =
            summers.get(worker, [&] { return list_summer(lists.circle_count()); });
        circle_lists& part = parts[cuts.block_of(begin)];
        for (index_type group = begin; group < end; ++group) {
            const std::span<const index_type> own = nodes[group];
            for (std::size_t nth = 0; nth < own.size(); ++nth) {
                if (nth + 16 < own.size()) {
                    prefetch(&lists.starts[own[nth + 16]]);
                    const circle_list soon = lists[own[nth + 8]];
                    prefetch(soon.amounts);
                    prefetch(soon.circles.data());
                    prefetch(soon.circles.data() + soon.size());
                }
                summer.add(lists[own[nth]]);
            }
            summer.drain(part);
        }
    });

    circle_lists sums{lists.factors, lists.unit};
    for (circle_lists& part : parts) append(sums, std::exchange(part, {}));
    return sums;
}

buffer<double> degrees_of(const circle_lists& lists, const workers& pool) {
    const circle_lists total = total_of(lists, pool);
    const std::vector<float>& factors = *lists.factors;
    std::vector<amount> by_circle(lists.circle_count());
    for (std::size_t nth = 0; nth < total.circles.size(); ++nth)
        by_circle[total.circles[nth]] = total.amounts[nth];

    buffer<double> degrees(lists.node_count());
    pool.for_each_range(degrees.size(), 1U << 12U,
                        [&](std::size_t begin, std::size_t end, unsigned) {
                            for (std::size_t node = begin; node < end; ++node) {
                                const circle_list own = lists[node];
                                amount sum{};
                                for (std::size_t nth = 0; nth < own.size(); ++nth) {
                                    const index_type circle = own.circles[nth];
                                    sum.terms += (by_circle[circle].terms - own[nth].terms) *
                                                 own[nth].terms * factors[circle];
                                }
                                degrees[node] = std::max(lists.unit * sum.sum(), 0.0);
                            }
                        });
    return degrees;
}

double cut_weight(const circle_lists& lists, const labels& communities, const workers& pool) {
    const circle_lists sums = sum_lists(lists, communities, communities.size(), pool);
    double cut = sums.self_weight(total_of(sums, pool)[0]);
    for (std::size_t community = 0; community < sums.node_count(); ++community)
        cut -= sums.self_weight(sums[community]);
    return cut;
}

void list_arcs_if_few(level_graph& graph, std::size_t max_bytes, const workers& pool) {
    const circle_lists& lists = *graph.circles;
    constexpr double few_pairs = 2e6;
    const auto entries = static_cast<double>(lists.circles.size());
    if (count_pairs(lists) > few_pairs + few_pairs_per_entry * entries) return;

    auto source = std::make_shared<lists_by_circle>(
        lists_by_circle{graph, {lists.circles, lists.circle_count()}});
    buffer<index_type> node_of_entry(lists.circles.size());
    for (index_type node = 0; node < lists.node_count(); ++node)
        std::fill_n(node_of_entry.data() + lists.starts[node], lists.length(node), node);
    for (const index_type entry : source->entries.indices()) {
        const index_type node = node_of_entry[entry];
        source->nodes.push_back(node);
        source->amounts.push_back(lists.amounts[lists.one_amount_each ? node : entry]);
    }
    const auto work = [&](index_type node) {
        std::uint64_t pairs = graph.rows->length(node);
        for (const index_type circle : lists[node].circles) pairs += source->entries[circle].size();
        return pairs;
    };
    auto rows = std::make_shared<level_rows>(
        row_recipe{[source] { return std::make_unique<circle_row_maker>(*source); },
                   blocks(graph.node_count(), work)},
        max_bytes, pool, lone_process(), [](index_type, weight_sum) {});
    rows->cut_by_length(graph.node_count(), pool);
    graph.rows = std::move(rows);
    graph.circles = nullptr;
    // Sums of rounded volumes are too coarse where a circle holds nearly everyone.
    graph.rounded_volumes = round_volumes(graph.volumes, pool);
}

}  // namespace circlet::detail

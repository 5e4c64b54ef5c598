#include "cluster/aggregate.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "core/accumulator.hpp"
#include "core/grouping.hpp"

namespace circlet::detail {
namespace {

/// Sums a group's arcs by the other group that they lead to.
class group_row_maker : public row_maker {
public:
    explicit group_row_maker(std::size_t group_count)
        : links_(group_count), weights_(group_count) {}

    wide_row make(index_type group) final {
        add_arcs(group, links_);
        const std::span<const index_type> targets = links_.keys();
        weight_sum* next = weights_.data();
        weight_sum total = 0;
        links_.drain([&](index_type, weight_sum weight) { total += * next++ = weight; });
        return {targets, {weights_.data(), targets.size()}, total};
    }

private:
    virtual void add_arcs(index_type group, accumulator<weight_sum>& links) = 0;

    accumulator<weight_sum> links_;
    buffer<weight_sum> weights_;
};

/// A level, and how its nodes are grouped.
struct grouped_rows {
    std::shared_ptr<const level_rows> rows;
    labels groups;
    grouping nodes;
};

/// Takes in only this rank's rows.
class from_finer_rows final : public group_row_maker {
public:
    explicit from_finer_rows(const grouped_rows& finer)
        : group_row_maker(finer.nodes.size()), finer_(finer), reader_(*finer.rows) {}

private:
    struct outer_arc {
        index_type group;
        weight_sum weight;
    };

    /// Most arcs stay inside the group. Listing the others first, a batch at a time, keeps them out
    /// of the slower loop that adds up.
    void add_arcs(index_type group, accumulator<weight_sum>& links) override {
        const index_type* const last = &finer_.nodes.indices().back();
        std::size_t count = 0;
        const auto add_batch = [&] {
            links.add_each(
                std::exchange(count, 0),
                [batch = batch_.data()](std::size_t arc) { return batch[arc].group; },
                [batch = batch_.data()](std::size_t arc) { return batch[arc].weight; });
        };
        for (const index_type& node : finer_.nodes[group]) {
            const auto ahead = [&](std::ptrdiff_t steps) {
                return (&node)[std::min(steps, last - &node)];
            };
            reader_.prefetch(ahead(16), ahead(8));
            if (finer_.rows->length(node) == 0) continue;
            const arcs row = reader_.read(node);
            if (count + row.targets.size() > batch_.size()) {
                add_batch();
                batch_.resize(std::max(batch_.size(), row.targets.size()));
            }
            count += list_outer_arcs(row, group, batch_.data() + count);
        }
        add_batch();
    }

    std::size_t list_outer_arcs(arcs row, index_type own, outer_arc* listed) const noexcept {
        return row.with_weights([&, groups = finer_.groups.data()](auto weights) {
            std::size_t count = 0;
            for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
                const index_type group = groups[row.targets[arc]];
                listed[count] = {group, weight_sum{weights[arc]} << row.shift};
                count += group != own ? 1 : 0;
            }
            return count;
        });
    }

    const grouped_rows& finer_;
    level_rows::reader reader_;
    buffer<outer_arc> batch_ = buffer<outer_arc>(1024);
};

/// The weight from one group to another that the rows of one rank hold.
struct partial_arc {
    index_type source;
    index_type target;
    weight_sum weight;
};

struct partial_rows {
    std::vector<partial_arc> arcs;
    grouping by_source;
};

class from_partial_rows final : public group_row_maker {
public:
    explicit from_partial_rows(const partial_rows& parts)
        : group_row_maker(parts.by_source.size()), parts_(parts) {}

private:
    void add_arcs(index_type group, accumulator<weight_sum>& links) override {
        for (const index_type part : parts_.by_source[group]) {
            links.add(parts_.arcs[part].target, parts_.arcs[part].weight);
        }
    }

    const partial_rows& parts_;
};

/// Each rank sums what its own rows hold, and the ranks exchange the sums.
partial_rows exchange_partial_rows(const grouped_rows& finer, const workers& pool) {
    per_worker<std::pair<from_finer_rows, std::vector<partial_arc>>> scratch(pool);
    pool.for_each(finer.nodes.size(), [&](std::size_t task, unsigned worker) {
        auto& [maker, found] = scratch.get(
            worker, [&] { return std::pair(from_finer_rows(finer), std::vector<partial_arc>()); });
        const auto group = static_cast<index_type>(task);
        const wide_row row = maker.make(group);
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
            found.push_back({group, row.targets[arc], row.weights[arc]});
        }
    });

    partial_rows parts;
    scratch.for_each([&](const auto& own) {
        parts.arcs.insert(parts.arcs.end(), own.second.begin(), own.second.end());
    });
    finer.rows->ranks().share(parts.arcs);
    labels sources(parts.arcs.size());
    std::transform(parts.arcs.begin(), parts.arcs.end(), sources.begin(),
                   [](const partial_arc& arc) { return arc.source; });
    parts.by_source = grouping(sources, finer.nodes.size());
    return parts;
}

template <class Maker, class Input>
row_recipe recipe_for(Input input, blocks cuts) {
    return {[shared = std::make_shared<Input>(std::move(input))] {
                return std::make_unique<Maker>(*shared);
            },
            std::move(cuts)};
}

row_recipe plan_rows(grouped_rows finer, const workers& pool) {
    const std::size_t group_count = finer.nodes.size();
    if (finer.rows->ranks().size() > 1) {
        partial_rows parts = exchange_partial_rows(finer, pool);
        blocks cuts(group_count, [&](index_type group) { return parts.by_source[group].size(); });
        return recipe_for<from_partial_rows>(std::move(parts), std::move(cuts));
    }
    buffer<std::uint64_t> work(group_count, 0);
    for (index_type node = 0; node < finer.groups.size(); ++node) {
        work[finer.groups[node]] += finer.rows->length(node);
    }
    return recipe_for<from_finer_rows>(
        std::move(finer), blocks(group_count, [&](index_type group) { return work[group]; }));
}

}  // namespace

level_graph aggregate(const level_graph& graph, const labels& groups, std::size_t group_count,
                      std::size_t max_bytes, const workers& pool) {
    auto rows = std::make_shared<level_rows>(
        plan_rows({graph.rows, groups, grouping(groups, group_count)}, pool), max_bytes, pool,
        lone_process(), [](index_type, weight_sum) {});
    // The work of making the rows depends on the ranks; their lengths do not.
    rows->cut_by_length(group_count);
    return {.rows = std::move(rows),
            .weights = sum_by_group(graph.weights, groups, group_count),
            .masses = sum_by_group(graph.masses, groups, group_count),
            .sizes = sum_by_group(graph.sizes, groups, group_count),
            .fixed = sum_by_group(graph.fixed, groups, group_count)};
}

}  // namespace circlet::detail

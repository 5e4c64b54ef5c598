#include "cluster/aggregate.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "core/accumulator.hpp"
#include "core/grouping.hpp"

namespace circlet::detail {
namespace {

/// Sums a group's arcs by the group that they lead to.
class group_row_maker : public row_maker {
public:
    explicit group_row_maker(std::size_t group_count) : links_(group_count) {}

    std::size_t gather(index_type group) final {
        // The group itself goes first, so that its inner arcs are easy to leave out.
        links_.add(group, 1);
        add_arcs(group, links_);
        return links_.keys().size() - 1;
    }

    void emit(index_type* targets, float* weights) final {
        for (const index_type target : links_.keys().subspan(1)) {
            *targets++ = target;
            *weights++ = static_cast<float>(links_[target]);
        }
        links_.clear();
    }

private:
    virtual void add_arcs(index_type group, accumulator<weight_sum>& links) = 0;

    accumulator<weight_sum> links_;
};

/// A level, and how its nodes are grouped.
struct grouped_rows {
    std::shared_ptr<const level_rows> rows;
    labels groups;
    grouping nodes;

    void add_arcs(arcs row, accumulator<weight_sum>& links) const noexcept {
        row.with_weights([&](auto weight) {
            links.add_each(
                row.size,
                [targets = row.targets, of = groups.data()](std::size_t arc) {
                    return of[targets[arc]];
                },
                weight);
        });
    }
};

class from_finer_rows final : public group_row_maker {
public:
    explicit from_finer_rows(const grouped_rows& finer)
        : group_row_maker(finer.nodes.size()), finer_(finer), reader_(*finer.rows) {}

private:
    void add_arcs(index_type group, accumulator<weight_sum>& links) override {
        for (const index_type node : finer_.nodes[group])
            finer_.add_arcs(reader_.read(node), links);
    }

    const grouped_rows& finer_;
    level_rows::reader reader_;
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
    struct scratch {
        level_rows::reader rows;
        accumulator<weight_sum> links;
        std::vector<partial_arc> arcs;
    };
    const std::size_t group_count = finer.nodes.size();
    per_worker<scratch> scratches(pool);
    pool.for_each(group_count, [&](std::size_t task, unsigned worker) {
        scratch& own = scratches.get(worker, [&] {
            return scratch{
                level_rows::reader(*finer.rows), accumulator<weight_sum>(group_count), {}};
        });
        const auto group = static_cast<index_type>(task);
        for (const index_type node : finer.nodes[group]) {
            if (finer.rows->length(node) > 0) finer.add_arcs(own.rows.read(node), own.links);
        }
        own.links.drain([&](index_type target, weight_sum weight) {
            if (target != group) own.arcs.push_back({group, target, weight});
        });
    });

    partial_rows parts;
    scratches.for_each([&](const scratch& own) {
        parts.arcs.insert(parts.arcs.end(), own.arcs.begin(), own.arcs.end());
    });
    finer.rows->ranks().share(parts.arcs);
    labels sources(parts.arcs.size());
    std::transform(parts.arcs.begin(), parts.arcs.end(), sources.begin(),
                   [](const partial_arc& arc) { return arc.source; });
    parts.by_source = grouping(sources, group_count);
    return parts;
}

template <class Maker, class Input, class Work>
row_recipe recipe_for(Input input, const buffer<Work>& work) {
    const std::uint64_t count = work.size();
    row_recipe recipe{.maker = [shared = std::make_shared<Input>(
                                    std::move(input))] { return std::make_unique<Maker>(*shared); },
                      .cuts = blocks(count, [&](index_type group) { return work[group]; }),
                      .arc_bound = 0};
    recipe.arc_bound = std::min(recipe.cuts.total_work(), count * count);
    return recipe;
}

template <class Sum, class Value>
buffer<Sum> sum_by_group(const labels& groups, std::size_t group_count, const Value& value) {
    buffer<Sum> sums(group_count, 0);
    for (index_type node = 0; node < groups.size(); ++node) sums[groups[node]] += value(node);
    return sums;
}

row_recipe plan_rows(grouped_rows finer, const workers& pool) {
    const std::size_t group_count = finer.nodes.size();
    if (finer.rows->ranks().size() == 1) {
        const auto work = sum_by_group<std::uint64_t>(
            finer.groups, group_count, [&](index_type node) { return finer.rows->length(node); });
        return recipe_for<from_finer_rows>(std::move(finer), work);
    }
    partial_rows parts = exchange_partial_rows(finer, pool);
    buffer<std::size_t> work(group_count);
    for (std::size_t group = 0; group < group_count; ++group) {
        work[group] = parts.by_source[group].size();
    }
    return recipe_for<from_partial_rows>(std::move(parts), work);
}

}  // namespace

level_graph aggregate(const level_graph& graph, const labels& groups, std::size_t group_count,
                      std::size_t max_bytes, const workers& pool) {
    auto rows = std::make_shared<level_rows>(
        group_count, plan_rows({graph.rows, groups, grouping(groups, group_count)}, pool),
        max_bytes, pool, lone_process(), [](index_type, arcs) {});
    // The work of making the rows depends on the ranks; their lengths do not.
    rows->cut_by_length();

    level_graph coarse{
        .rows = std::move(rows),
        .masses = sum_by_group<weight_sum>(groups, group_count,
                                           [&](index_type node) { return graph.masses[node]; })};
    if (!graph.sizes.empty()) {
        coarse.sizes = sum_by_group<index_type>(groups, group_count,
                                                [&](index_type node) { return graph.sizes[node]; });
    }
    if (!graph.fixed.empty()) {
        coarse.fixed.assign(group_count, 0);
        for (index_type node = 0; node < groups.size(); ++node) {
            coarse.fixed[groups[node]] |= graph.fixed[node];
        }
    }
    return coarse;
}

}  // namespace circlet::detail

#include "cluster/aggregation.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "cluster/outer_arcs.hpp"
#include "cluster/tallied_level.hpp"
#include "support/accumulator.hpp"
#include "support/grouping.hpp"
#include "support/prefetch.hpp"

namespace circlet::detail {
namespace {

/// Sums a group's arcs by the other group that they lead to.
class group_row_maker : public row_maker {
public:
    explicit group_row_maker(std::size_t group_count)
        : links_(group_count), weights_(group_count) {}

    wide_row read(index_type group) final {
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
    /// Of the groups that get a row.
    std::size_t count;
    std::shared_ptr<buffer<margin>> margins;
};

constexpr margin no_margin{0, 1};

template <class Weights>
margin margin_of(const arcs& row, outer_arcs outer) noexcept {
    const double unit = power_of_two(static_cast<int>(row.shift));
    return {static_cast<float>(unit * (outer.total - 2.0 * outer.weight)),
            static_cast<float>(unit * typical_weight<Weights>(row.targets.size(), outer.total))};
}

/// Takes in only this rank's rows, and notes the margin of each.
class from_finer_rows final : public group_row_maker {
public:
    explicit from_finer_rows(const grouped_rows& finer)
        : group_row_maker(finer.count),
          finer_(finer),
          reader_(*finer.rows),
          listed_(finer.rows->mean_length(), finer.groups.size()) {}

private:
    void add_arcs(index_type group, accumulator<weight_sum>& links) override {
        finer_.rows->with_weight_type([&]<class Weights>(std::type_identity<Weights>) {
            add_arcs_with<Weights>(group, links);
        });
    }

    /// Short rows are listed together, for as long as their shift is the same, and then added up.
    template <class Weights>
    void add_arcs_with(index_type group, accumulator<weight_sum>& links) {
        const index_type* const last = &finer_.nodes.indices().back();
        const index_type* const groups = finer_.groups.data();
        margin* const margins = finer_.margins->data();
        unsigned shift = 0;
        for (const index_type& node : finer_.nodes[group]) {
            const auto ahead = [&](std::ptrdiff_t steps) {
                return (&node)[std::min(steps, last - &node)];
            };
            reader_.expect(ahead(16), ahead(8));
            prefetch(margins + ahead(8));
            margins[node] = no_margin;
            if (finer_.rows->own_length(node) == 0) continue;

            arcs row = reader_.read(node);
            row.upcoming = row.targets.data();  // the next row in memory is not the next to be read
            if (!listed_.has_room(row.targets.size()) || row.shift != shift)
                add_listed<Weights>(std::exchange(shift, row.shift), row.targets.size(), links);
            margins[node] = margin_of<Weights>(
                row, listed_.add<Weights>(row, groups, group, [](index_type) {}));
        }
        add_listed<Weights>(shift, 0, links);
    }

    /// Leaves room for so many `arcs`.
    template <class Weights>
    void add_listed(unsigned shift, std::size_t arcs, accumulator<weight_sum>& links) {
        const std::span<const index_type> groups = listed_.labels();
        links.add_each(
            groups.size(), [groups](std::size_t arc) { return groups[arc]; },
            [weights = listed_.weights<Weights>(), shift](std::size_t arc) {
                return is_plain<Weights> ? 1 : weight_sum{weights[arc]} << shift;
            });
        listed_.clear(arcs);
    }

    const grouped_rows& finer_;
    level_rows::reader reader_;
    outer_arc_list listed_;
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
    pool.for_each(finer.count, [&](std::size_t task, unsigned worker) {
        auto& [maker, found] = scratch.get(
            worker, [&] { return std::pair(from_finer_rows(finer), std::vector<partial_arc>()); });
        const auto group = static_cast<index_type>(task);
        const wide_row row = maker.read(group);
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
    parts.by_source = grouping(sources, finer.count);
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
    const std::size_t count = finer.count;
    if (finer.rows->ranks().size() == 1) {
        // Every arc is in the row of a node that is kept, so the work is no less than the arcs.
        const std::size_t kept = finer.groups.size() - (finer.nodes.size() - count);
        const std::uint64_t each =
            finer.rows->cuts().total_work() / std::max<std::size_t>(kept, 1) + 1;
        blocks cuts(
            count, [&](index_type group) { return each * finer.nodes[group].size(); }, pool);
        return recipe_for<from_finer_rows>(std::move(finer), std::move(cuts));
    }
    partial_rows parts = exchange_partial_rows(finer, pool);
    blocks cuts(count, [&](index_type group) { return parts.by_source[group].size(); });
    return recipe_for<from_partial_rows>(std::move(parts), std::move(cuts));
}

}  // namespace

group_numbers number_groups(const level_graph& graph, labels& groups, bool drop_edgeless,
                            const workers& pool) {
    const auto count = static_cast<index_type>(graph.node_count());
    const auto set_aside = [&](index_type node) -> std::size_t {
        if (graph.rows->length(node) > 0 || graph.is_fixed(node)) return 0;
        if (graph.circles && graph.circles->length(node) > 0) return 0;
        groups[node] = count + node;
        return 1;
    };
    const std::size_t dropped = drop_edgeless ? pool.reduce(count, std::plus(), set_aside) : 0;
    const std::size_t all = close_gaps(groups, pool);
    return {all - dropped, all};
}

level_graph aggregate(const level_graph& graph, const labels& groups, std::size_t group_count,
                      std::size_t max_bytes, const workers& pool) {
    const std::size_t all = label_bound(groups, pool);
    grouped_rows finer{graph.rows, copy_of(groups, pool), grouping(groups, all, pool), group_count,
                       std::make_shared<buffer<margin>>(groups.size())};
    const auto sum = [&](const auto& values) {
        auto sums = sum_by_group(values, groups, all, pool);
        sums.resize(std::min(sums.size(), group_count));
        sums.shrink_to_fit();
        return sums;
    };
    level_graph coarse{.volumes = sum(graph.volumes),
                       .rounded_volumes = sum(graph.rounded_volumes),
                       .imbalances = sum(graph.imbalances),
                       .rounded_imbalances = sum(graph.rounded_imbalances),
                       .sizes = sum(graph.sizes),
                       .fixed = sum(graph.fixed),
                       .dropped_squares = graph.dropped_squares,
                       .margins = finer.margins};
    for (const index_type node : finer.nodes.indices().last(all - group_count)) {
        const double imbalance = graph.is_directed() ? graph.imbalances[node] : 0.0;
        coarse.dropped_squares += graph.volumes[node] * graph.volumes[node] - imbalance * imbalance;
        (*finer.margins)[node] = no_margin;
    }
    if (graph.circles) {
        auto lists = std::make_shared<circle_lists>(sum_lists(*graph.circles, groups, all, pool));
        lists->starts.resize(group_count + 1);
        coarse.circles = std::move(lists);
    }

    auto rows = std::make_shared<level_rows>(plan_rows(std::move(finer), pool), max_bytes, pool,
                                             lone_process(), [](index_type, weight_sum) {});
    // The work of making the rows depends on the ranks; their lengths do not.
    rows->cut_by_length(group_count, pool, coarse.circles.get());
    coarse.rows = std::move(rows);
    return coarse;
}

}  // namespace circlet::detail

#include "cluster/aggregation.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "cluster/outer_arcs.hpp"
#include "cluster/tallied_level.hpp"
#include "support/accumulator.hpp"
#include "support/grouping.hpp"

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
    std::shared_ptr<buffer<margin>> margins;
};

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
        : group_row_maker(finer.nodes.size()), finer_(finer), reader_(*finer.rows) {}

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
        margin* const margins = finer_.margins->data();
        std::size_t count = 0;
        unsigned shift = 0;
        for (const index_type& node : finer_.nodes[group]) {
            const auto ahead = [&](std::ptrdiff_t steps) {
                return (&node)[std::min(steps, last - &node)];
            };
            reader_.prefetch(ahead(16), ahead(8));
            margins[node] = {0, 1};
            if (finer_.rows->own_length(node) == 0) continue;

            const arcs row = reader_.read(node);
            const std::size_t room = row.targets.size() + arc_list::padding;
            if (count + room > groups_.size() || row.shift != shift) {
                add_listed<Weights>(std::exchange(count, 0), std::exchange(shift, row.shift),
                                    links);
                groups_.resize(std::max(groups_.size(), room));
                weights_.resize(groups_.size());
            }
            const outer_arcs outer =
                list_outer_(row, row.weights_as<Weights>(), finer_.groups.data(), group,
                            {groups_.data() + count, weights_.data() + count}, [](index_type) {});
            count += outer.count;
            margins[node] = margin_of<Weights>(row, outer);
        }
        add_listed<Weights>(count, shift, links);
    }

    template <class Weights>
    void add_listed(std::size_t count, unsigned shift, accumulator<weight_sum>& links) const {
        links.add_each(
            count, [groups = groups_.data()](std::size_t arc) { return groups[arc]; },
            [weights = weights_.data(), shift](std::size_t arc) {
                return is_plain<Weights> ? 1 : weight_sum{weights[arc]} << shift;
            });
    }

    const grouped_rows& finer_;
    level_rows::reader reader_;
    outer_arc_lister list_outer_;
    buffer<index_type> groups_ = buffer<index_type>(1024);
    buffer<row_weight> weights_ = buffer<row_weight>(1024);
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

/// What it takes to make each group's row.
blocks cut_by_finer_rows(const level_rows& rows, const labels& groups, std::size_t group_count) {
    buffer<std::uint64_t> work(group_count, 0);
    for (index_type node = 0; node < groups.size(); ++node) work[groups[node]] += rows.length(node);
    return {group_count, [&](index_type group) { return work[group]; }};
}

row_recipe plan_rows(grouped_rows finer, blocks cuts, const workers& pool) {
    if (finer.rows->ranks().size() == 1)
        return recipe_for<from_finer_rows>(std::move(finer), std::move(cuts));
    partial_rows parts = exchange_partial_rows(finer, pool);
    cuts = {finer.nodes.size(), [&](index_type group) { return parts.by_source[group].size(); }};
    return recipe_for<from_partial_rows>(std::move(parts), std::move(cuts));
}

}  // namespace

level_graph aggregate(const level_graph& graph, const labels& groups, std::size_t group_count,
                      std::size_t max_bytes, const workers& pool) {
    grouped_rows finer{graph.rows, {}, {}, std::make_shared<buffer<margin>>(groups.size())};
    level_graph coarse{.margins = finer.margins};
    blocks cuts;
    pool.side_by_side(
        2 * groups.size(), [&] { finer.nodes = grouping(groups, group_count); },
        [&] {
            finer.groups = groups;
            cuts = cut_by_finer_rows(*graph.rows, groups, group_count);
        },
        [&] {
            coarse.volumes = sum_by_group(graph.volumes, groups, group_count);
            coarse.rounded_volumes = sum_by_group(graph.rounded_volumes, groups, group_count);
            coarse.imbalances = sum_by_group(graph.imbalances, groups, group_count);
            coarse.rounded_imbalances = sum_by_group(graph.rounded_imbalances, groups, group_count);
            coarse.sizes = sum_by_group(graph.sizes, groups, group_count);
            coarse.fixed = sum_by_group(graph.fixed, groups, group_count);
        });
    if (graph.circles) {
        coarse.circles =
            std::make_shared<circle_lists>(sum_lists(*graph.circles, groups, group_count, pool));
    }

    auto rows =
        std::make_shared<level_rows>(plan_rows(std::move(finer), std::move(cuts), pool), max_bytes,
                                     pool, lone_process(), [](index_type, weight_sum) {});
    // The work of making the rows depends on the ranks; their lengths do not.
    rows->cut_by_length(group_count, coarse.circles.get());
    coarse.rows = std::move(rows);
    return coarse;
}

}  // namespace circlet::detail

#include "cluster/base_level.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "cluster/tallied_level.hpp"
#include "induce/tally_form.hpp"
#include "support/checks.hpp"

namespace circlet::detail {
namespace {

/// The power of two that brings `total` just under 2^`bits`. Multiplying by it is exact, so results
/// do not depend on the scale of the weights.
double scale_for(double total, int bits) {
    require_finite_total(total);
    if (total == 0) return 1.0;
    return std::ldexp(
        1.0, std::min(bits - 1 - std::ilogb(total), std::numeric_limits<double>::max_exponent - 1));
}

// Each leaves room in its type for what rounding up to 1 adds.
constexpr int weight_bits = 61;
constexpr int volume_bits = 31;

/// Far above any arc's weight, so nothing joins; low enough that no product with it overflows.
constexpr double most_null_factor = 0x1p80;

class class_row_maker final : public row_maker {
public:
    class_row_maker(const row_source& source, const buffer<index_type>& sizes, double scale)
        : reader_(source.reader()), sizes_(sizes), scale_(scale) {}

    wide_row read(index_type node) override {
        const class_row row = reader_->read(node);
        if (sizes_.empty()) return round(row, [](index_type) { return 1.0; });
        return round(row, [sizes = sizes_.data(), own = static_cast<double>(sizes_[node])](
                              index_type target) { return own * sizes[target]; });
    }

private:
    template <class Pairs>
    wide_row round(class_row row, const Pairs& pairs) {
        weights_.resize(row.size());
        weight_sum* const weights = weights_.data();
        const double scale = scale_;
        weight_sum total = 0;
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            const double scaled = row.weight(arc) * scale * pairs(row.targets[arc]);
            // An edge never rounds away.
            weights[arc] = std::max<weight_sum>(static_cast<weight_sum>(scaled), 1);
            total += weights[arc];
        }
        return {row.targets, weights_, total};
    }

    std::unique_ptr<row_reader> reader_;
    /// Empty when there are no twins.
    const buffer<index_type>& sizes_;
    double scale_;
    buffer<weight_sum> weights_;
};

buffer<index_type> class_sizes(const twin_classes& classes) {
    buffer<index_type> sizes(classes.count());
    for (index_type node = 0; node < sizes.size(); ++node) sizes[node] = classes.size_of(node);
    return sizes;
}

/// In a two-mode graph the nodes that arcs lead to are circles, which add nothing to a size.
void count_only_members(level_graph& graph) {
    for (std::size_t node = 0; node < graph.sizes.size(); ++node) {
        if (graph.imbalances[node] < 0) graph.sizes[node] = 0;
    }
}

}  // namespace

base_level::base_level(std::shared_ptr<const row_source> source, std::size_t max_bytes,
                       const workers& pool, communicator& ranks)
    : source_(std::move(source)), volumes_(classes().count()) {
    const compact_graph* const graph = source_->stored();
    if (graph != nullptr && graph->weights().empty()) {
        adopt(*graph, pool, ranks);
    } else {
        compute(max_bytes, pool, ranks);
    }
}

void base_level::adopt(const compact_graph& graph, const workers& pool, communicator& ranks) {
    rows_ = std::make_shared<level_rows>(graph, pool, ranks);
    pool.for_each_index(volumes_.size(), [&, loops = graph.loops()](std::size_t node) {
        const auto length = static_cast<index_type>(rows_->length(static_cast<index_type>(node)));
        volumes_[node] = length + (loops.empty() ? 0.0 : 2 * loops[node]);
    });
}

void base_level::compute(std::size_t max_bytes, const workers& pool, communicator& ranks) {
    scale_ = scale_for(source_->volume_bound(pool), weight_bits);
    const twin_classes& twins = classes();
    std::shared_ptr<const row_source> listed = source_;
    buffer<double> circle_degrees;
    if (std::optional<tally_form> form = tally_form_of(*source_, pool)) {
        listed = std::move(form->small);
        form->large.unit *= scale_;
        circles_ = std::make_shared<circle_lists>(std::move(form->large));
        circle_degrees = degrees_of(*circles_, pool);
    }
    row_recipe recipe{.maker =
                          [source = listed, scale = scale_,
                           sizes = twins.has_twins() ? class_sizes(twins) : buffer<index_type>()] {
                              return std::make_unique<class_row_maker>(*source, sizes, scale);
                          },
                      .cuts = blocks(
                          twins.count(), [&](index_type node) { return listed->work(node); }, pool),
                      .same_targets = source_->stored()};

    rows_ = std::make_shared<level_rows>(
        std::move(recipe), max_bytes, pool, ranks, [&](index_type node, weight_sum to_others) {
            const double size = twins.size_of(node);
            const double to_twins = twin_weight(node) * (size - 1);
            volumes_[node] = static_cast<double>(to_others) +
                             size * (to_twins + 2 * source_->loop_weight(node) * scale_);
            if (circles_) volumes_[node] += circle_degrees[node];
        });
    rows_->cuts().complete(std::span(volumes_), ranks);
}

buffer<double> base_level::vertex_weights(const cluster_options& options) const {
    if (options.vertex_weights.empty() && options.objective != objective::constant_potts) return {};
    buffer<double> weights(volumes_.size());
    for (index_type node = 0; node < weights.size(); ++node) {
        const double each =
            options.vertex_weights.empty() ? 1 : options.vertex_weights[classes().member_of(node)];
        weights[node] = each * classes().size_of(node);
    }
    return weights;
}

void base_level::add_imbalances(level_graph& graph, double volume_scale) const {
    const std::span<const double> exact = source_->imbalances();
    graph.imbalances.resize(exact.size());
    graph.rounded_imbalances.resize(exact.size());
    for (std::size_t node = 0; node < exact.size(); ++node) {
        // The volumes come from rounded weights, so they may fall just short of the imbalance.
        const double volume = graph.volumes[node];
        graph.imbalances[node] = std::clamp(exact[node] * scale_ * volume_scale, -volume, volume);
        graph.rounded_imbalances[node] =
            static_cast<imbalance_type>(std::lround(graph.imbalances[node]));
    }
}

problem base_level::problem_for(const cluster_options& options, const workers& pool) const {
    const buffer<double> given = vertex_weights(options);
    const buffer<double>& weights = given.empty() ? volumes_ : given;
    const double volume =
        pool.reduce(volumes_.size(), std::plus(), [&](std::size_t node) { return volumes_[node]; });
    const double total = given.empty() ? volume : std::accumulate(given.begin(), given.end(), 0.0);
    const double volume_scale = scale_for(total, volume_bits);

    // Volumes are in the arcs' scale already, and other vertex weights are not.
    const double per_volume = (given.empty() ? 1.0 : scale_) / volume_scale;
    const double divisor =
        options.objective == objective::constant_potts ? volume_scale : total * volume_scale;
    const bool no_null_term = total == 0 || options.resolution == 0;
    const double null_factor = no_null_term ? 0.0 : options.resolution * per_volume / divisor;
    problem base{.graph = {rows_, circles_},
                 .objective = {.null_factor = std::min(null_factor, most_null_factor),
                               .volume = volume,
                               .min_size = options.min_size,
                               .max_size = options.max_size == 0 ? no_index : options.max_size}};
    base.graph.volumes = tabulate(weights.size(), pool,
                                  [&](std::size_t node) { return weights[node] * volume_scale; });
    base.graph.rounded_volumes = round_volumes(base.graph.volumes, pool);
    if (given.empty()) add_imbalances(base.graph, volume_scale);

    if (options.min_size > 1 || options.max_size != 0) base.graph.sizes = class_sizes(classes());
    if (options.objective == objective::bipartite) count_only_members(base.graph);
    if (!options.fixed.empty()) {
        base.graph.fixed.resize(volumes_.size());
        for (index_type node = 0; node < volumes_.size(); ++node) {
            base.graph.fixed[node] = options.fixed[classes().member_of(node)] ? 1 : 0;
        }
    }
    return base;
}

}  // namespace circlet::detail

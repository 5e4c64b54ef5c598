#include "cluster/ground.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "core/checks.hpp"

namespace circlet::detail {
namespace {

/// The power of two that brings `total` just under 2^60: as fine as can be, with room to spare in
/// a `weight_sum`. Multiplying by it is exact, so results do not depend on the weights' scale.
double scale_for(double total) {
    require_finite_total(total);
    if (total == 0) return 1.0;
    return std::ldexp(
        1.0, std::min(59 - std::ilogb(total), std::numeric_limits<double>::max_exponent - 1));
}

/// An edge never rounds away.
float round_weight(double scaled) noexcept {
    return std::max(static_cast<float>(scaled), 1.0F);
}

class class_row_maker final : public row_maker {
public:
    class_row_maker(const row_source& source, const buffer<index_type>& sizes, double scale)
        : reader_(source.reader()), sizes_(sizes.data()), scale_(scale) {}

    std::size_t gather(index_type node) override {
        row_ = reader_->read(node);
        own_size_ = sizes_[node];
        return row_.size();
    }

    void emit(index_type* targets, float* weights) override {
        const class_row row = row_;
        std::copy(row.targets.begin(), row.targets.end(), targets);
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            // The sizes are multiplied first, so that both directions round alike.
            const double pairs = own_size_ * sizes_[row.targets[arc]];
            weights[arc] = round_weight(row.weight(arc) * scale_ * pairs);
        }
    }

private:
    std::unique_ptr<row_reader> reader_;
    const index_type* sizes_;
    double scale_;
    class_row row_;
    double own_size_ = 0.0;
};

buffer<index_type> class_sizes(const twin_classes& classes) {
    buffer<index_type> sizes(classes.count());
    for (index_type node = 0; node < sizes.size(); ++node) sizes[node] = classes.size_of(node);
    return sizes;
}

}  // namespace

ground::ground(std::shared_ptr<const row_source> source, std::size_t max_bytes, const workers& pool,
               team& ranks)
    : source_(std::move(source)), volumes_(classes().count()) {
    if (const compact_graph* graph = source_->stored()) {
        adopt(*graph, pool, ranks);
    } else {
        compute(max_bytes, pool, ranks);
    }
}

void ground::adopt(const compact_graph& graph, const workers& pool, team& ranks) {
    const std::span<const double> exact = graph.weights();
    if (!exact.empty()) scale_ = scale_for(source_->volume_bound());

    buffer<float> rounded(exact.size());
    pool.for_each_range(exact.size(), 1U << 16U, [&](std::size_t begin, std::size_t end, unsigned) {
        std::transform(exact.begin() + begin, exact.begin() + end, rounded.begin() + begin,
                       [scale = scale_](double weight) { return round_weight(weight * scale); });
    });
    rows_ = std::make_shared<level_rows>(graph, std::move(rounded), ranks);
    rows_->for_each(pool, [&, loops = graph.loops()](index_type node, arcs row, unsigned) {
        volumes_[node] =
            static_cast<double>(row.total()) + (loops.empty() ? 0.0 : 2 * loops[node] * scale_);
    });
    rows_->cuts().complete(std::span(volumes_), ranks);
}

void ground::compute(std::size_t max_bytes, const workers& pool, team& ranks) {
    scale_ = scale_for(source_->volume_bound());
    const std::uint64_t node_count = volumes_.size();
    row_recipe recipe{
        .maker = [source = source_, sizes = class_sizes(classes()),
                  scale =
                      scale_] { return std::make_unique<class_row_maker>(*source, sizes, scale); },
        .cuts = blocks(node_count, [&](index_type node) { return source_->work(node); }),
        .arc_bound = 0};
    recipe.arc_bound = std::min(recipe.cuts.total_work(), node_count * node_count);

    rows_ = std::make_shared<level_rows>(
        node_count, std::move(recipe), max_bytes, pool, ranks, [&](index_type node, arcs row) {
            const double size = classes().size_of(node);
            const double to_twins = size > 1 ? twin_weight(node) * (size - 1) : 0.0;
            volumes_[node] = static_cast<double>(row.total()) +
                             size * (to_twins + 2 * source_->loop_weight(node) * scale_);
        });
    rows_->cuts().complete(std::span(volumes_), ranks);
}

buffer<double> ground::vertex_weights(const cluster_options& options) const {
    if (options.vertex_weights.empty() && options.objective == objective::modularity) return {};
    buffer<double> weights(volumes_.size());
    for (index_type node = 0; node < weights.size(); ++node) {
        const double each =
            options.vertex_weights.empty() ? 1 : options.vertex_weights[classes().member_of(node)];
        weights[node] = each * classes().size_of(node);
    }
    return weights;
}

ground::problem ground::pose(const cluster_options& options) const {
    problem posed{.graph = {.rows = rows_, .masses = buffer<weight_sum>(volumes_.size())},
                  .goal = {.volume = std::reduce(volumes_.begin(), volumes_.end()),
                           .min_size = options.min_size,
                           .max_size = options.max_size == 0 ? no_index : options.max_size}};

    const buffer<double> given = vertex_weights(options);
    const buffer<double>& weights = given.empty() ? volumes_ : given;
    const double total =
        given.empty() ? posed.goal.volume : std::reduce(given.begin(), given.end());
    const double mass_scale = scale_for(total);
    std::transform(weights.begin(), weights.end(), posed.graph.masses.begin(), [&](double weight) {
        return std::max<weight_sum>(static_cast<weight_sum>(weight * mass_scale), 1);
    });

    // Volumes are in the arcs' scale already, and other vertex weights are not.
    const double per_mass = (given.empty() ? 1.0 : scale_) / mass_scale;
    const double divisor =
        options.objective == objective::modularity ? total * mass_scale : mass_scale;
    posed.goal.penalty = total == 0 ? 0.0 : options.resolution * per_mass / divisor;

    if (options.min_size > 1 || options.max_size != 0) posed.graph.sizes = class_sizes(classes());
    if (!options.fixed.empty()) {
        posed.graph.fixed.resize(volumes_.size());
        for (index_type node = 0; node < volumes_.size(); ++node) {
            posed.graph.fixed[node] = options.fixed[classes().member_of(node)] ? 1 : 0;
        }
    }
    return posed;
}

}  // namespace circlet::detail

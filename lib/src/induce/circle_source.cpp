// The rows that circles induce. A row is one pass over a class's circles into a dense counter, so
// no clique is ever built.

#include "induce/circle_source.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/circle_graph.hpp"
#include "induce/joined_rows.hpp"
#include "model/each_class.hpp"
#include "model/row_source.hpp"
#include "support/checks.hpp"
#include "support/compose.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace detail {
namespace {

/// A pair weighs at most the sum of its circles' factors, or of its terms where those are weights.
double bound_volume(const circle_graph& graph) {
    const circle_index& index = graph.index();
    double bound = 0.0;
    for (index_type circle = 0; circle < index.circle_count(); ++circle) {
        const double size = index.size_of(circle);
        double pairs = size * (size - 1);
        if (!graph.twins_are_closest()) {
            double earlier = pairs = 0.0;
            for (std::size_t nth = 0; nth < index.classes_in(circle).size(); ++nth) {
                const double twins = graph.classes().size_of(index.classes_in(circle)[nth]);
                const double strength = index.strengths_in(circle)[nth];
                pairs += twins * strength * (2 * earlier + (twins - 1) * strength);
                earlier += twins * strength;
            }
        }
        bound += pairs * graph.factor_of(circle);
    }
    return bound;
}

/// Reads a row by adding up the terms of each of the class's circles.
template <class Term>
class circle_reader final : public row_reader {
public:
    circle_reader(const circle_graph& graph, double theta)
        : graph_(graph), theta_(theta), pairs_(graph.classes().count()) {}

    class_row read(index_type twin_class) override {
        // The class itself goes first, so that it is easy to leave out.
        pairs_.sums().add(twin_class, 1);
        const circle_index& index = graph_.index();
        index.for_each_circle_of(twin_class, [&](index_type circle, double strength) {
            pairs_.add(index.classes_in(circle), index.strengths_in(circle).data(),
                       graph_.factor_of(circle), strength);
        });
        const std::span<const index_type> met = pairs_.sums().keys();
        const std::span<double> weights =
            pairs_.weigh(graph_, graph_.totals()[twin_class], graph_.totals().data(), 1);
        if (theta_ == 0 && !graph_.has_own_similarity()) return {met.subspan(1), weights.data()};
        return above_theta(met.subspan(1), weights.data());
    }

private:
    class_row above_theta(std::span<const index_type> met, double* weights) {
        const double theta = theta_;
        index_type* const targets = room_for(targets_, met.size());
        std::size_t size = 0;
        for (std::size_t arc = 0; arc < met.size(); ++arc) {
            const double weight = weights[arc];
            targets[size] = met[arc];
            weights[size] = weight;
            size += weight > theta ? 1 : 0;
        }
        return {{targets, size}, weights};
    }

    const circle_graph& graph_;
    double theta_;
    pair_sums<Term> pairs_;
    buffer<index_type> targets_;
};

class circle_source final : public row_source {
public:
    circle_source(std::shared_ptr<const circle_graph> graph, double theta, const workers& pool)
        : graph_(std::move(graph)), theta_(theta), work_(classes().count()) {
        pool.for_each_range(work_.size(), 1U << 14U,
                            [&](std::size_t begin, std::size_t end, unsigned) {
                                for (auto twin_class = static_cast<index_type>(begin);
                                     twin_class < end; ++twin_class) {
                                    work_[twin_class] = graph_->index().scan_length(twin_class);
                                }
                            });
        volume_bound_ = graph_->has_own_similarity() ? measure_volume(pool) : bound_volume(*graph_);
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override {
        return graph_->classes();
    }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the pointer is returned
        return graph_->with_term([&]<class Term>(Term) -> std::unique_ptr<row_reader> {
            return std::make_unique<circle_reader<Term>>(*graph_, theta_);
        });
    }
    [[nodiscard]] std::uint64_t work(index_type twin_class) const noexcept override {
        return work_[twin_class];
    }
    [[nodiscard]] double volume_bound(const workers& /*pool*/) const override {
        return volume_bound_;
    }
    [[nodiscard]] double twin_weight(index_type twin_class) const override {
        const double weight = graph_->twin_weight(twin_class);
        return weight > theta_ ? weight : 0.0;
    }
    [[nodiscard]] circle_layers layers() const noexcept override { return {graph_.get(), theta_}; }

    bool bound_row_sums(std::span<const index_type> amounts,
                        std::span<std::uint64_t> bounds) const override {
        if (theta_ > 0) return false;
        const circle_index& index = graph_->index();
        for (index_type circle = 0; circle < index.circle_count(); ++circle) {
            std::uint64_t sum = 0;
            for (const index_type twin_class : index.classes_in(circle)) sum += amounts[twin_class];
            if (sum == 0) continue;
            for (const index_type twin_class : index.classes_in(circle)) bounds[twin_class] += sum;
        }
        return true;
    }

private:
    /// Nothing is known of a caller's similarity but its values.
    [[nodiscard]] double measure_volume(const workers& pool) const {
        std::vector<double> volumes(classes().count());
        for_each_class(
            *this, pool, [&] { return reader(); },
            [&](index_type twin_class, const std::unique_ptr<row_reader>& rows) {
                const class_row row = rows->read(twin_class);
                const double size = classes().size_of(twin_class);
                double degree = weight_within(twin_class) * (size - 1);
                for (std::size_t arc = 0; arc < row.size(); ++arc) {
                    degree += row.weights[arc] * classes().size_of(row.targets[arc]);
                }
                volumes[twin_class] = size * degree;
            });
        const double volume = std::accumulate(volumes.begin(), volumes.end(), 0.0);
        require_finite_total(volume);
        return volume;
    }

    std::shared_ptr<const circle_graph> graph_;
    double theta_;
    buffer<index_type> work_;
    double volume_bound_ = 0.0;
};

}  // namespace

void check_pair_work(const circle_graph& graph, double pairs) {
    if (pairs <= graph.pair_limit()) return;
    throw limit_error(compose(
        "each pass over these circles would weigh {:.3g} pairs, above the limit of {:.3g}; the "
        "largest: {}; leave large circles out with {}, or lift the limit with {}",
        pairs, graph.pair_limit(), graph.largest_circles(), setting{"max_circle_size"},
        setting{"max_pair_work", "0"}));
}

const circle_graph* joinable_circles(const row_source& rows) noexcept {
    const circle_graph* const graph = rows.layers().circles;
    const bool alone = graph != nullptr && &rows.classes() == &graph->classes();
    return alone && !graph->has_own_similarity() ? graph : nullptr;
}

std::shared_ptr<const row_source> circle_rows(const std::shared_ptr<const circle_graph>& graph,
                                              double theta, const workers& pool) {
    const double pairs = graph->index().pair_work();
    const bool joins = theta > 0 && !graph->has_own_similarity() && pairs > quick_work;
    if (!joins && !graph->has_tallies(theta)) check_pair_work(*graph, pairs);
    std::shared_ptr<const row_source> rows = std::make_shared<circle_source>(graph, theta, pool);
    if (joins) {
        rows = join_rows(std::move(rows), pool);
        check_pair_work(*graph, static_cast<double>(row_work(*rows)));
    }
    return rows;
}

network induce_circles(const circle_set& circles, const induce_options& options,
                       double exact_work_limit) {
    require_non_negative("theta", options.theta);
    require_non_negative("the limit on pair work", options.max_pair_work);
    const workers pool(options.threads, options.stop);
    const auto graph = std::make_shared<circle_graph>(circles, options, exact_work_limit);
    pool.throw_if_cancelled();
    const auto rows = circle_rows(graph, options.theta, pool);
    return network{graph->twins_are_closest() ? rows : part_unlinked_twins(rows, options.stop)};
}

}  // namespace detail

network induce_network(const circle_set& circles, const induce_options& options) {
    const memory_limit limit(options.max_memory);
    return detail::induce_circles(circles, options, detail::default_exact_work_limit);
}

}  // namespace circlet

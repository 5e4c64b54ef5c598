// The rows that circles induce. A row is one pass over a class's circles into a dense counter, so
// no clique is ever built.

#include "induce/circle_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/circle_graph.hpp"
#include "model/each_class.hpp"
#include "model/row_source.hpp"
#include "support/checks.hpp"
#include "support/compose.hpp"
#include "support/unicode.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace detail {
namespace {

/// The entries of circles' lists that reading a whole row visits.
index_type scan_length(const circle_index& index, index_type twin_class) noexcept {
    std::size_t length = 0;
    for (const index_type circle : index.circles_of(twin_class)) {
        length += index.classes_in(circle).size();
    }
    return static_cast<index_type>(length);
}

/// The circle that is nearly all of a row's work, if sharing it alone cannot pass theta. Then only
/// the classes met in the other circles need be looked up in it.
index_type skippable_giant(const circle_graph& graph, double theta, index_type twin_class) {
    const circle_index& index = graph.index();
    if (theta == 0 || index.has_strengths() || graph.has_own_similarity() ||
        graph.measure() == circle_weight::newman ||
        graph.weigh(1, graph.totals()[twin_class], 1) > theta) {
        return no_index;
    }
    const index_type length = scan_length(index, twin_class);
    for (const index_type circle : index.circles_of(twin_class)) {
        if (index.classes_in(circle).size() > length - length / 8) return circle;
    }
    return no_index;
}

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
        : graph_(graph),
          theta_(theta),
          pairs_(graph.classes().count()),
          targets_(graph.classes().count()) {}

    class_row read(index_type twin_class) override {
        // The class itself goes first, so that it is easy to leave out.
        pairs_.sums().add(twin_class, 1);
        const circle_index& index = graph_.index();
        const index_type giant = skippable_giant(graph_, theta_, twin_class);
        index.for_each_circle_of(twin_class, [&](index_type circle, double strength) {
            if (circle == giant) return;
            pairs_.add(index.classes_in(circle), index.strengths_in(circle).data(),
                       graph_.factor_of(circle), strength);
        });
        const std::span<const index_type> met = pairs_.sums().keys();
        for (std::size_t nth = 0; giant != no_index && nth < met.size(); ++nth) {
            if (std::ranges::binary_search(index.circles_of(met[nth]), giant)) {
                pairs_.sums().add(met[nth], 1);
            }
        }
        const std::span<double> weights =
            pairs_.weigh(graph_, graph_.totals()[twin_class], graph_.totals().data(), 1);
        if (theta_ == 0 && !graph_.has_own_similarity()) return {met.subspan(1), weights.data()};
        return above_theta(met.subspan(1), weights.data());
    }

private:
    class_row above_theta(std::span<const index_type> met, double* weights) {
        const double theta = theta_;
        index_type* const targets = targets_.data();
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
                                    work_[twin_class] = scan_length(graph_->index(), twin_class);
                                }
                            });
        volume_bound_ = graph_->has_own_similarity() ? measure_volume(pool) : bound_volume(*graph_);
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override {
        return graph_->classes();
    }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return graph_->with_term([&]<class Term>(Term) -> std::unique_ptr<row_reader> {
            return std::make_unique<circle_reader<Term>>(*graph_, theta_);
        });
    }
    [[nodiscard]] std::uint64_t work(index_type twin_class) const noexcept override {
        return work_[twin_class];
    }
    [[nodiscard]] double volume_bound() const override { return volume_bound_; }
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

std::string describe(const circle_set& circles, index_type circle) {
    const std::span<const index_type> members = circles.members_of(circle);
    const std::string_view name = circles.name_of(circle);
    const std::string_view owner = circles.owner_of(circle);
    return fmt::format("{}{} ({} members)",
                       name.empty()
                           ? "a circle that holds " + in_quotes(circles.members()[members[0]])
                           : in_quotes(name),
                       owner.empty() ? "" : " of " + in_quotes(owner), members.size());
}

void check_pair_work(const circle_set& circles, const circle_index& index, double limit) {
    double pairs = 0.0;
    for (index_type circle = 0; circle < index.circle_count(); ++circle) {
        const auto classes = static_cast<double>(index.classes_in(circle).size());
        pairs += classes * classes;
    }
    if (limit == 0 || pairs <= limit) return;

    std::vector<index_type> all(index.circle_count());
    std::iota(all.begin(), all.end(), 0);
    std::vector<index_type> largest(std::min<std::size_t>(3, all.size()));
    std::partial_sort_copy(all.begin(), all.end(), largest.begin(), largest.end(),
                           [&](index_type left, index_type right) {
                               return std::pair(index.size_of(right), left) <
                                      std::pair(index.size_of(left), right);
                           });
    std::string names;
    for (const index_type circle : largest) {
        if (index.size_of(circle) <= index.size_of(largest.front()) / 100) break;
        names += (names.empty() ? "" : ", ") + describe(circles, circle);
    }
    throw limit_error(compose(
        "each pass over these circles would weigh {:.3g} pairs, above the limit of {:.3g}; the "
        "largest: {}; leave large circles out with {}, or lift the limit with {}",
        pairs, limit, names, setting{"max_circle_size"}, setting{"max_pair_work", "0"}));
}

}  // namespace

network induce_circles(const circle_set& circles, const induce_options& options,
                       double exact_work_limit) {
    require_non_negative("theta", options.theta);
    require_non_negative("the limit on pair work", options.max_pair_work);
    const workers pool(options.threads, options.stop);
    const auto graph = std::make_shared<circle_graph>(circles, options, exact_work_limit);
    pool.throw_if_cancelled();
    if (!graph->has_tallies(options.theta))
        check_pair_work(circles, graph->index(), options.max_pair_work);
    const auto rows = std::make_shared<circle_source>(graph, options.theta, pool);
    return network(graph->twins_are_closest() ? rows : part_unlinked_twins(rows, options.stop));
}

}  // namespace detail

network induce_network(const circle_set& circles, const induce_options& options) {
    const memory_limit limit(options.max_memory);
    return detail::induce_circles(circles, options, detail::default_exact_work_limit);
}

}  // namespace circlet

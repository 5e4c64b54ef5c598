// The rows that circles induce. A row is one pass over a class's circles into a dense counter, so
// no clique is ever built.

#include <circlet/induce_network.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <circlet/error.hpp>

#include "induce/circle_index.hpp"
#include "induce/circle_weights.hpp"
#include "model/row_source.hpp"
#include "support/accumulator.hpp"
#include "support/checks.hpp"
#include "support/unicode.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace detail {
namespace {

template <class Measure>
class circle_source final : public row_source {
public:
    circle_source(circle_index index, double theta, const workers& pool)
        : index_(std::move(index)),
          theta_(theta),
          circle_counts_(classes().count()),
          work_(classes().count()) {
        pool.for_each_range(
            work_.size(), 1U << 14U, [&](std::size_t begin, std::size_t end, unsigned) {
                for (auto twin_class = static_cast<index_type>(begin); twin_class < end;
                     ++twin_class) {
                    const std::span<const index_type> circles = index_.circles_of(twin_class);
                    circle_counts_[twin_class] = static_cast<index_type>(circles.size());
                    index_type pairs = 0;
                    for (const index_type circle : circles) {
                        pairs += static_cast<index_type>(index_.classes_in(circle).size());
                    }
                    work_[twin_class] = pairs;
                }
            });
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override { return index_.classes(); }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<circle_reader>(*this);
    }
    [[nodiscard]] std::uint64_t work(index_type twin_class) const noexcept override {
        return work_[twin_class];
    }

    /// No measure weighs a pair above its sum.
    [[nodiscard]] double volume_bound() const override {
        double bound = 0.0;
        for (index_type circle = 0; circle < index_.circle_count(); ++circle) {
            const double size = index_.size_of(circle);
            bound += size * (size - 1) * Measure::amount(index_.size_of(circle));
        }
        return bound;
    }

    [[nodiscard]] double twin_weight(index_type twin_class) const override {
        sum_type shared = 0;
        for (const index_type circle : index_.circles_of(twin_class)) {
            shared += Measure::amount(index_.size_of(circle));
        }
        if (shared == 0) return 0.0;
        const double count = circle_counts_[twin_class];
        const double weight = Measure::weigh(shared, count, count);
        return weight > theta_ ? weight : 0.0;
    }

private:
    using sum_type = typename Measure::sum_type;

    /// A prefix filter: the circle that is nearly all of a class's work, if sharing it alone cannot
    /// pass theta. Then only those met in the other circles need be looked up in it.
    [[nodiscard]] index_type skippable_giant(index_type twin_class) const {
        const bool counts = std::is_integral_v<sum_type>;
        if (theta_ == 0 || !counts || Measure::weigh(1, circle_counts_[twin_class], 1) > theta_)
            return no_index;
        for (const index_type circle : index_.circles_of(twin_class)) {
            if (index_.classes_in(circle).size() > work(twin_class) - work(twin_class) / 8)
                return circle;
        }
        return no_index;
    }

    class circle_reader final : public row_reader {
    public:
        explicit circle_reader(const circle_source& source)
            : source_(source),
              shared_(source.classes().count()),
              counts_(source.classes().count()),
              targets_(source.classes().count()),
              weights_(source.classes().count()) {}

        class_row read(index_type twin_class) override {
            // The class itself goes first, so that it is easy to leave out.
            shared_.add(twin_class, 1);
            const circle_index& index = source_.index_;
            const index_type giant = source_.skippable_giant(twin_class);
            index.for_each_circle_of(twin_class, [&](index_type circle) {
                if (circle == giant) return;
                const std::span<const index_type> classes = index.classes_in(circle);
                const sum_type amount = Measure::amount(index.size_of(circle));
                shared_.add_each(
                    classes.size(), [classes](std::size_t nth) { return classes[nth]; },
                    [amount](std::size_t) { return amount; });
            });
            if (giant != no_index) {
                for (const index_type other : shared_.keys()) {
                    if (std::ranges::binary_search(index.circles_of(other), giant))
                        shared_.add(other, 1);
                }
            }
            const class_row row = weigh(twin_class);
            return source_.theta_ == 0 ? row : above_theta(row);
        }

    private:
        /// Two loops, so that the compiler can do the divisions several at a time.
        class_row weigh(index_type twin_class) {
            const std::span<const index_type> keys = shared_.keys();
            const index_type* const circle_counts = source_.circle_counts_.data();
            double* const weights = weights_.data();
            std::int32_t* const counts = counts_.data();
            std::size_t size = 0;
            shared_.drain([&](index_type other, sum_type shared) {
                weights[size] = shared;
                counts[size++] = static_cast<std::int32_t>(circle_counts[other]);
            });
            const double own_count = circle_counts[twin_class];
            for (std::size_t arc = 1; arc < size; ++arc) {
                weights[arc] = Measure::weigh(weights[arc], own_count, counts[arc]);
            }
            return {keys.subspan(1), weights + 1};
        }

        class_row above_theta(class_row row) {
            const double theta = source_.theta_;
            index_type* const targets = targets_.data();
            double* const weights = weights_.data();
            std::size_t size = 0;
            for (std::size_t arc = 0; arc < row.size(); ++arc) {
                const double weight = row.weights[arc];
                targets[size] = row.targets[arc];
                weights[size] = weight;
                size += weight > theta ? 1 : 0;
            }
            return {{targets, size}, weights};
        }

        const circle_source& source_;
        accumulator<sum_type> shared_;
        buffer<std::int32_t> counts_;
        buffer<index_type> targets_;
        buffer<double> weights_;
    };

    circle_index index_;
    double theta_;
    buffer<index_type> circle_counts_;
    buffer<index_type> work_;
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
    throw limit_error(fmt::format(
        "each pass over these circles would weigh {:.3g} pairs, above the limit of {:.3g}; the "
        "largest: {}; leave large circles out with --max-circle-size, or lift the limit with "
        "--max-pair-work 0",
        pairs, limit, names));
}

template <class Measure>
network network_of(circle_index index, const induce_options& options) {
    return network(std::make_shared<circle_source<Measure>>(std::move(index), options.theta,
                                                            workers(options.threads)));
}

}  // namespace
}  // namespace detail

network induce_network(const circle_set& circles, const induce_options& options) {
    detail::require_non_negative("theta", options.theta);
    detail::require_non_negative("the limit on pair work", options.max_pair_work);
    detail::circle_index index(circles, options.max_circle_size);
    detail::check_pair_work(circles, index, options.max_pair_work);

    switch (options.weight) {
        case circle_weight::jaccard:
            return detail::network_of<detail::jaccard_weight>(std::move(index), options);
        case circle_weight::cosine:
            return detail::network_of<detail::cosine_weight>(std::move(index), options);
        case circle_weight::overlap:
            return detail::network_of<detail::overlap_weight>(std::move(index), options);
        case circle_weight::count:
            return detail::network_of<detail::count_weight>(std::move(index), options);
        case circle_weight::newman:
            return detail::network_of<detail::newman_weight>(std::move(index), options);
    }
    throw option_error("the weight is none of jaccard, cosine, overlap, count and newman");
}

}  // namespace circlet

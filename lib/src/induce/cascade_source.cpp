// The rows that cascades induce. The adoptions of all cascades lie in one array, in order of time,
// and each knows the run of adoptions round it that it is paired with. A row sums a member's runs
// in order of cascade, so both ends of an edge add the same terms in the same order.

#include <circlet/cascade_network.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include <circlet/cascade_set.hpp>
#include <circlet/error.hpp>

#include "core/accumulator.hpp"
#include "core/checks.hpp"
#include "core/grouping.hpp"
#include "core/random.hpp"
#include "core/row_source.hpp"
#include "core/workers.hpp"

namespace circlet {
namespace detail {
namespace {

/// A range of the array of adoptions.
struct adoption_run {
    index_type begin;
    index_type end;
};

class cascade_source final : public row_source {
public:
    cascade_source(const cascade_set& cascades, const cascade_options& options)
        : options_(options),
          classes_(cascades.member_count()),
          adopters_(cascades.adoption_count()),
          places_(cascades.adoption_count()),
          partners_(cascades.adoption_count()) {
        buffer<index_type> starts{0};
        for (std::size_t cascade = 0; cascade < cascades.cascade_count(); ++cascade) {
            starts.push_back(starts.back() + cascades.times_of(cascade).size());
        }
        workers(options.threads)
            .for_each_range(cascades.cascade_count(), 256,
                            [&](std::size_t begin, std::size_t end, unsigned) {
                                for (std::size_t cascade = begin; cascade < end; ++cascade) {
                                    lay_out(cascades, cascade, starts[cascade]);
                                }
                            });
        adoptions_of_ = grouping(adopters_, cascades.member_count());
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override { return classes_; }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<cascade_reader>(*this);
    }

    [[nodiscard]] std::uint64_t work(index_type member) const noexcept override {
        std::uint64_t pairs = 0;
        for (const index_type own : adoptions_of_[member]) pairs += partner_count(own);
        return pairs;
    }

    /// No partner weighs more than one of the two nearest.
    [[nodiscard]] double volume_bound() const override {
        double bound = 0.0;
        for (index_type own = 0; own < partners_.size(); ++own) {
            const double before = own > partners_[own].begin ? weigh(own, own - 1) : 0.0;
            const double after = own + 1 < partners_[own].end ? weigh(own, own + 1) : 0.0;
            bound += std::max(before, after) * partner_count(own);
        }
        return bound;
    }

private:
    class cascade_reader final : public row_reader {
    public:
        explicit cascade_reader(const cascade_source& source)
            : source_(source),
              sums_(source.classes_.count()),
              targets_(source.classes_.count()),
              weights_(source.classes_.count()) {}

        class_row read(index_type member) override {
            std::size_t size = 0;
            const auto emit = [&](index_type other, double weight) {
                targets_[size] = other;
                weights_[size] = weight;
                size += weight > source_.options_.theta ? 1 : 0;
            };
            const std::span<const index_type> adoptions = source_.adoptions_of_[member];
            if (adoptions.size() == 1) {
                // There is nothing to sum, and each sum would miss the cache.
                source_.for_each_partner(adoptions.front(), emit);
            } else {
                const auto add = [&](index_type other, double weight) { sums_.add(other, weight); };
                for (const index_type own : adoptions) source_.for_each_partner(own, add);
                sums_.drain(emit);
            }
            return {{targets_.data(), size}, weights_.data()};
        }

    private:
        const cascade_source& source_;
        accumulator<double> sums_;
        buffer<index_type> targets_;
        buffer<double> weights_;
    };

    template <class Visit>
    void for_each_partner(index_type own, const Visit& visit) const {
        for (index_type other = partners_[own].begin, end = partners_[own].end; other < end;
             ++other) {
            const double weight = weigh(own, other);
            if (other != own && weight > 0) visit(adopters_[other], weight);
        }
    }

    [[nodiscard]] index_type partner_count(index_type own) const noexcept {
        return partners_[own].end - partners_[own].begin - 1;
    }

    [[nodiscard]] double weigh(index_type own, index_type other) const noexcept {
        const double distance = std::abs(places_[own] - places_[other]);
        return options_.weight == cascade_weight::rank ? 1 / std::max(1.0, distance)
                                                       : std::exp(-distance / options_.tau);
    }

    void lay_out(const cascade_set& cascades, std::size_t cascade, index_type start) {
        const std::span<const double> times = cascades.times_of(cascade);
        const std::span<const index_type> adopters = cascades.adopters_of(cascade);
        std::copy(adopters.begin(), adopters.end(), adopters_.begin() + start);
        const auto end_of_moment = [times](std::size_t first) {
            std::size_t end = first;
            while (end < times.size() && times[end] == times[first]) ++end;
            return end;
        };

        const bool successive = options_.weight == cascade_weight::consecutive;
        const std::size_t window = std::min(options_.window, times.size());
        random_stream random(cascade);
        for (std::size_t previous = 0, first = 0; first < times.size();) {
            const std::size_t end = end_of_moment(first);
            // In order of id, the window would pair the same people in every cascade.
            random.shuffle(std::span(adopters_).subspan(start + first, end - first));
            const std::size_t lowest = successive ? previous : 0;
            const std::size_t highest = successive ? end_of_moment(end) : times.size();
            for (std::size_t nth = first; nth < end; ++nth) {
                places_[start + nth] = options_.weight == cascade_weight::rank
                                           ? static_cast<double>(first)
                                           : times[nth];
                partners_[start + nth] = {
                    static_cast<index_type>(start + std::max(lowest + window, nth) - window),
                    static_cast<index_type>(start + std::min(highest, nth + window + 1))};
            }
            previous = std::exchange(first, end);
        }
    }

    cascade_options options_;
    twin_classes classes_;
    buffer<index_type> adopters_;
    /// Ranks or times, whichever the weight reads.
    buffer<double> places_;
    /// Each run holds the adoption itself too.
    buffer<adoption_run> partners_;
    grouping adoptions_of_;
};

}  // namespace
}  // namespace detail

network induce_network(const cascade_set& cascades, const cascade_options& options) {
    detail::require_non_negative("theta", options.theta);
    detail::require_non_negative("tau", options.tau);
    if (options.window == 0) throw option_error("the window must be at least 1 adopter");
    if (options.weight == cascade_weight::rank && options.tau != 0) {
        throw option_error("tau has no effect on the rank weight; choose decay or consecutive");
    }
    if (cascades.adoption_count() >= no_index) {
        throw limit_error("there are more than 4,294,967,294 adoptions, the most that can be held");
    }
    cascade_options settled = options;
    if (options.weight != cascade_weight::rank && options.tau == 0) {
        settled.tau = default_tau(cascades);
    }
    return network(std::make_shared<detail::cascade_source>(cascades, settled));
}

double default_tau(const cascade_set& cascades) {
    detail::buffer<double> waits;
    for (std::size_t cascade = 0; cascade < cascades.cascade_count(); ++cascade) {
        const std::span<const double> times = cascades.times_of(cascade);
        for (std::size_t nth = 1; nth < times.size(); ++nth) {
            const double gap = times[nth] - times[nth - 1];
            if (gap > 0 && std::isfinite(gap)) waits.push_back(gap);
        }
    }
    if (waits.empty()) return 1.0;
    const auto chosen = waits.begin() + static_cast<std::ptrdiff_t>(waits.size() * 9 / 10);
    std::nth_element(waits.begin(), chosen, waits.end());
    return *chosen;
}

}  // namespace circlet

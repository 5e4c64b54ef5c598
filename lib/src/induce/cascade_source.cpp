// The rows that cascades induce. The adoptions of all cascades lie in one array, in order of time,
// and each knows the run of adoptions round it that it is paired with. A row sums a member's runs
// in order of cascade, so both ends of an edge add the same terms in the same order.

#include <circlet/cascade_network.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <utility>

#include <circlet/cascade_set.hpp>
#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "model/row_source.hpp"
#include "support/checks.hpp"
#include "support/compose.hpp"
#include "support/exponential.hpp"
#include "support/grouping.hpp"
#include "support/random.hpp"
#include "support/row_accumulator.hpp"
#include "support/workers.hpp"

namespace circlet {
namespace detail {
namespace {

/// An adoption, and the run round it that it is paired with, as places in the array of adoptions.
struct pairing {
    index_type begin;
    index_type own;
    index_type end;

    [[nodiscard]] index_type partner_count() const noexcept { return end - begin - 1; }
};

struct by_rank {
    double operator()(double one, double other) const noexcept {
        return 1 / std::max(1.0, std::abs(one - other));
    }
};

struct by_decay {
    double tau;

    double operator()(double one, double other) const noexcept {
        return exp_of_minus(std::abs(one - other) / tau);
    }
};

void check_window_work(double pairs, std::size_t adoptions, const cascade_options& options) {
    const auto by_default = static_cast<double>(2 * cascade_options().window * adoptions);
    const double limit = options.max_pair_work.value_or(std::max(5e9, by_default));
    if (limit == 0 || pairs <= limit) return;
    throw limit_error(
        compose("with a window of {}, each pass over these cascades would weigh {:.3g} pairs, "
                "above the limit of {:.3g}; lower {}, or lift the limit with {}",
                options.window, pairs, limit, setting{"window"}, setting{"max_pair_work", "0"}));
}

template <class Weigh>
class cascade_source final : public row_source {
public:
    cascade_source(const cascade_set& cascades, const cascade_options& options, Weigh weigh)
        : options_(options),
          weigh_(weigh),
          classes_(cascades.member_count()),
          adopters_(cascades.adoption_count()),
          places_(cascades.adoption_count()) {
        buffer<index_type> starts{0};
        for (std::size_t cascade = 0; cascade < cascades.cascade_count(); ++cascade) {
            starts.push_back(starts.back() + cascades.times_of(cascade).size());
        }
        buffer<pairing> pairings(cascades.adoption_count());
        workers(limits_of(options))
            .for_each_range(cascades.cascade_count(), 256,
                            [&](std::size_t begin, std::size_t end, unsigned) {
                                for (std::size_t cascade = begin; cascade < end; ++cascade) {
                                    lay_out(cascades, cascade, starts[cascade], pairings);
                                }
                            });
        std::uint64_t pairs = 0;
        for (pairing& run : pairings) {
            drop_weightless(run);
            volume_bound_ += heaviest_partner(run) * run.partner_count();
            pairs += run.partner_count();
        }
        check_window_work(static_cast<double>(pairs), pairings.size(), options);
        file_by_member(pairings);
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override { return classes_; }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<cascade_reader>(*this);
    }

    [[nodiscard]] std::uint64_t work(index_type member) const noexcept override {
        std::uint64_t pairs = 0;
        for (const pairing& run : pairings_of(member)) pairs += run.partner_count();
        return pairs;
    }

    [[nodiscard]] double volume_bound(const workers& /*pool*/) const override {
        return volume_bound_;
    }

private:
    class cascade_reader final : public row_reader {
    public:
        explicit cascade_reader(const cascade_source& source)
            : source_(source), sums_(source.classes_.count()) {}

        class_row read(index_type member) override {
            const std::size_t longest =
                std::min<std::uint64_t>(source_.work(member), source_.classes_.count());
            room_for(targets_, longest);
            room_for(weights_, longest);
            std::size_t size = 0;
            const auto emit = [&, theta = source_.options_.theta](index_type other, double weight) {
                targets_[size] = other;
                weights_[size] = weight;
                size += weight > theta ? 1 : 0;
            };
            const std::span<const pairing> runs = source_.pairings_of(member);
            if (runs.size() == 1) {
                // There is nothing to sum, and each sum would miss the cache.
                source_.for_each_side(runs[0], [&](std::size_t count, auto partner, auto weight) {
                    for (std::size_t nth = 0; nth < count; ++nth) emit(partner(nth), weight(nth));
                });
            } else {
                for (const pairing& run : runs) {
                    source_.for_each_side(run, [&](std::size_t count, auto partner, auto weight) {
                        sums_.add_each(count, partner, weight);
                    });
                }
                sums_.drain(emit);
            }
            return {{targets_.data(), size}, weights_.data()};
        }

    private:
        const cascade_source& source_;
        row_accumulator<double> sums_;
        buffer<index_type> targets_;
        buffer<double> weights_;
    };

    [[nodiscard]] std::span<const pairing> pairings_of(index_type member) const noexcept {
        return {pairings_.data() + first_pairing_[member],
                pairings_.data() + first_pairing_[member + 1]};
    }

    /// Calls `visit(count, partner, weight)` for the earlier partners and then for the later ones.
    /// The two functions take a number below `count`.
    template <class Visit>
    void for_each_side(const pairing& run, const Visit& visit) const {
        const auto visit_side = [&](index_type begin, index_type end) {
            visit(
                end - begin,
                [first = adopters_.data() + begin](std::size_t nth) { return first[nth]; },
                [first = places_.data() + begin, own = places_[run.own],
                 weigh = weigh_](std::size_t nth) { return weigh(own, first[nth]); });
        };
        visit_side(run.begin, run.own);
        visit_side(run.own + 1, run.end);
    }

    [[nodiscard]] double weight(index_type own, index_type other) const noexcept {
        return weigh_(places_[own], places_[other]);
    }

    /// Leaves out the partners whose weight has underflowed to 0, after a long gap.
    void drop_weightless(pairing& run) const noexcept {
        const auto is_weightless = [&](double place) {
            return weigh_(places_[run.own], place) == 0;
        };
        const double* const first = places_.data();
        if (is_weightless(first[run.begin])) {
            run.begin =
                std::partition_point(first + run.begin, first + run.own, is_weightless) - first;
        }
        if (is_weightless(first[run.end - 1])) {
            run.end =
                std::partition_point(first + run.own, first + run.end, std::not_fn(is_weightless)) -
                first;
        }
    }

    [[nodiscard]] double heaviest_partner(const pairing& run) const noexcept {
        return std::max(run.own > run.begin ? weight(run.own, run.own - 1) : 0.0,
                        run.own + 1 < run.end ? weight(run.own, run.own + 1) : 0.0);
    }

    void file_by_member(std::span<const pairing> pairings) {
        const grouping adoptions_of(adopters_, classes_.count());
        pairings_.reserve(pairings.size());
        for (const index_type own : adoptions_of.indices()) pairings_.push_back(pairings[own]);
        for (std::size_t member = 0; member < adoptions_of.size(); ++member) {
            first_pairing_.push_back(first_pairing_.back() + adoptions_of[member].size());
        }
    }

    void lay_out(const cascade_set& cascades, std::size_t cascade, index_type start,
                 std::span<pairing> pairings) {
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
                pairings[start + nth] = {
                    static_cast<index_type>(start + std::max(lowest + window, nth) - window),
                    static_cast<index_type>(start + nth),
                    static_cast<index_type>(start + std::min(highest, nth + window + 1))};
            }
            previous = std::exchange(first, end);
        }
    }

    cascade_options options_;
    Weigh weigh_;
    twin_classes classes_;
    buffer<index_type> adopters_;
    /// Ranks or times, whichever the weight reads.
    buffer<double> places_;
    /// By member, and then by cascade.
    buffer<pairing> pairings_;
    buffer<index_type> first_pairing_{0};
    double volume_bound_ = 0.0;
};

}  // namespace
}  // namespace detail

network induce_network(const cascade_set& cascades, const cascade_options& options) {
    detail::require_non_negative("theta", options.theta);
    detail::require_non_negative("tau", options.tau);
    detail::require_non_negative("the limit on pair work", options.max_pair_work.value_or(0));
    if (options.window == 0) throw option_error("the window must be at least 1 adopter");
    if (options.weight == cascade_weight::rank && options.tau != 0) {
        throw option_error("tau has no effect on the rank weight; choose decay or consecutive");
    }
    if (cascades.adoption_count() >= no_index) {
        throw limit_error("there are more than 4,294,967,294 adoptions, the most that can be held");
    }
    const memory_limit limit(options.max_memory);
    const auto weighed = [&]<class Weigh>(Weigh weigh) {
        return network(std::make_shared<detail::cascade_source<Weigh>>(cascades, options, weigh));
    };
    if (options.weight == cascade_weight::rank) return weighed(detail::by_rank());
    return weighed(detail::by_decay{options.tau == 0 ? default_tau(cascades) : options.tau});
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

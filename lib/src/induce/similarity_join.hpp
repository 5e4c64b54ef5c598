#pragma once

// Finds the classes whose weight to a given one passes a bar, without reading its whole row: an
// exact similarity join (Bayardo, Ma and Srikant 2007; Xiao, Wang, Lin and Yu 2008).
//
// Every member's circles are taken rarest first. Two members are found in the first circle that
// they share, so all that they share lies in what is left of their two lists: their *remainders*.
//
//     prefix      a circle is passed over if the member's remainder is too little for anyone
//     size        a circle's classes are sorted by total, and only a window of them is read
//     position    a class in the window is passed over if its own remainder is too little
//     signature   or if too few bits of the two members' hashed circles agree
//
// Popular circles come last, where the remainders are small, so they are seldom read.

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include <circlet/detail/buffer.hpp>

#include "induce/circle_graph.hpp"
#include "induce/pair_weigher.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// A member and a weight to them. As a bar, it is passed by a greater weight, and by the same
/// weight to an earlier member.
struct neighbour {
    double weight;
    index_type member;

    [[nodiscard]] bool beats(const neighbour& bar) const noexcept {
        return weight > bar.weight || (weight == bar.weight && member < bar.member);
    }
};

/// The lists that a join reads. `graph` must outlive it, and have no similarity of the caller's.
class join_index {
public:
    using signature = std::bitset<128>;

    struct entry {
        /// The class's total; or the greatest of all, for a measure that does not look at totals.
        double size;
        /// Rounded up.
        float remainder;
        /// The first of the class.
        index_type member;
    };

    /// Leaves out the entries that can give no weight above `theta`.
    join_index(const circle_graph& graph, double theta, const workers& pool);

    [[nodiscard]] const circle_graph& graph() const noexcept { return graph_; }
    /// 0 for the most popular circle.
    [[nodiscard]] index_type rank_of(index_type circle) const noexcept { return ranks_[circle]; }
    /// By size, and then by member.
    [[nodiscard]] std::span<const entry> list_at(index_type rank) const noexcept {
        return {entries_.data() + starts_[rank], entries_.data() + starts_[rank + 1]};
    }
    /// A bit for each circle of a class, given its first member.
    [[nodiscard]] const signature& signature_of(index_type member) const noexcept {
        return signatures_[member];
    }
    [[nodiscard]] static std::size_t bit_of(index_type rank) noexcept {
        return rank % signature().size();
    }

    /// The greatest sum of terms between two remainders. For products of strengths, that is the
    /// inequality of Cauchy and Schwarz.
    [[nodiscard]] double most_shared(double one, double other) const noexcept {
        return multiplies_strengths_ ? std::sqrt(one * other) : std::min(one, other);
    }
    /// The sum of terms that gives `weight` between the totals `a` and `b`, less room for rounding.
    [[nodiscard]] double least_shared(double weight, double a, double b) const noexcept;
    /// The size that a remainder can weigh most to. On either side of it, the bound only falls.
    [[nodiscard]] double best_size(double remainder) const noexcept {
        return multiplies_strengths_ || ignores_totals_ ? greatest_total_ : remainder;
    }

private:
    void list_circle(index_type circle, double theta, std::span<double> remainders);

    const circle_graph& graph_;
    bool multiplies_strengths_;
    bool ignores_totals_;
    double greatest_total_ = 0.0;
    buffer<index_type> ranks_;
    buffer<index_type> starts_{0};
    buffer<entry> entries_;
    buffer<signature> signatures_;
};

/// One thread's means of searching a `join_index`. Its work is in the arcs of a row.
template <class Term>
class join_search {
public:
    explicit join_search(const join_index& index)
        : index_(index), graph_(index.graph()), weigher_(graph_) {}

    /// About what `search` costs with a bar that stays at `theta`. At least the classes that it
    /// finds.
    [[nodiscard]] std::uint64_t work_above(index_type twin_class, double theta) {
        plan(twin_class);
        std::uint64_t work = 0;
        for (const step& each : steps_) {
            work += step_work +
                    entry_work * window_of(index_.list_at(each.rank), each, {theta, 0}).size();
        }
        return work;
    }

    /// Calls `found.offer(class, weight)` once for each other class whose first member passes
    /// `found.bar()`, and for some that do not. The bar may rise. Gives up when its work is above
    /// `budget`, and returns that work.
    template <class Found>
    std::uint64_t search(index_type twin_class, Found& found, std::uint64_t budget) {
        plan(twin_class);
        weigher_.start_from(twin_class);
        is_met_.resize(graph_.classes().count());
        meet(twin_class);
        work_ = step_work * steps_.size();
        for (const step& each : steps_) {
            entries rest = index_.list_at(each.rank);
            while (work_ <= budget && !(rest = window_of(rest, each, found.bar())).empty()) {
                rest = scan(rest, each, found, budget);
            }
        }
        for (const index_type other : met_) is_met_[other] = false;
        met_.clear();
        return work_;
    }

private:
    using entry = join_index::entry;
    using entries = std::span<const entry>;

    static constexpr std::uint64_t step_work = 32;
    static constexpr std::uint64_t entry_work = 2;

    /// One circle of the class whose neighbours are sought.
    struct step {
        index_type rank;
        /// The sum of the class's own terms in this circle and the more popular ones.
        double remainder;
        double greatest_term = 0.0;
        /// Of the more popular circles.
        join_index::signature later{};
        /// The circles in the remainder that have no bit of their own in `later`.
        double unmarked = 1.0;
        /// Whether no sum of terms can be rounded to more than `remainder`.
        bool is_exact = false;
    };

    void plan(index_type twin_class) {
        total_ = graph_.totals()[twin_class];
        steps_.clear();
        graph_.index().for_each_circle_of(twin_class, [&](index_type circle, double strength) {
            const double term = Term::of(graph_.factor_of(circle), strength, strength);
            steps_.push_back({index_.rank_of(circle), term});
        });
        std::ranges::sort(steps_, std::greater(), &step::rank);
        step after{0, 0.0};
        for (std::size_t nth = steps_.size(); nth-- > 0;) {
            const std::size_t bit = join_index::bit_of(steps_[nth].rank);
            after.rank = steps_[nth].rank;
            after.greatest_term = std::max(after.greatest_term, steps_[nth].remainder);
            after.remainder += steps_[nth].remainder;
            after.is_exact = std::is_same_v<Term, unit_term> ||
                             (nth + 1 == steps_.size() && !std::is_same_v<Term, product_term>);
            steps_[nth] = after;
            after.unmarked += after.later[bit] ? 1 : 0;
            after.later.set(bit);
        }
    }

    /// Of the classes of one size that are first met at this step, only those whose first member is
    /// below this can pass. Ties are told apart where they can be, since a large circle has many.
    [[nodiscard]] index_type member_limit(const step& at, double size, neighbour bar) const {
        const double shared = index_.most_shared(at.remainder, size);
        if (!at.is_exact) {
            return shared >= index_.least_shared(bar.weight, total_, size) ? no_index : 0;
        }
        const double weight = graph_.weigh(shared, total_, size);
        if (weight == bar.weight) return bar.member;
        return weight > bar.weight ? no_index : 0;
    }

    [[nodiscard]] entries window_of(entries list, const step& at, neighbour bar) const {
        const double best = index_.best_size(at.remainder);
        const auto can_pass = [&](double size) { return member_limit(at, size, bar) > 0; };
        if (!can_pass(best)) return {};
        const auto begin = std::partition_point(list.begin(), list.end(), [&](const entry& each) {
            return each.size < best && !can_pass(each.size);
        });
        return {begin, std::partition_point(begin, list.end(), [&](const entry& each) {
                    return each.size < best || can_pass(each.size);
                })};
    }

    /// Reads until it comes to a size that cannot pass, and returns the entries of greater sizes.
    template <class Found>
    entries scan(entries window, const step& at, Found& found, std::uint64_t budget) {
        double size = 0.0;
        double needed = 0.0;
        index_type limit = 0;
        for (auto next = window.begin(); next != window.end() && work_ <= budget; ++next) {
            if (next->size != size) {
                size = next->size;
                needed = index_.least_shared(found.bar().weight, total_, size);
                limit = member_limit(at, size, found.bar());
            }
            work_ += entry_work;
            if (next->member >= limit) {
                return {std::ranges::upper_bound(next, window.end(), size, {}, &entry::size),
                        window.end()};
            }
            if (!may_share(at, *next, needed)) continue;
            const index_type other = graph_.classes().class_of(next->member);
            if (!meet(other)) continue;
            work_ += 8 + graph_.index().circles_of(other).size() / 2;
            found.offer(other, weigher_.weight_to(other));
            size = 0.0;  // the bar may have risen
        }
        return {};
    }

    [[nodiscard]] bool may_share(const step& at, const entry& other, double needed) const noexcept {
        if (index_.most_shared(at.remainder, other.remainder) < needed) return false;
        const auto marked =
            static_cast<double>((at.later & index_.signature_of(other.member)).count());
        return index_.most_shared((marked + at.unmarked) * at.greatest_term, other.remainder) >=
               needed;
    }

    /// False if the class was met before.
    bool meet(index_type twin_class) {
        if (is_met_[twin_class]) return false;
        is_met_[twin_class] = true;
        met_.push_back(twin_class);
        return true;
    }

    const join_index& index_;
    const circle_graph& graph_;
    pair_weigher<Term> weigher_;
    std::vector<step> steps_;
    double total_ = 0.0;
    std::vector<bool> is_met_;
    std::vector<index_type> met_;
    std::uint64_t work_ = 0;
};

}  // namespace circlet::detail

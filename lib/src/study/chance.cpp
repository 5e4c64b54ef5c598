// The chance level for circles. A shuffle lets two memberships of one owner swap their members,
// again and again, unless that would put somebody in a circle twice. Swaps reach every arrangement
// with the same sizes and counts (Ryser 1957), and each is as likely as its reverse, so in the
// limit the draw is uniform. Where no swap is refused, it is so after one round.

#include <circlet/chance.hpp>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <circlet/find_communities.hpp>

#include "study/original_graph.hpp"
#include "support/random.hpp"

namespace circlet {
namespace {

/// A round that refuses a share of its swaps leaves about that share of the seats as they were.
/// Rounds follow until so few are left, or until each seat has had some twenty offers.
constexpr double negligible_share = 1.0 / 20'000;
constexpr int most_rounds = 10;

/// Every membership has a seat in its circle's list and an entry in its member's.
class seating {
public:
    explicit seating(const circle_set& circles) : first_entry_(circles.member_count() + 1, 0) {
        for (index_type circle = 0; circle < circles.circle_count(); ++circle) {
            for (const index_type member : circles.members_of(circle)) {
                seated_.push_back(member);
                circle_of_seat_.push_back(circle);
                ++first_entry_[member];
            }
            first_seat_.push_back(seated_.size());
        }
        std::partial_sum(first_entry_.begin(), first_entry_.end(), first_entry_.begin());
        entries_.resize(seated_.size());
        for (std::size_t seat = 0; seat < seated_.size(); ++seat) {
            entry_of_seat_.push_back(--first_entry_[seated_[seat]]);
            entries_[entry_of_seat_.back()] = circle_of_seat_[seat];
        }
    }

    /// Shuffles the circles from `begin` to `end` among themselves.
    void shuffle(std::size_t begin, std::size_t end, detail::random_stream& random) {
        if (end - begin < 2) return;
        const std::size_t first = first_seat_[begin];
        const std::size_t count = first_seat_[end] - first;
        // Only the first round counts refusals, or the stop would favour some arrangements.
        const double refused = static_cast<double>(deal(first, count, random) + 1) / (count + 1.0);
        double unmoved = refused;
        for (int round = 1; round < most_rounds && unmoved > negligible_share; ++round) {
            deal(first, count, random);
            unmoved *= refused;
        }
    }

    /// The members of each circle, one circle after the other.
    [[nodiscard]] std::span<const index_type> members() const noexcept { return seated_; }

private:
    /// Fisher and Yates's shuffle, less the swaps that are refused. Returns how many those are.
    std::size_t deal(std::size_t first, std::size_t count, detail::random_stream& random) {
        std::size_t refused = 0;
        for (std::size_t nth = 1; nth < count; ++nth) {
            const std::size_t other = random.below(nth + 1);
            refused += other == nth || try_swap(first + nth, first + other) ? 0 : 1;
        }
        return refused;
    }

    bool try_swap(std::size_t one, std::size_t other) {
        if (holds(circle_of_seat_[one], seated_[other]) ||
            holds(circle_of_seat_[other], seated_[one])) {
            return false;
        }
        std::swap(seated_[one], seated_[other]);
        std::swap(entries_[entry_of_seat_[one]], entries_[entry_of_seat_[other]]);
        std::swap(entry_of_seat_[one], entry_of_seat_[other]);
        return true;
    }

    /// Searches the shorter list, so that neither a huge circle nor a hub is read at every step.
    [[nodiscard]] bool holds(index_type circle, index_type member) const {
        const std::span members(seated_.data() + first_seat_[circle],
                                seated_.data() + first_seat_[circle + 1]);
        const std::span circles(entries_.data() + first_entry_[member],
                                entries_.data() + first_entry_[member + 1]);
        return members.size() < circles.size()
                   ? std::find(members.begin(), members.end(), member) != members.end()
                   : std::find(circles.begin(), circles.end(), circle) != circles.end();
    }

    std::vector<std::size_t> first_seat_{0};
    std::vector<index_type> seated_;
    std::vector<index_type> circle_of_seat_;
    std::vector<std::size_t> entry_of_seat_;
    std::vector<std::size_t> first_entry_;
    /// The circles of each member.
    std::vector<index_type> entries_;
};

}  // namespace

circle_set shuffle_circles(const circle_set& circles, std::uint64_t seed) {
    seating seats(circles);
    detail::random_stream random(seed);
    std::size_t begin = 0;
    for (std::size_t end = 1; end <= circles.circle_count(); ++end) {
        if (end < circles.circle_count() && circles.owner_of(end) == circles.owner_of(begin)) {
            continue;
        }
        seats.shuffle(begin, end, random);
        begin = end;
    }
    return circles.with_memberships(seats.members());
}

chance_level circles_by_chance(const circle_set& circles, const induce_options& inducing,
                               const cluster_options& options, const network* original) {
    if (original != nullptr) detail::check_original(circles.member_count(), *original);
    const cluster_result found =
        find_communities(induce_network(shuffle_circles(circles, options.seed), inducing), options);
    chance_level chance{.on_induced = found.modularity};
    if (original != nullptr) {
        chance.on_original = detail::modularity_on(*original, found.communities(), options);
    }
    return chance;
}

}  // namespace circlet

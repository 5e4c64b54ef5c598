// The members are shuffled and cut into segments. A member's sample is their edges to the next few
// members of their segment, wrapping round: their window. Each segment gets its own lists of who is
// in which circle, in shuffled order, so a window is one short run of each list, and a drawn edge
// costs no more than an edge of an exact row.
//
// The window is a simple random sample of the other members. Its width is set for each member, so
// that all get about the same number of edges, however popular their circles are.

#include "induce/row_sample.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

#include "induce/circle_graph.hpp"
#include "induce/circle_source.hpp"
#include "induce/pair_weigher.hpp"
#include "support/grouping.hpp"
#include "support/prefetch.hpp"
#include "support/random.hpp"

namespace circlet::detail {
namespace {

/// A row of up to this many times the sample's work is read whole.
constexpr std::uint64_t whole_row_factor = 4;

/// A random part of a stratum: of all the members, or of one community.
struct segment {
    std::span<const index_type> members;
    std::size_t stratum_size;
};

/// The list entries that each member's sample may visit.
std::uint64_t work_per_row(const row_source& rows, sample_size size) {
    const double limit = circles_behind(rows).exact_work_limit();
    const auto members = static_cast<double>(rows.classes().member_count());
    // The least for each member, and the share of the limit for all together.
    const auto work = [&](double least, double share) {
        return static_cast<std::uint64_t>(std::max(least, limit * share / members));
    };
    if (size == sample_size::for_totals) return work(12, 1.0 / 64);
    return size == sample_size::for_communities ? work(48, 1.0 / 32) : work(256, 1.0 / 16);
}

/// Who of a segment is in which circle, by their rank in it.
class segment_index {
public:
    explicit segment_index(const circle_graph& graph)
        : graph_(graph), lists_(graph.index().circle_count(), list{}) {}

    struct entry {
        std::span<const index_type> circles;
        const double* strengths;
        /// The lengths of the member's lists, less the member: in the whole graph, and here.
        std::uint64_t work;
        std::uint64_t local_work;
    };

    void rebuild(std::span<const index_type> members) {
        for (const index_type circle : used_) lists_[circle] = {};
        used_.clear();
        look_up(members);
        count_members();
        index_type end = 0;
        for (const index_type circle : used_) {
            list& each = lists_[circle];
            each.begin = each.next = end;
            end = each.end += end;
        }
        ranks_.resize(end);
        strengths_.resize(graph_.index().has_strengths() ? end : 0);
        fill_lists();
        for (const index_type circle : used_) lists_[circle].next = lists_[circle].begin;
    }

    [[nodiscard]] const entry& operator[](index_type rank) const noexcept { return entries_[rank]; }
    [[nodiscard]] const double* totals() const noexcept { return totals_.data(); }

    /// Adds the terms between the member at `rank` and the next `window` members. It must be called
    /// once for each rank, in ascending order, since it keeps its place in each list.
    template <class Term>
    void add_window(index_type rank, index_type window,
                    accumulator<typename Term::sum_type>& sums) {
        const entry& own = prefetching_entry(rank);
        const std::int64_t last = std::int64_t{rank} + window;
        const std::int64_t last_wrapped = last - static_cast<std::int64_t>(entries_.size());
        for (std::size_t nth = 0; nth < own.circles.size(); ++nth) {
            list& each = lists_[own.circles[nth]];
            const double factor = graph_.factor_of(own.circles[nth]);
            const double strength = strength_at<Term>(own.strengths, nth);
            const auto add_run = [&, end = each.end](index_type at, std::int64_t up_to) {
                for (; at < end && ranks_[at] <= up_to; ++at) {
                    sums.add(ranks_[at],
                             Term::of(factor, strength, strength_at<Term>(strengths_.data(), at)));
                }
            };
            add_run(++each.next, last);
            if (last_wrapped >= 0) add_run(each.begin, last_wrapped);
        }
    }

private:
    struct list {
        index_type begin;
        index_type next;
        index_type end;
        /// In the whole graph. It is copied here to save a cache miss.
        index_type circle_size;
    };

    void look_up(std::span<const index_type> members) {
        entries_.resize(members.size());
        totals_.resize(members.size());
        const circle_index& index = graph_.index();
        for (std::size_t rank = 0; rank < members.size(); ++rank) {
            entries_[rank] = {};
            totals_[rank] = 0.0;
            if (members[rank] >= graph_.classes().member_count()) continue;
            const index_type twin_class = graph_.classes().class_of(members[rank]);
            entries_[rank].circles = index.circles_of(twin_class);
            entries_[rank].strengths = index.strengths_of(twin_class).data();
            totals_[rank] = graph_.totals()[twin_class];
        }
    }

    /// The members of a segment lie anywhere in memory, so this asks for a later one's circles.
    entry& prefetching_entry(index_type rank) noexcept {
        const entry& later = entries_[std::min<std::size_t>(rank + 6, entries_.size() - 1)];
        prefetch(later.circles.data());
        prefetch(later.circles.data() + later.circles.size());
        return entries_[rank];
    }

    /// Leaves each list's length in its `end`.
    void count_members() {
        for (index_type rank = 0; rank < entries_.size(); ++rank) {
            for (const index_type circle : prefetching_entry(rank).circles) {
                if (lists_[circle].end++ > 0) continue;
                lists_[circle].circle_size = graph_.index().size_of(circle);
                used_.push_back(circle);
            }
        }
    }

    void fill_lists() noexcept {
        for (index_type rank = 0; rank < entries_.size(); ++rank) {
            entry& own = prefetching_entry(rank);
            std::uint64_t work = 0;
            std::uint64_t local_work = 0;
            for (std::size_t nth = 0; nth < own.circles.size(); ++nth) {
                list& each = lists_[own.circles[nth]];
                if (own.strengths != nullptr) strengths_[each.next] = own.strengths[nth];
                ranks_[each.next++] = rank;
                work += each.circle_size - 1;
                local_work += each.end - each.begin - 1;
            }
            own.work = work;
            own.local_work = local_work;
        }
    }

    const circle_graph& graph_;
    buffer<list> lists_;
    std::vector<index_type> used_;
    buffer<entry> entries_;
    buffer<double> totals_;
    buffer<index_type> ranks_;
    buffer<double> strengths_;
};

/// Edges, as a row.
struct edge_buffer {
    buffer<index_type> targets;
    buffer<double> weights;

    void clear() noexcept {
        targets.clear();
        weights.clear();
    }
    void add(index_type target, double weight) {
        targets.push_back(target);
        weights.push_back(weight);
    }
    [[nodiscard]] class_row row() const noexcept { return {targets, weights.data()}; }
};

/// One thread's means of sampling the rows of a segment.
template <class Term>
class row_sampler {
public:
    row_sampler(const row_source& rows, std::size_t longest_segment, std::uint64_t work_per_row)
        : rows_(rows),
          layers_(rows.layers()),
          graph_(circles_behind(rows)),
          work_per_row_(work_per_row),
          index_(graph_),
          pairs_(longest_segment),
          drawn_targets_(longest_segment),
          weigher_(graph_),
          ties_(layers_.ties == nullptr ? nullptr : layers_.ties->reader()),
          is_tied_(ties_ ? rows.classes().member_count() : 0, false) {}

    void sample(const segment& from, std::size_t part, row_visitor visit) {
        index_.rebuild(from.members);
        for (index_type rank = 0; rank < from.members.size(); ++rank) {
            const index_type member = from.members[rank];
            const bool whole = index_[rank].work <= whole_row_factor * work_per_row_;
            const index_type window = whole ? 0 : window_of(rank, from);
            index_.add_window<Term>(rank, window, pairs_.sums());

            sampled_row row;
            if (ties_) row.loop = rows_.loop_weight(rows_.classes().class_of(member));
            sure_.clear();
            if (whole) {
                read_whole(member);
            } else {
                if (ties_) read_ties(member);
                row.drawn = weigh_window(rank, from);
                if (window > 0)
                    row.stands_for = static_cast<double>(from.stratum_size - 1) / window;
            }
            row.sure = sure_.row();
            visit(part, member, row);
        }
    }

private:
    /// In a part of a stratum, windows reach at most half way round. Otherwise an edge would often
    /// be drawn from both ends, which would make the variance larger than it is taken to be.
    [[nodiscard]] index_type window_of(index_type rank, const segment& from) const noexcept {
        const std::uint64_t others = from.members.size() - 1;
        const std::uint64_t widest = from.members.size() == from.stratum_size ? others : others / 2;
        const std::uint64_t wanted = others * work_per_row_ / (index_[rank].local_work + 1) + 1;
        return static_cast<index_type>(std::min(wanted, widest));
    }

    void read_whole(index_type member) {
        if (!whole_rows_) whole_rows_ = rows_.reader();
        const twin_classes& classes = rows_.classes();
        const auto add_class = [&](index_type twin_class, double weight) {
            for (index_type nth = 0; nth < classes.size_of(twin_class); ++nth) {
                const index_type other = classes.member_of(twin_class, nth);
                if (other != member) sure_.add(other, weight);
            }
        };
        const index_type own = classes.class_of(member);
        const class_row row = whole_rows_->read(own);
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            add_class(row.targets[arc], row.weight(arc));
        }
        if (const double weight = rows_.weight_within(own); weight > 0) add_class(own, weight);
    }

    /// A tie can far outweigh the other edges, so it is never left to chance.
    void read_ties(index_type member) {
        if (member >= layers_.ties->classes().count()) return;
        const twin_classes& classes = graph_.classes();
        const class_row ties = ties_->read(member);
        weigher_.start_from(classes.class_of(member));
        for (std::size_t arc = 0; arc < ties.size(); ++arc) {
            const index_type other = ties.targets[arc];
            const double by_circles =
                other < classes.member_count() ? weigher_.weight_to(classes.class_of(other)) : 0.0;
            sure_.add(other, layers_.scale * by_circles + layers_.tie_scale * ties.weight(arc));
        }
    }

    /// Leaves out the members whom `sure_` has.
    class_row weigh_window(index_type rank, const segment& from) {
        const std::span<const index_type> ranks = pairs_.sums().keys();
        const std::span<double> weights =
            pairs_.weigh(graph_, index_.totals()[rank], index_.totals());
        for (const index_type other : sure_.targets) is_tied_[other] = true;
        const bool has_ties = !sure_.targets.empty();
        std::size_t size = 0;
        for (std::size_t arc = 0; arc < ranks.size(); ++arc) {
            const index_type other = from.members[ranks[arc]];
            drawn_targets_[size] = other;
            weights[size] = layers_.scale * weights[arc];
            size += has_ties && is_tied_[other] ? 0 : 1;
        }
        for (const index_type other : sure_.targets) is_tied_[other] = false;
        return {{drawn_targets_.data(), size}, weights.data()};
    }

    const row_source& rows_;
    circle_layers layers_;
    const circle_graph& graph_;
    std::uint64_t work_per_row_;
    segment_index index_;
    pair_sums<Term, accumulator<typename Term::sum_type>> pairs_;
    buffer<index_type> drawn_targets_;
    edge_buffer sure_;
    pair_weigher<Term> weigher_;
    std::unique_ptr<row_reader> whole_rows_;
    std::unique_ptr<row_reader> ties_;
    std::vector<bool> is_tied_;
};

/// `order` lists the members of each stratum in turn, and `sizes` says how many each has.
void sample_strata(const row_source& rows, buffer<index_type> order,
                   std::span<const std::size_t> sizes, random_stream random,
                   std::uint64_t work_per_row, const workers& pool, row_visitor visit) {
    const std::size_t longest = std::max<std::size_t>(order.size() / sample_parts + 1, 32);
    std::vector<std::vector<segment>> parts(sample_parts);
    std::size_t start = 0;
    for (const std::size_t size : sizes) {
        random.shuffle(std::span(order).subspan(start, size));
        const std::size_t pieces = (size + longest - 1) / longest;
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            const std::size_t begin = start + size * piece / pieces;
            const std::size_t end = start + size * (piece + 1) / pieces;
            parts[std::midpoint(begin, end) * sample_parts / order.size()].push_back(
                {std::span(order).subspan(begin, end - begin), size});
        }
        start += size;
    }
    circles_behind(rows).with_term([&]<class Term>(Term) {
        per_worker<row_sampler<Term>> samplers(pool);
        pool.for_each(parts.size(), [&](std::size_t part, unsigned worker) {
            row_sampler<Term>& sampler = samplers.get(
                worker, [&] { return row_sampler<Term>(rows, longest, work_per_row); });
            for (const segment& each : parts[part]) sampler.sample(each, part, visit);
        });
    });
}

}  // namespace

bool is_worth_estimating(const row_source& rows, std::uint64_t work) noexcept {
    const circle_layers layers = rows.layers();
    return layers.circles != nullptr && layers.theta == 0 &&
           static_cast<double>(work) > layers.circles->exact_work_limit();
}

void sample_rows(const row_source& rows, sample_size size, const workers& pool, row_visitor visit) {
    const std::size_t member_count = rows.classes().member_count();
    buffer<index_type> everyone(member_count);
    std::iota(everyone.begin(), everyone.end(), 0);
    sample_strata(rows, std::move(everyone), {&member_count, 1}, random_stream(1),
                  work_per_row(rows, size), pool, visit);
}

void sample_inner_rows(const row_source& rows, std::span<const index_type> communities,
                       std::size_t count, sample_size size, const workers& pool,
                       row_visitor visit) {
    const grouping members(communities, count);
    std::vector<std::size_t> sizes(count);
    for (std::size_t nth = 0; nth < count; ++nth) sizes[nth] = members[nth].size();
    // Another seed, so that the two samples are independent.
    sample_strata(rows, {members.indices().begin(), members.indices().end()}, sizes,
                  random_stream(2), work_per_row(rows, size), pool, visit);
}

}  // namespace circlet::detail

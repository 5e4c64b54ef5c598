// Each member's heaviest edges. Twins have the same ones, so each class gets one list, of its own
// members and others. That is one longer than was asked for, since a member leaves themselves out.

#include "induce/similar_members.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>

#include <circlet/edge_stream.hpp>
#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/circle_source.hpp"
#include "model/each_class.hpp"
#include "support/memory.hpp"
#include "support/sampled_sum.hpp"

namespace circlet {
namespace detail {
namespace {

constexpr auto is_nearer = [](const neighbour& one, const neighbour& other) {
    return one.beats(other);
};

}  // namespace

/// The best members that have been offered, in a heap with the worst of them on top.
class best_members {
public:
    best_members(const twin_classes& classes, std::size_t room, double theta)
        : classes_(classes), room_(room), theta_(theta) {}

    void clear() noexcept {
        heap_.clear();
        bar_ = {theta_, 0};
    }
    [[nodiscard]] neighbour bar() const noexcept { return bar_; }

    void offer(index_type twin_class, double weight) {
        for (index_type nth = 0; weight >= bar_.weight && nth < classes_.size_of(twin_class);
             ++nth) {
            const neighbour offered{weight, classes_.member_of(twin_class, nth)};
            if (!offered.beats(bar_)) return;
            if (heap_.size() == room_) {
                std::ranges::pop_heap(heap_, is_nearer);
                heap_.pop_back();
            }
            heap_.push_back(offered);
            std::ranges::push_heap(heap_, is_nearer);
            if (heap_.size() == room_) bar_ = heap_.front();
        }
    }

    /// Best first. Nothing more may be offered before `clear`.
    std::span<const neighbour> sorted() {
        std::ranges::sort(heap_, is_nearer);
        return heap_;
    }

private:
    const twin_classes& classes_;
    std::size_t room_;
    double theta_;
    std::vector<neighbour> heap_;
    neighbour bar_{};
};

/// One thread's means of finding the list of a class.
class similar_members::ranker {
public:
    explicit ranker(const similar_members& task)
        : rows_(task.rows_),
          best_(rows_.classes(), task.count_ + 1, task.index_ ? rows_.layers().theta : 0.0) {
        if (!task.index_) return;
        const join_index& index = *task.index_;
        index.graph().with_term([&]<class Term>(Term) {
            join_ = [join = join_search<Term>(index)](index_type twin_class, best_members& best,
                                                      std::uint64_t budget) mutable {
                return join.search(twin_class, best, budget);
            };
        });
    }

    /// The list lasts until the next call.
    std::span<const neighbour> rank(index_type twin_class) {
        start(twin_class);
        const std::uint64_t whole = rows_.work(twin_class);
        work_ = join_ ? join_(twin_class, best_, whole / 2) : 0;
        if (join_ && work_ <= whole / 2) return best_.sorted();

        work_ += whole;
        if (join_) start(twin_class);
        if (!reader_) reader_ = rows_.reader();
        const class_row row = reader_->read(twin_class);
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            if (row.weight(arc) >= best_.bar().weight)
                best_.offer(row.targets[arc], row.weight(arc));
        }
        return best_.sorted();
    }

    /// Of the last call.
    [[nodiscard]] std::uint64_t work() const noexcept { return work_; }

private:
    void start(index_type twin_class) {
        best_.clear();
        best_.offer(twin_class, rows_.weight_within(twin_class));
    }

    const row_source& rows_;
    best_members best_;
    std::function<std::uint64_t(index_type, best_members&, std::uint64_t)> join_;
    std::unique_ptr<row_reader> reader_;
    std::uint64_t work_ = 0;
};

similar_members::similar_members(const row_source& rows, std::size_t count, const workers& pool,
                                 double least_joined_work)
    : rows_(rows), count_(std::min(count, rows.classes().member_count())), pool_(pool) {
    if (count == 0) throw option_error("the number of most similar members must be at least 1");
    const circle_graph* const circles = joinable_circles(rows);
    if (circles != nullptr && static_cast<double>(row_work(rows)) > least_joined_work) {
        index_.emplace(*circles, rows.layers().theta, pool);
    }
}

double similar_members::work() const {
    if (!index_) return static_cast<double>(row_work(rows_));
    ranker trial(*this);
    return sampled_sum(
        rows_.classes().count(),
        [&](index_type twin_class) { return static_cast<double>(rows_.work(twin_class)); },
        [&](index_type twin_class) {
            trial.rank(twin_class);
            return static_cast<double>(trial.work());
        });
}

std::vector<weighted_edge> similar_members::find(function_ref<void(double)> progress) const {
    const twin_classes& classes = rows_.classes();
    const blocks cuts = class_blocks(rows_);
    std::vector<buffer<neighbour>> by_block(cuts.count());
    std::vector<std::span<const neighbour>> lists(classes.count());
    per_worker<ranker> rankers(pool_);
    std::atomic<std::size_t> blocks_done = 0;
    cuts.for_each(pool_, lone_process(), [&](index_type begin, index_type end, unsigned worker) {
        ranker& own = rankers.get(worker, [&] { return ranker(*this); });
        buffer<neighbour> found;
        std::vector<std::size_t> starts{0};
        for (index_type twin_class = begin; twin_class < end; ++twin_class) {
            pool_.throw_if_cancelled();
            const std::span<const neighbour> list = own.rank(twin_class);
            found.insert(found.end(), list.begin(), list.end());
            starts.push_back(found.size());
        }
        const neighbour* const kept = (by_block[cuts.block_of(begin)] = std::move(found)).data();
        for (index_type nth = 0; nth < end - begin; ++nth) {
            lists[begin + nth] = {kept + starts[nth], kept + starts[nth + 1]};
        }
        const auto done = static_cast<double>(++blocks_done);
        if (worker == 0) progress(done / static_cast<double>(cuts.count()));
    });

    std::size_t room = 0;
    for (index_type twin_class = 0; twin_class < classes.count(); ++twin_class) {
        room += classes.size_of(twin_class) * std::min(count_, lists[twin_class].size());
    }
    require_spare_memory("listing the most similar members", room * sizeof(weighted_edge), 0);
    std::vector<weighted_edge> edges;
    edges.reserve(room);
    for (index_type member = 0; member < classes.member_count(); ++member) {
        const std::size_t end = edges.size() + count_;
        for (const neighbour& other : lists[classes.class_of(member)]) {
            if (other.member == member || edges.size() == end) continue;
            edges.push_back({member, other.member, other.weight});
        }
    }
    return edges;
}

}  // namespace detail

std::vector<weighted_edge> most_similar(const network& graph, std::size_t count,
                                        const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    const detail::workers pool(limits);
    return detail::similar_members(graph.rows(), count, pool).find([](double) {});
}

}  // namespace circlet

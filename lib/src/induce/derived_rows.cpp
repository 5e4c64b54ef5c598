#include "induce/derived_rows.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "induce/circle_graph.hpp"
#include "induce/circle_source.hpp"
#include "induce/derived_source.hpp"
#include "model/each_class.hpp"
#include "model/row_cache.hpp"
#include "support/random.hpp"
#include "support/row_accumulator.hpp"

namespace circlet::detail {
namespace {

/// No row is longer than this.
std::uint64_t longest_row(const row_source& rows, index_type twin_class) noexcept {
    return std::min<std::uint64_t>(rows.work(twin_class), rows.classes().count());
}

class kept_source final : public derived_source {
public:
    kept_source(std::shared_ptr<const row_source> rows, std::uint64_t most_arcs,
                const workers& pool)
        : derived_source(std::move(rows)), cache_(classes().count(), pool) {
        const memory_claim claim(cache_.bytes_for(most_arcs));
        cache_.reserve(claim);
        refill(original(), pool);
    }

    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<kept_reader>(*this);
    }

    /// Keeps what `thinner` has of each row, which it may take from these very rows.
    void refill(const row_source& thinner, const workers& pool) {
        per_worker<std::unique_ptr<row_reader>> readers(pool);
        class_blocks(thinner).for_each_row(
            pool, lone_process(), [&](index_type twin_class, unsigned worker) {
                const class_row row =
                    readers.get(worker, [&] { return thinner.reader(); })->read(twin_class);
                double* const weights = cache_.add(twin_class, row.targets, worker);
                for (std::size_t arc = 0; weights != nullptr && arc < row.size(); ++arc)
                    weights[arc] = row.weight(arc);
            });
    }

private:
    class kept_reader final : public row_reader {
    public:
        explicit kept_reader(const kept_source& source) : source_(source) {}

        class_row read(index_type twin_class) override {
            const row_cache<double>& cache = source_.cache_;
            if (const std::uint64_t begin = cache.begins()[twin_class]; begin != not_stored)
                return {{cache.targets() + begin, cache.targets() + cache.ends()[twin_class]},
                        cache.weights() + begin};
            if (!original_) original_ = source_.original().reader();
            return original_->read(twin_class);
        }

    private:
        const kept_source& source_;
        std::unique_ptr<row_reader> original_;
    };

    row_cache<double> cache_;
};

/// The edges for which `keep(class, class, weight)` holds; it must not mind the order of the two.
template <class Keep>
class filtered_source final : public derived_source {
public:
    filtered_source(std::shared_ptr<const row_source> rows, Keep keep)
        : derived_source(std::move(rows)), keep_(keep) {}

    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<filtering_reader>(original(), keep_);
    }
    [[nodiscard]] double twin_weight(index_type twin_class) const override {
        return filter(twin_class, original().twin_weight(twin_class));
    }
    [[nodiscard]] double loop_weight(index_type twin_class) const override {
        return filter(twin_class, original().loop_weight(twin_class));
    }
    [[nodiscard]] circle_layers layers() const noexcept override { return {}; }

private:
    class filtering_reader final : public row_reader {
    public:
        filtering_reader(const row_source& rows, Keep keep) : from_(rows.reader()), keep_(keep) {}

        class_row read(index_type twin_class) override {
            const class_row row = from_->read(twin_class);
            room_for(targets_, row.size());
            room_for(weights_, row.size());
            const Keep keep = keep_;
            std::size_t size = 0;
            for (std::size_t arc = 0; arc < row.size(); ++arc) {
                targets_[size] = row.targets[arc];
                weights_[size] = row.weight(arc);
                size += keep(twin_class, row.targets[arc], row.weight(arc)) ? 1 : 0;
            }
            return {{targets_.data(), size}, weights_.data()};
        }

    private:
        std::unique_ptr<row_reader> from_;
        Keep keep_;
        buffer<index_type> targets_;
        buffer<double> weights_;
    };

    [[nodiscard]] double filter(index_type twin_class, double weight) const noexcept {
        return keep_(twin_class, twin_class, weight) ? weight : 0.0;
    }

    Keep keep_;
};

/// Null if the rows might need more than `bytes`, or are stored already.
std::shared_ptr<kept_source> try_to_keep(std::shared_ptr<const row_source> rows, std::size_t bytes,
                                         const workers& pool) {
    if (rows->stored() != nullptr) return nullptr;
    const std::size_t count = rows->classes().count();
    std::uint64_t arcs = 0;
    for (index_type twin_class = 0; twin_class < count; ++twin_class)
        arcs += longest_row(*rows, twin_class);
    // A row's bounds take about as much as one arc.
    if (arcs + count > bytes / (sizeof(index_type) + sizeof(double))) return nullptr;
    return std::make_shared<kept_source>(std::move(rows), arcs, pool);
}

std::shared_ptr<const row_source> rows_above(std::shared_ptr<const row_source> rows, double theta) {
    if (theta == 0) return rows;
    const auto keep = [theta](index_type, index_type, double weight) { return weight > theta; };
    return std::make_shared<filtered_source<decltype(keep)>>(std::move(rows), keep);
}

}  // namespace

std::shared_ptr<const row_source> keep_rows(std::shared_ptr<const row_source> rows,
                                            std::size_t bytes, const workers& pool) {
    std::shared_ptr<const row_source> kept = try_to_keep(rows, bytes, pool);
    return kept ? std::move(kept) : std::move(rows);
}

void for_each_theta(const std::shared_ptr<const row_source>& rows, std::span<const double> thetas,
                    std::size_t bytes, const workers& pool,
                    function_ref<void(std::size_t, const network&)> visit) {
    if (const circle_graph* const circles = joinable_circles(*rows);
        circles != nullptr && circles->index().pair_work() > quick_work) {
        // Tallies and joins need no whole rows, so there is nothing worth keeping.
        const std::shared_ptr<const circle_graph> shared(rows, circles);
        for (std::size_t nth = 0; nth < thetas.size(); ++nth) {
            const bool is_higher = thetas[nth] > rows->layers().theta;
            const auto above = is_higher ? circle_rows(shared, thetas[nth], pool) : rows;
            visit(nth, network(circles->twins_are_closest() ? above : part_unlinked_twins(above)));
        }
        return;
    }
    std::vector<std::size_t> rising(thetas.size());
    std::iota(rising.begin(), rising.end(), 0);
    std::ranges::sort(rising, {}, [&](std::size_t nth) { return thetas[nth]; });
    const std::shared_ptr<kept_source> kept = try_to_keep(rows, bytes, pool);
    for (const std::size_t nth : rising) {
        const auto above = rows_above(kept ? kept : rows, thetas[nth]);
        if (kept && thetas[nth] > 0) kept->refill(*above, pool);
        visit(nth, network(above));
    }
}

std::shared_ptr<const row_source> rows_of_fold(std::shared_ptr<const row_source> rows,
                                               const edge_fold& fold) {
    const auto keep = [fold, salt = scramble(fold.seed)](index_type one, index_type other, double) {
        const std::uint64_t pair =
            std::uint64_t{std::min(one, other)} << 32U | std::max(one, other);
        const bool in_fold = random_stream(pair + salt).below(fold.count) == fold.index;
        return (in_fold && one != other) == fold.held_out;
    };
    return std::make_shared<filtered_source<decltype(keep)>>(std::move(rows), keep);
}

}  // namespace circlet::detail

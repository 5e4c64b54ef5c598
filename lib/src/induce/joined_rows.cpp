#include "induce/joined_rows.hpp"

#include <algorithm>
#include <utility>

#include "induce/circle_source.hpp"
#include "induce/derived_source.hpp"
#include "induce/similarity_join.hpp"
#include "model/each_class.hpp"

namespace circlet::detail {
namespace {

/// Collects the classes that weigh more than theta.
struct joined_row {
    double theta;
    buffer<index_type> targets{};
    buffer<double> weights{};

    [[nodiscard]] neighbour bar() const noexcept { return {theta, 0}; }
    void offer(index_type twin_class, double weight) {
        if (weight <= theta) return;
        targets.push_back(twin_class);
        weights.push_back(weight);
    }
};

template <class Term>
class joined_source final : public derived_source {
public:
    joined_source(std::shared_ptr<const row_source> rows, const workers& pool)
        : derived_source(std::move(rows)),
          index_(circles_behind(original()), original().layers().theta, pool),
          work_(classes().count()) {
        const double theta = original().layers().theta;
        for_each_class(
            original(), pool, [&] { return join_search<Term>(index_); },
            [&](index_type twin_class, join_search<Term>& join) {
                // Twice, to allow for weighing the classes that pass the filters.
                work_[twin_class] = static_cast<index_type>(
                    std::min(2 * join.work_above(twin_class, theta), original().work(twin_class)));
            });
    }

    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<joining_reader>(*this);
    }
    [[nodiscard]] std::uint64_t work(index_type twin_class) const noexcept override {
        return work_[twin_class];
    }

private:
    class joining_reader final : public row_reader {
    public:
        explicit joining_reader(const joined_source& source)
            : source_(source), join_(source.index_), row_{source.layers().theta} {}

        class_row read(index_type twin_class) override {
            const std::uint64_t whole = source_.original().work(twin_class);
            row_.targets.clear();
            row_.weights.clear();
            if (source_.work(twin_class) < whole &&
                join_.search(twin_class, row_, whole) <= whole) {
                return {row_.targets, row_.weights.data()};
            }
            if (!whole_rows_) whole_rows_ = source_.original().reader();
            return whole_rows_->read(twin_class);
        }

    private:
        const joined_source& source_;
        join_search<Term> join_;
        joined_row row_;
        std::unique_ptr<row_reader> whole_rows_;
    };

    join_index index_;
    buffer<index_type> work_;
};

}  // namespace

std::shared_ptr<const row_source> join_rows(std::shared_ptr<const row_source> rows,
                                            const workers& pool) {
    return circles_behind(*rows).with_term(
        [&]<class Term>(Term) -> std::shared_ptr<const row_source> {
            return std::make_shared<joined_source<Term>>(std::move(rows), pool);
        });
}

}  // namespace circlet::detail

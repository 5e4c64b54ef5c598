// The rows of circles and ties together. A member with a tie is a class of their own; the others
// keep their twins.

#include "induce/mixed_source.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "support/row_accumulator.hpp"

namespace circlet::detail {
namespace {

twin_classes part_tied_members(const twin_classes& twins, const layer& ties) {
    buffer<index_type> labels(twins.member_count(), 0);
    for (index_type member = 0; member < labels.size(); ++member) {
        if (!ties.has(member)) continue;
        if (ties.rows->work(member) > 0 || ties.rows->loop_weight(member) > 0) {
            labels[member] = no_index;
        }
    }
    return twins.split(labels);
}

/// The classes of `twins` keep their numbers.
twin_classes with_newcomers(const twin_classes& twins, std::size_t member_count) {
    buffer<index_type> numbers(std::max(member_count, twins.member_count()));
    auto count = static_cast<index_type>(twins.count());
    for (index_type member = 0; member < numbers.size(); ++member) {
        numbers[member] = member < twins.member_count() ? twins.class_of(member) : count++;
    }
    return {std::move(numbers), count};
}

class mixed_source final : public row_source {
public:
    mixed_source(layer circles, layer ties) : circles_(std::move(circles)), ties_(std::move(ties)) {
        ties_.rows = split_rows(ties_.rows, twin_classes(ties_.rows->classes().member_count()));
        circles_.rows =
            split_rows(circles_.rows, part_tied_members(circles_.rows->classes(), ties_));
        classes_ = with_newcomers(circles_.rows->classes(), ties_.rows->classes().member_count());
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override { return classes_; }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<mixed_reader>(*this);
    }
    [[nodiscard]] std::uint64_t work(index_type twin_class) const noexcept override {
        const index_type member = classes_.member_of(twin_class);
        return (circles_.has(twin_class) ? circles_.rows->work(twin_class) : 0) +
               (ties_.has(member) ? ties_.rows->work(member) : 0);
    }
    [[nodiscard]] double volume_bound(const workers& pool) const override {
        return circles_.scale * circles_.rows->volume_bound(pool) +
               ties_.scale * ties_.rows->volume_bound(pool);
    }
    [[nodiscard]] double twin_weight(index_type twin_class) const override {
        return circles_.has(twin_class) ? circles_.scale * circles_.rows->twin_weight(twin_class)
                                        : 0.0;
    }
    [[nodiscard]] double loop_weight(index_type twin_class) const override {
        const auto loop = [](const layer& each, index_type row) {
            return each.has(row) ? each.scale * each.rows->loop_weight(row) : 0.0;
        };
        return loop(circles_, twin_class) + loop(ties_, classes_.member_of(twin_class));
    }
    [[nodiscard]] circle_layers layers() const noexcept override {
        circle_layers both = circles_.rows->layers();
        if (circles_.scale == 0 || both.ties != nullptr) return {};
        both.scale *= circles_.scale;
        both.ties = ties_.scale > 0 ? ties_.rows.get() : nullptr;
        both.tie_scale = ties_.scale;
        return both;
    }
    /// Ties add nothing, since they join only classes of one.
    bool bound_row_sums(std::span<const index_type> amounts,
                        std::span<std::uint64_t> bounds) const override {
        const std::size_t count = circles_.rows->classes().count();
        return circles_.rows->bound_row_sums(amounts.first(count), bounds.first(count));
    }

private:
    class mixed_reader final : public row_reader {
    public:
        explicit mixed_reader(const mixed_source& source)
            : source_(source),
              circles_(source.circles_.rows->reader()),
              ties_(source.ties_.rows->reader()),
              sums_(source.classes_.count()) {}

        class_row read(index_type twin_class) override {
            const twin_classes& classes = source_.classes_;
            if (source_.circles_.has(twin_class)) {
                add(circles_->read(twin_class), source_.circles_.scale,
                    [](index_type target) { return target; });
            }
            if (const index_type member = classes.member_of(twin_class);
                source_.ties_.has(member)) {
                add(ties_->read(member), source_.ties_.scale,
                    [&](index_type target) { return classes.class_of(target); });
            }
            const std::span<const index_type> targets = sums_.keys();
            double* next = room_for(weights_, targets.size());
            sums_.drain([&](index_type, double weight) { *next++ = weight; });
            return {targets, weights_.data()};
        }

    private:
        template <class ClassOf>
        void add(const class_row& row, double scale, const ClassOf& class_of) {
            sums_.add_each(
                row.size(), [&](std::size_t arc) { return class_of(row.targets[arc]); },
                [&](std::size_t arc) {
                    return std::max(scale * row.weight(arc), std::numeric_limits<double>::min());
                });
        }

        const mixed_source& source_;
        std::unique_ptr<row_reader> circles_;
        std::unique_ptr<row_reader> ties_;
        row_accumulator<double> sums_;
        buffer<double> weights_;
    };

    layer circles_;
    layer ties_;
    twin_classes classes_;
};

}  // namespace

std::shared_ptr<const row_source> mix_rows(layer circles, layer ties) {
    return std::make_shared<mixed_source>(std::move(circles), std::move(ties));
}

}  // namespace circlet::detail

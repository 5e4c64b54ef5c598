#include <algorithm>
#include <utility>
#include <vector>

#include <circlet/error.hpp>

#include "model/row_source.hpp"
#include "support/grouping.hpp"
#include "support/row_accumulator.hpp"

namespace circlet::detail {
namespace {

class split_source final : public row_source {
public:
    split_source(std::shared_ptr<const row_source> whole, twin_classes parts,
                 const std::stop_token& stop)
        : whole_(std::move(whole)), parts_(std::move(parts)), class_of_part_(parts_.count()) {
        for (index_type part = 0; part < parts_.count(); ++part) {
            class_of_part_[part] = whole_->classes().class_of(parts_.member_of(part));
        }
        parts_of_class_ = grouping(class_of_part_, whole_->classes().count());
        measure_rows(stop);
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override { return parts_; }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<part_reader>(*this);
    }
    [[nodiscard]] std::uint64_t work(index_type part) const noexcept override {
        return work_[class_of_part_[part]];
    }
    [[nodiscard]] double volume_bound(const workers& pool) const override {
        return whole_->volume_bound(pool);
    }
    [[nodiscard]] double twin_weight(index_type part) const override {
        return whole_->twin_weight(class_of_part_[part]);
    }
    [[nodiscard]] double loop_weight(index_type part) const override {
        return whole_->loop_weight(class_of_part_[part]);
    }
    [[nodiscard]] circle_layers layers() const noexcept override { return whole_->layers(); }
    bool bound_row_sums(std::span<const index_type> amounts,
                        std::span<std::uint64_t> bounds) const override {
        buffer<index_type> of_classes(parts_of_class_.size(), 0);
        for (std::size_t part = 0; part < amounts.size(); ++part) {
            of_classes[class_of_part_[part]] += amounts[part];
        }
        std::vector<std::uint64_t> by_class(of_classes.begin(), of_classes.end());
        if (!whole_->bound_row_sums(of_classes, by_class)) return false;
        for (std::size_t part = 0; part < amounts.size(); ++part) {
            bounds[part] += by_class[class_of_part_[part]];
        }
        return true;
    }

private:
    class part_reader final : public row_reader {
    public:
        explicit part_reader(const split_source& source)
            : source_(source), whole_(source.whole_->reader()) {}

        class_row read(index_type part) override {
            const index_type twin_class = source_.class_of_part_[part];
            if (twin_class != expanded_) expand(twin_class);
            std::size_t size = outer_size_;
            if (const double weight = source_.twin_weight(part); weight > 0) {
                for (const index_type sibling : source_.parts_of_class_[twin_class]) {
                    targets_[size] = sibling;
                    weights_[size] = weight;
                    size += sibling != part ? 1 : 0;
                }
            }
            return {{targets_.data(), size}, weights_.data()};
        }

    private:
        void expand(index_type twin_class) {
            const class_row row = whole_->read(twin_class);
            // One more, since a part is written among its siblings before it is left out.
            const std::size_t longest =
                std::min<std::uint64_t>(source_.work_[twin_class] + 1, source_.parts_.count());
            room_for(targets_, longest);
            room_for(weights_, longest);
            std::size_t size = 0;
            for (std::size_t arc = 0; arc < row.size(); ++arc) {
                for (const index_type target : source_.parts_of_class_[row.targets[arc]]) {
                    targets_[size] = target;
                    weights_[size++] = row.weight(arc);
                }
            }
            outer_size_ = size;
            expanded_ = twin_class;
        }

        const split_source& source_;
        std::unique_ptr<row_reader> whole_;
        buffer<index_type> targets_;
        buffer<double> weights_;
        index_type expanded_ = no_index;
        std::size_t outer_size_ = 0;
    };

    /// A row grows by the extra parts of each class in it. Rows are symmetric, so reading those of
    /// the split classes finds them all.
    void measure_rows(const std::stop_token& stop) {
        work_.resize(parts_of_class_.size());
        buffer<index_type> extras(work_.size());
        std::uint64_t reading = 0;
        for (index_type twin_class = 0; twin_class < work_.size(); ++twin_class) {
            extras[twin_class] = static_cast<index_type>(parts_of_class_[twin_class].size() - 1);
            work_[twin_class] = whole_->work(twin_class) + extras[twin_class];
            if (extras[twin_class] > 0) reading += whole_->work(twin_class);
        }
        if (reading > quick_work && whole_->bound_row_sums(extras, work_)) return;

        const std::unique_ptr<row_reader> rows = whole_->reader();
        for (index_type twin_class = 0; twin_class < work_.size(); ++twin_class) {
            const index_type extra = extras[twin_class];
            if (extra == 0) continue;
            if (stop.stop_requested()) throw cancelled();
            for (const index_type target : rows->read(twin_class).targets) work_[target] += extra;
        }
    }

    std::shared_ptr<const row_source> whole_;
    twin_classes parts_;
    buffer<index_type> class_of_part_;
    grouping parts_of_class_;
    std::vector<std::uint64_t> work_;
};

}  // namespace

std::shared_ptr<const row_source> split_rows(std::shared_ptr<const row_source> rows,
                                             twin_classes parts, const std::stop_token& stop) {
    if (parts.count() == rows->classes().count()) return rows;
    return std::make_shared<split_source>(std::move(rows), std::move(parts), stop);
}

std::shared_ptr<const row_source> part_unlinked_twins(const std::shared_ptr<const row_source>& rows,
                                                      const std::stop_token& stop) {
    const twin_classes& classes = rows->classes();
    buffer<index_type> labels(classes.member_count(), 0);
    const std::unique_ptr<row_reader> reader = rows->reader();
    for (index_type twin_class = 0; twin_class < classes.count(); ++twin_class) {
        if (classes.size_of(twin_class) == 1 || rows->twin_weight(twin_class) > 0) continue;
        if (stop.stop_requested()) throw cancelled();
        if (reader->read(twin_class).size() == 0) continue;
        for (index_type nth = 0; nth < classes.size_of(twin_class); ++nth) {
            labels[classes.member_of(twin_class, nth)] = no_index;
        }
    }
    return split_rows(rows, classes.split(labels), stop);
}

}  // namespace circlet::detail

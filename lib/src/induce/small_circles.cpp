#include "induce/small_circles.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "support/grouping.hpp"
#include "support/row_accumulator.hpp"

namespace circlet::detail {
namespace {

class small_circle_source final : public row_source {
public:
    small_circle_source(const circle_nodes& nodes, std::span<const std::uint8_t> is_large,
                        const circle_lists& large, const circle_layers& layers)
        : nodes_(nodes.nodes()), layers_(layers), totals_(nodes.count()), work_(nodes.count()) {
        buffer<index_type> entry_nodes;
        for (index_type node = 0; node < nodes.count(); ++node) {
            totals_[node] = nodes.total(node);
            const std::span<const index_type> circles = nodes.circles_of(node);
            for (std::size_t nth = 0; nth < circles.size(); ++nth) {
                if (is_large[circles[nth]] != 0) continue;
                entry_nodes.push_back(node);
                circles_.push_back(circles[nth]);
                strengths_.push_back(nodes.strength(node, nth));
            }
            starts_.push_back(static_cast<index_type>(circles_.size()));
        }
        entries_in_ = grouping(circles_, is_large.size());
        for (const index_type entry : entries_in_.indices()) {
            nodes_by_circle_.push_back(entry_nodes[entry]);
            strengths_by_circle_.push_back(strengths_[entry]);
        }
        for (index_type node = 0; node < work_.size(); ++node) {
            work_[node] = large.length(node) +
                          (has_ties(node) ? layers_.ties->work(nodes_.member_of(node)) : 0);
            for (index_type entry = starts_[node]; entry < starts_[node + 1]; ++entry)
                work_[node] += entries_in_[circles_[entry]].size();
        }
    }

    [[nodiscard]] const twin_classes& classes() const noexcept override { return nodes_; }
    [[nodiscard]] std::unique_ptr<row_reader> reader() const override;
    [[nodiscard]] std::uint64_t work(index_type node) const noexcept override {
        return work_[node];
    }
    /// That of the whole graph is used instead.
    [[nodiscard]] double volume_bound(const workers& /*pool*/) const override {
        return std::numeric_limits<double>::infinity();
    }

private:
    [[nodiscard]] bool has_ties(index_type node) const noexcept {
        return layers_.ties != nullptr && layers_.tie_scale > 0 &&
               nodes_.member_of(node) < layers_.ties->classes().count();
    }

    template <class Term>
    class small_circle_reader final : public row_reader {
    public:
        explicit small_circle_reader(const small_circle_source& source)
            : source_(source),
              ties_(source.layers_.ties ? source.layers_.ties->reader() : nullptr),
              pairs_(source.nodes_.count()),
              mixed_(ties_ ? source.nodes_.count() : 0) {}

        class_row read(index_type node) override {
            const class_row row = circle_row(node);
            if (!ties_) return row;
            add(row, source_.layers_.scale, [](index_type target) { return target; });
            if (source_.has_ties(node)) {
                add(ties_->read(source_.nodes_.member_of(node)), source_.layers_.tie_scale,
                    [&](index_type member) { return source_.nodes_.class_of(member); });
            }
            const std::span<const index_type> targets = mixed_.keys();
            weights_.clear();
            mixed_.drain([&](index_type, double weight) { weights_.push_back(weight); });
            return {targets, weights_.data()};
        }

    private:
        class_row circle_row(index_type node) {
            const circle_graph& graph = *source_.layers_.circles;
            // The node itself goes first, so that it is easy to leave out.
            pairs_.sums().add(node, 1);
            for (index_type entry = source_.starts_[node]; entry < source_.starts_[node + 1];
                 ++entry) {
                const index_type circle = source_.circles_[entry];
                const std::span<const index_type> entries = source_.entries_in_[circle];
                const std::size_t first = entries.data() - source_.entries_in_.indices().data();
                pairs_.add({&source_.nodes_by_circle_[first], entries.size()},
                           &source_.strengths_by_circle_[first], graph.factor_of(circle),
                           source_.strengths_[entry]);
            }
            const std::span<const index_type> met = pairs_.sums().keys();
            const double* const totals = source_.totals_.data();
            return {met.subspan(1), pairs_.weigh(graph, totals[node], totals, 1).data()};
        }

        template <class NodeOf>
        void add(const class_row& row, double scale, const NodeOf& node_of) {
            mixed_.add_each(
                row.size(), [&](std::size_t arc) { return node_of(row.targets[arc]); },
                [&](std::size_t arc) {
                    return std::max(scale * row.weight(arc), std::numeric_limits<double>::min());
                });
        }

        const small_circle_source& source_;
        std::unique_ptr<row_reader> ties_;
        pair_sums<Term> pairs_;
        row_accumulator<double> mixed_;
        buffer<double> weights_;
    };

    const twin_classes& nodes_;
    circle_layers layers_;
    buffer<double> totals_;
    buffer<std::uint64_t> work_;
    /// The small circles of each node, as entries in order of node.
    buffer<index_type> starts_{0};
    buffer<index_type> circles_;
    buffer<double> strengths_;
    /// The same entries in order of circle.
    grouping entries_in_;
    buffer<index_type> nodes_by_circle_;
    buffer<double> strengths_by_circle_;
};

// After the class, or clang 14 never instantiates the reader.
std::unique_ptr<row_reader> small_circle_source::reader() const {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the pointer is returned
    return layers_.circles->with_term([&]<class Term>(Term) -> std::unique_ptr<row_reader> {
        return std::make_unique<small_circle_reader<Term>>(*this);
    });
}

}  // namespace

std::shared_ptr<const row_source> small_circle_rows(const circle_nodes& nodes,
                                                    std::span<const std::uint8_t> is_large,
                                                    const circle_lists& large,
                                                    const circle_layers& layers) {
    return std::make_shared<small_circle_source>(nodes, is_large, large, layers);
}

}  // namespace circlet::detail

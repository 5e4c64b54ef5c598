#pragma once

#include <cstddef>
#include <memory>

#include <circlet/cluster_options.hpp>

#include "cluster/level_graph.hpp"
#include "model/row_source.hpp"

namespace circlet::detail {

/// The level that a search starts on: a node for each twin class, with the exact weights scaled by
/// a power of two and rounded, here and nowhere else.
class base_level {
public:
    base_level(std::shared_ptr<const row_source> source, std::size_t max_bytes, const workers& pool,
               communicator& ranks);

    [[nodiscard]] const twin_classes& classes() const noexcept { return source_->classes(); }
    [[nodiscard]] const level_rows& rows() const noexcept { return *rows_; }

    /// The scaled weight between two members of a node; 0 for a node of one.
    [[nodiscard]] double twin_weight(index_type node) const {
        return source_->weight_within(node) * scale_;
    }

    /// Members of one class must not differ in `options`.
    [[nodiscard]] problem problem_for(const cluster_options& options, const workers& pool) const;

private:
    void adopt(const compact_graph& graph, const workers& pool, communicator& ranks);
    void compute(std::size_t max_bytes, const workers& pool, communicator& ranks);
    [[nodiscard]] buffer<double> vertex_weights(const cluster_options& options) const;
    void add_imbalances(level_graph& graph, double volume_scale) const;

    std::shared_ptr<const row_source> source_;
    double scale_ = 1.0;
    /// Of each node, scaled.
    buffer<double> volumes_;
    std::shared_ptr<const level_rows> rows_;
    std::shared_ptr<const circle_lists> circles_;
};

}  // namespace circlet::detail

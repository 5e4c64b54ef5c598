#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <circlet/detail/function_ref.hpp>
#include <circlet/weighted_edge.hpp>

#include "induce/similarity_join.hpp"
#include "model/row_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The search behind `most_similar`, in two steps, so that a job can foretell its time.
class similar_members {
public:
    /// Circles are joined if their rows are more work than `least_joined_work`. `rows` and `pool`
    /// must outlive this.
    similar_members(const row_source& rows, std::size_t count, const workers& pool,
                    double least_joined_work = quick_work);

    /// About what `find` costs, in arcs.
    [[nodiscard]] double work() const;
    /// `progress` is told the share of the work that is done, on the calling thread.
    [[nodiscard]] std::vector<weighted_edge> find(function_ref<void(double)> progress) const;

private:
    class ranker;

    const row_source& rows_;
    std::size_t count_;
    const workers& pool_;
    std::optional<join_index> index_;
};

}  // namespace circlet::detail

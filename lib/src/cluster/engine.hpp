#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/events.hpp>
#include <circlet/network.hpp>

#include "cluster/base_level.hpp"
#include "cluster/budget.hpp"

namespace circlet::detail {

struct clustering {
    /// Nested, finest first; the last is the final partition.
    std::vector<partition> levels;
    bool stopped = false;
    /// The time spent working out the base level's rows, where the graph did not hold them.
    double induce_seconds = 0.0;
};

/// Clusters one network, as often as is wanted: the base level's rows are kept between runs.
class engine {
public:
    /// Stored rows take no more than `max_row_bytes`, whatever memory a run is allowed.
    explicit engine(network graph, std::size_t max_row_bytes = SIZE_MAX)
        : graph_(std::move(graph)), max_row_bytes_(max_row_bytes) {}

    [[nodiscard]] clustering run(const cluster_options& options,
                                 const event_handlers& handlers = {});

private:
    /// Builds `base_level_` with `classes` as its nodes, unless it has them already, and adds the
    /// time taken to `found`.
    budget build_base_level(twin_classes classes, const cluster_options& options,
                            clustering& found);

    network graph_;
    std::size_t max_row_bytes_;
    std::optional<base_level> base_level_;
};

}  // namespace circlet::detail

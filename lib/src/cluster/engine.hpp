#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/events.hpp>
#include <circlet/network.hpp>

#include "cluster/budget.hpp"
#include "cluster/ground.hpp"

namespace circlet::detail {

struct clustering {
    /// Nested, finest first; the last is the final partition.
    std::vector<partition> levels;
    bool stopped = false;
    /// The time spent working out the first level's rows, where the graph did not hold them.
    double induce_seconds = 0.0;
};

/// Clusters one network, as often as is wanted: the first level's rows are kept between runs.
class engine {
public:
    /// Stored rows take no more than `max_row_bytes`, whatever memory a run is allowed.
    explicit engine(network graph, std::size_t max_row_bytes = SIZE_MAX)
        : graph_(std::move(graph)), max_row_bytes_(max_row_bytes) {}

    [[nodiscard]] clustering run(const cluster_options& options,
                                 const event_handlers& handlers = {});

private:
    /// Makes `first_` the level whose nodes are `classes`, and adds the time taken to `found`.
    budget stand_on(twin_classes classes, const cluster_options& options, clustering& found);

    network graph_;
    std::size_t max_row_bytes_;
    std::optional<ground> first_;
};

}  // namespace circlet::detail

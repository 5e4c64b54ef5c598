#include "cluster/level_rows.hpp"

#include <algorithm>
#include <utility>

#include "support/memory.hpp"

namespace circlet::detail {

level_rows::level_rows(const compact_graph& graph, const workers& pool, communicator& ranks)
    : ranks_(ranks),
      store_{.begins = graph.offsets().data(),
             .ends = graph.offsets().data() + 1,
             .targets = graph.targets().data(),
             .gapless = graph.targets().size()} {
    cut_by_length(graph.vertex_count(), pool);
}

level_rows::level_rows(row_recipe recipe, std::size_t max_bytes, const workers& pool,
                       communicator& ranks, function_ref<void(index_type, weight_sum)> inspect)
    : ranks_(ranks),
      cuts_(std::move(recipe.cuts)),
      maker_(std::move(recipe.maker)),
      shifts_(cuts_.row_count()) {
    const compact_graph* const graph = recipe.same_targets;
    row_cache<row_weight>& cache = cache_.emplace(shifts_.size(), pool, graph);
    const std::uint64_t most_arcs = std::min(cuts_.total_work(), shifts_.size() * shifts_.size());
    const memory_claim claim(std::min(cache.bytes_for(most_arcs), max_bytes));
    cache.reserve(claim);
    store_ = {cache.begins(),  cache.ends(),   cache.targets(),
              cache.weights(), shifts_.data(), graph ? graph->targets().size() : 0};

    per_worker<std::unique_ptr<row_maker>> makers(pool);
    cuts_.for_each_row(pool, ranks_, [&](index_type node, unsigned worker) {
        const wide_row row = makers.get(worker, maker_)->read(node);
        inspect(node, row.total);
        row_weight* const weights = cache.add(node, row.targets, worker);
        shifts_[node] = weights == nullptr ? 0 : narrow(row.weights, row.total, weights);
    });
}

arcs level_rows::reader::work_out(index_type node) {
    if (!maker_) maker_ = rows_.maker_();
    const wide_row row = maker_->read(node);
    weights_.resize(row.weights.size());
    return {row.targets, weights_.data(), narrow(row.weights, row.total, weights_.data())};
}

}  // namespace circlet::detail

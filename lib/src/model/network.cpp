#include <circlet/network.hpp>

#include <functional>
#include <utility>

#include <circlet/compact_graph.hpp>

#include "model/row_source.hpp"
#include "support/communicator.hpp"

namespace circlet {
namespace {

class graph_reader final : public detail::row_reader {
public:
    explicit graph_reader(const compact_graph& graph) : graph_(graph) {}

    detail::class_row read(index_type vertex) override {
        const std::uint64_t start = graph_.offsets()[vertex];
        return {graph_.targets().subspan(start, graph_.offsets()[vertex + 1] - start),
                graph_.weights().empty() ? nullptr : graph_.weights().data() + start};
    }

private:
    const compact_graph& graph_;
};

class graph_source final : public detail::row_source {
public:
    explicit graph_source(const compact_graph& graph) : graph_(graph) {}

    [[nodiscard]] const detail::twin_classes& classes() const noexcept override { return classes_; }
    [[nodiscard]] std::unique_ptr<detail::row_reader> reader() const override {
        return std::make_unique<graph_reader>(graph_);
    }
    [[nodiscard]] std::uint64_t work(index_type vertex) const noexcept override {
        return graph_.offsets()[vertex + 1] - graph_.offsets()[vertex];
    }
    [[nodiscard]] double volume_bound(const detail::workers& pool) const override {
        const auto sum = [&](std::span<const double> weights) {
            return pool.reduce(weights.size(), std::plus(),
                               [&](std::size_t at) { return weights[at]; });
        };
        const auto arcs = static_cast<double>(graph_.targets().size());
        return (graph_.weights().empty() ? arcs : sum(graph_.weights())) + 2 * sum(graph_.loops());
    }
    [[nodiscard]] double loop_weight(index_type vertex) const override {
        return graph_.loops().empty() ? 0.0 : graph_.loops()[vertex];
    }
    [[nodiscard]] const compact_graph* stored() const noexcept override { return &graph_; }

private:
    compact_graph graph_;
    detail::twin_classes classes_{graph_.vertex_count()};
};

}  // namespace

network::network(const compact_graph& graph)
    : network_parts(std::make_shared<graph_source>(graph)) {}

std::size_t network::member_count() const noexcept {
    return rows().classes().member_count();
}

bool network::is_directed() const noexcept {
    return rows().stored() != nullptr && rows().stored()->is_directed();
}

detail::communicator& detail::network_parts::communicator() const noexcept {
    return communicator_ ? *communicator_ : lone_process();
}

}  // namespace circlet

#include "study/greedy_merger.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

namespace circlet::detail {
namespace {

class community_graph {
public:
    community_graph(std::span<const community_link> links, std::vector<double> volumes)
        : rows_(volumes.size()),
          volumes_(std::move(volumes)),
          volume_(std::accumulate(volumes_.begin(), volumes_.end(), 0.0)) {
        for (const community_link& link : links)
            rows_[link.first][link.second] = rows_[link.second][link.first] = link.weight;
    }

    [[nodiscard]] const std::map<index_type, double>& row(index_type community) const {
        return rows_[community];
    }
    /// The weight that the volumes lead one to expect between two communities.
    [[nodiscard]] double expected(index_type one, index_type other) const {
        return volumes_[one] / volume_ * volumes_[other];
    }

    /// Returns the links that `from` had, but for the one to `into`.
    std::map<index_type, double> merge(index_type from, index_type into) {
        std::map<index_type, double> moved = std::exchange(rows_[from], {});
        moved.erase(into);
        rows_[into].erase(from);
        for (const auto& [other, weight] : moved) {
            rows_[other].erase(from);
            rows_[other][into] = rows_[into][other] += weight;
        }
        volumes_[into] += volumes_[from];
        return moved;
    }

private:
    std::vector<std::map<index_type, double>> rows_;
    std::vector<double> volumes_;
    double volume_;
};

}  // namespace

merged_communities merge_greedily(std::span<const community_link> links,
                                  std::vector<double> volumes, double resolution,
                                  std::size_t mergers) {
    merged_communities merged{partition(volumes.size())};
    community_graph graph(links, std::move(volumes));
    const auto gain = [&](index_type one, index_type other) {
        return graph.row(one).at(other) - resolution * graph.expected(one, other);
    };
    std::priority_queue<std::tuple<double, index_type, index_type>> queue;
    const auto offer = [&](index_type one, index_type other) {
        queue.emplace(gain(one, other), one, other);
    };
    for (const community_link& link : links) offer(link.first, link.second);

    std::vector<std::pair<index_type, index_type>> made;
    while (made.size() < mergers && !queue.empty()) {
        auto [offered, from, into] = queue.top();
        queue.pop();
        if (!graph.row(from).contains(into)) continue;
        // A gain falls when either side grows, which is found out only here.
        if (gain(from, into) < offered) {
            offer(from, into);
            continue;
        }
        if (graph.row(from).size() > graph.row(into).size()) std::swap(from, into);
        for (const auto& link : graph.merge(from, into)) offer(into, link.first);
        made.emplace_back(from, into);
    }

    std::iota(merged.groups.begin(), merged.groups.end(), 0);
    for (; !made.empty(); made.pop_back())
        merged.groups[made.back().first] = merged.groups[made.back().second];
    for (index_type one = 0; one < merged.groups.size(); ++one) {
        for (const auto& [other, weight] : graph.row(one)) {
            merged.next_resolution =
                std::max(merged.next_resolution, weight / graph.expected(one, other));
        }
    }
    return merged;
}

}  // namespace circlet::detail

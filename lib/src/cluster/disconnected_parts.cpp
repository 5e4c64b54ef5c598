#include "cluster/disconnected_parts.hpp"

#include <map>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace circlet::detail {
namespace {

/// The nodes of each part that is not the heaviest of its community.
std::map<index_type, std::vector<index_type>> find_minor_parts(const labels& communities,
                                                               const labels& parts,
                                                               const buffer<double>& part_volumes,
                                                               const workers& pool) {
    const labels of_part = lift(communities, parts, part_volumes.size(), pool);
    labels heaviest(label_bound(of_part, pool), no_index);
    for (index_type part = 0; part < of_part.size(); ++part) {
        index_type& best = heaviest[of_part[part]];
        if (best == no_index || part_volumes[part] > part_volumes[best]) best = part;
    }
    std::vector<labels> found(parts.size() / workers::indices_per_task + 1);
    pool.for_each_index(parts.size(), [&](std::size_t node) {
        if (parts[node] != heaviest[communities[node]])
            found[node / workers::indices_per_task].push_back(static_cast<index_type>(node));
    });
    std::map<index_type, std::vector<index_type>> minor_parts;
    for (const labels& nodes : found) {
        for (const index_type node : nodes) minor_parts[parts[node]].push_back(node);
    }
    return minor_parts;
}

std::map<index_type, weight_sum> links_by_part(std::span<const index_type> nodes,
                                               const labels& parts, level_rows::reader& rows) {
    std::map<index_type, weight_sum> links;
    for (const index_type node : nodes) {
        const arcs row = rows.read(node);
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
            const index_type part = parts[row.targets[arc]];
            if (part != parts[node]) links[part] += row.weight(arc);
        }
    }
    return links;
}

}  // namespace

labels merge_disconnected_parts(const problem& base, const labels& communities, labels parts,
                                const workers& pool) {
    const auto& [graph, objective] = base;
    const std::size_t count = close_gaps(parts, pool);
    buffer<double> volumes = sum_by_group(graph.volumes, parts, count, pool);
    buffer<double> imbalances = sum_by_group(graph.imbalances, parts, count, pool);
    buffer<index_type> sizes = sum_by_group(graph.sizes, parts, count, pool);
    const buffer<index_type> fixed = sum_by_group(graph.fixed, parts, count, pool);
    auto minor_parts = find_minor_parts(communities, parts, volumes, pool);

    const auto expected = [&, factor = objective.null_factor](index_type part, index_type other) {
        const double by_volume = factor * volumes[part] * volumes[other];
        return by_volume - (imbalances.empty() ? 0 : factor * imbalances[part] * imbalances[other]);
    };

    level_rows::reader rows(*graph.rows);
    for (const auto& [part, nodes] : minor_parts) {
        pool.throw_if_cancelled();
        if (!fixed.empty() && fixed[part] != 0) continue;
        index_type best = part;
        double best_gain = 0.0;
        for (const auto& [other, link] : links_by_part(nodes, parts, rows)) {
            if (!sizes.empty() && sizes[part] + sizes[other] > objective.max_size) continue;
            const double gain = static_cast<double>(link) - expected(part, other);
            if (gain > best_gain) std::tie(best, best_gain) = std::pair(other, gain);
        }
        if (best == part) continue;

        for (const index_type node : nodes) parts[node] = best;
        volumes[best] += volumes[part];
        if (!imbalances.empty()) imbalances[best] += imbalances[part];
        if (!sizes.empty()) sizes[best] += sizes[part];
        if (const auto host = minor_parts.find(best); host != minor_parts.end()) {
            host->second.insert(host->second.end(), nodes.begin(), nodes.end());
        }
    }
    return parts;
}

}  // namespace circlet::detail

#include "cluster/twins.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace circlet::detail {
namespace {

constexpr index_type most_pieces = 32;

/// Deals each class's members into runs of `piece_size(class)`.
template <class PieceSize>
twin_classes cut_classes(const twin_classes& classes, const PieceSize& piece_size) {
    if (!classes.has_twins()) return classes;
    labels pieces(classes.member_count(), 0);
    bool any_cut = false;
    for (index_type twin_class = 0; twin_class < classes.count(); ++twin_class) {
        const index_type size = classes.size_of(twin_class);
        const std::size_t most = size > 1 ? piece_size(twin_class) : 1;
        for (std::size_t nth = most; nth < size; ++nth) {
            pieces[classes.member_of(twin_class, static_cast<index_type>(nth))] =
                static_cast<index_type>(nth / most);
            any_cut = true;
        }
    }
    return any_cut ? classes.split(pieces) : classes;
}

template <class Values>
twin_classes part_by_values(const twin_classes& classes, const Values& values) {
    if (values.empty() || !classes.has_twins()) return classes;
    std::map<typename Values::value_type, index_type> numbers;
    labels kinds;
    for (const auto value : values) {
        kinds.push_back(numbers.try_emplace(value, numbers.size()).first->second);
    }
    return classes.split(kinds);
}

double member_mass(const ground& first, const ground::problem& posed, index_type node) {
    return posed.graph.weights[node] / first.classes().size_of(node);
}

/// What two twins of a node lose by sharing a community.
double repulsion(const ground& first, const ground::problem& posed, index_type node) {
    const double mass = member_mass(first, posed, node);
    return posed.goal.penalty * mass * mass - first.twin_weight(node);
}

/// How many of each node's members stay in its community.
class headcount {
public:
    headcount(const ground& first, const ground::problem& posed, const labels& communities)
        : first_(first),
          posed_(posed),
          communities_(communities),
          rows_(first.rows()),
          staying_(communities.size(), 1.0),
          masses_(communities.size(), 0.0) {
        for (index_type node = 0; node < communities.size(); ++node) {
            masses_[communities[node]] += posed.graph.weights[node];
        }
    }

    index_type settle(index_type node) {
        const index_type size = first_.classes().size_of(node);
        if (size == 1 || posed_.graph.is_fixed(node)) return size;
        if (first_.twin_weight(node) == 0) return 1;
        const double loss = repulsion(first_, posed_, node);
        if (loss <= 0 || posed_.goal.min_size > 1) return size;

        // The first twin earns `worth`, and each next one `loss` less than the one before.
        const double mass = member_mass(first_, posed_, node);
        double& community_mass = masses_[communities_[node]];
        const double worth =
            inner_link(node) / size - posed_.goal.penalty * mass * (community_mass - mass * size);
        const double kept = std::clamp<double>(std::ceil(worth / loss), 1, size);
        staying_[node] = kept / size;
        community_mass -= mass * (size - kept);
        return static_cast<index_type>(kept);
    }

private:
    double inner_link(index_type node) {
        const arcs row = rows_.read(node);
        double link = 0.0;
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
            const index_type target = row.targets[arc];
            if (communities_[target] == communities_[node])
                link += static_cast<double>(row.weight(arc)) * staying_[target];
        }
        return link;
    }

    const ground& first_;
    const ground::problem& posed_;
    const labels& communities_;
    level_rows::reader rows_;
    /// The share of each node's members.
    buffer<double> staying_;
    buffer<double> masses_;
};

}  // namespace

twin_classes part_by_options(const twin_classes& classes, const cluster_options& options) {
    twin_classes parts = part_by_values(classes, options.initial);
    parts = part_by_values(parts, options.fixed);
    parts = part_by_values(parts, options.vertex_weights);
    if (options.max_size == 0) return parts;
    return cut_classes(parts, [&](index_type part) -> std::size_t {
        const std::size_t size = parts.size_of(part);
        if (!options.fixed.empty() && options.fixed[parts.member_of(part)]) return size;
        const std::size_t pieces = (size - 1) / options.max_size + 1;
        return (size - 1) / pieces + 1;
    });
}

twin_classes part_repelling(const ground& first, const ground::problem& posed) {
    return cut_classes(first.classes(), [&](index_type node) {
        const index_type size = first.classes().size_of(node);
        const bool repels = first.twin_weight(node) > 0 && repulsion(first, posed, node) > 0;
        return repels ? (size - 1) / most_pieces + 1 : size;
    });
}

partition place_members(const ground& first, const ground::problem& posed,
                        const labels& communities, const workers& pool) {
    const twin_classes& classes = first.classes();
    if (!classes.has_twins()) return {communities.begin(), communities.end()};

    partition placed(classes.member_count(), no_index);
    headcount counts(first, posed, communities);
    for (index_type node = 0; node < classes.count(); ++node) {
        pool.throw_if_cancelled();
        const index_type kept = counts.settle(node);
        for (index_type nth = 0; nth < kept; ++nth) {
            placed[classes.member_of(node, nth)] = communities[node];
        }
    }
    return placed;
}

}  // namespace circlet::detail

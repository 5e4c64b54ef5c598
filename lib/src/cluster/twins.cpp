#include "cluster/twins.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace circlet::detail {
namespace {

constexpr index_type most_pieces = 32;

/// The first `bulk` members of a class stay together, and the others are dealt into runs.
struct cut {
    std::size_t run_length;
    std::size_t bulk = 0;
};

template <class CutOf>
twin_classes cut_classes(const twin_classes& classes, const CutOf& cut_of) {
    if (!classes.has_twins()) return classes;
    labels pieces(classes.member_count(), 0);
    bool any_cut = false;
    for (index_type twin_class = 0; twin_class < classes.count(); ++twin_class) {
        const index_type size = classes.size_of(twin_class);
        const cut wanted = size > 1 ? cut_of(twin_class) : cut{1};
        const std::size_t first_length = wanted.bulk > 0 ? wanted.bulk : wanted.run_length;
        for (std::size_t nth = first_length; nth < size; ++nth) {
            pieces[classes.member_of(twin_class, static_cast<index_type>(nth))] =
                static_cast<index_type>(1 + (nth - first_length) / wanted.run_length);
            any_cut = true;
        }
    }
    return any_cut ? classes.split(pieces) : classes;
}

/// A piece of the maximum size can neither join anyone nor be joined. So all but a few of them stay
/// one node, which is as immovable, and spares the search an arc for each pair of them.
cut cut_to_fit(std::size_t size, std::size_t max_size) {
    const std::size_t needed = (size - 1) / max_size + 1;
    const std::size_t pieces = std::min<std::size_t>(needed, most_pieces);
    const std::size_t bulk = (needed - pieces) * max_size;
    return {(size - bulk - 1) / pieces + 1, bulk};
}

bool is_bulk(const ground& first, const ground::problem& posed, index_type node) {
    return first.classes().size_of(node) > posed.goal.max_size && !posed.graph.is_fixed(node);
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

/// Twins who each start alone are alike, as those are whom the start does not place. An earlier
/// result may have left thousands of them alone, and each pair of nodes would be an arc.
partition start_without_loners(const cluster_options& options) {
    partition start = options.initial;
    const partition numbers = number_by_size(start);
    const std::vector<std::size_t> sizes = community_sizes(numbers);
    for (std::size_t member = 0; member < start.size(); ++member) {
        const bool fixed = !options.fixed.empty() && options.fixed[member];
        if (sizes[numbers[member]] == 1 && !fixed) start[member] = no_index;
    }
    return start;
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
    if (!classes.has_twins()) return classes;
    twin_classes parts = part_by_values(classes, start_without_loners(options));
    parts = part_by_values(parts, options.fixed);
    parts = part_by_values(parts, options.vertex_weights);
    if (options.max_size == 0) return parts;
    return cut_classes(parts, [&](index_type part) {
        const bool fixed = !options.fixed.empty() && options.fixed[parts.member_of(part)];
        return fixed ? cut{parts.size_of(part)} : cut_to_fit(parts.size_of(part), options.max_size);
    });
}

twin_classes part_repelling(const ground& first, const ground::problem& posed) {
    return cut_classes(first.classes(), [&](index_type node) {
        const index_type size = first.classes().size_of(node);
        const bool repels = first.twin_weight(node) > 0 && repulsion(first, posed, node) > 0;
        return cut{repels && !is_bulk(first, posed, node) ? (size - 1) / most_pieces + 1 : size};
    });
}

partition place_members(const ground& first, const ground::problem& posed,
                        const labels& communities, const workers& pool) {
    const twin_classes& classes = first.classes();
    if (!classes.has_twins()) return {communities.begin(), communities.end()};

    partition placed(classes.member_count(), no_index);
    headcount counts(first, posed, communities);
    auto unused = static_cast<index_type>(communities.size());
    for (index_type node = 0; node < classes.count(); ++node) {
        pool.throw_if_cancelled();
        const index_type kept = counts.settle(node);
        const bool bulk = is_bulk(first, posed, node);
        index_type community = communities[node];
        for (index_type nth = 0; nth < kept; ++nth) {
            if (bulk && nth % posed.goal.max_size == 0) community = unused++;
            placed[classes.member_of(node, nth)] = community;
        }
    }
    return placed;
}

}  // namespace circlet::detail

#include "cluster/twins.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "cluster/tallies.hpp"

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

/// Cuts a class into pieces of at most `max_size`. A full piece can neither join nor be joined, so
/// all but a few of them stay one node, the bulk, which spares the search an arc for each pair.
cut cut_to_fit(std::size_t size, std::size_t max_size) {
    const std::size_t needed = (size - 1) / max_size + 1;
    const std::size_t pieces = std::min<std::size_t>(needed, most_pieces);
    const std::size_t bulk = (needed - pieces) * max_size;
    return {(size - bulk - 1) / pieces + 1, bulk};
}

bool is_bulk(const base_level& level, const problem& base, index_type node) {
    return level.classes().size_of(node) > base.objective.max_size && !base.graph.is_fixed(node);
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

/// Unplaces the members who start alone, so that twins among them stay one node. An earlier result
/// may have left thousands alone, and each pair of them would otherwise be an arc.
partition start_without_singletons(const cluster_options& options) {
    partition start = options.initial;
    const partition numbers = number_by_size(start);
    const std::vector<std::size_t> sizes = community_sizes(numbers);
    for (std::size_t member = 0; member < start.size(); ++member) {
        const bool fixed = !options.fixed.empty() && options.fixed[member];
        if (sizes[numbers[member]] == 1 && !fixed) start[member] = no_index;
    }
    return start;
}

double member_volume(const base_level& level, const problem& base, index_type node) {
    return base.graph.volumes[node] / level.classes().size_of(node);
}

/// What two twins of a node lose by sharing a community.
double repulsion(const base_level& level, const problem& base, index_type node) {
    const double volume = member_volume(level, base, node);
    return base.objective.null_factor * volume * volume - level.twin_weight(node);
}

/// How many of each node's members stay in its community.
class staying_twins {
public:
    staying_twins(const base_level& level, const problem& base, const labels& communities,
                  const workers& pool)
        : level_(level),
          base_(base),
          communities_(communities),
          pool_(pool),
          rows_(level.rows()),
          staying_(communities.size(), 1.0),
          volumes_(communities.size(), 0.0) {
        for (index_type node = 0; node < communities.size(); ++node) {
            volumes_[communities[node]] += base.graph.volumes[node];
        }
    }

    index_type count_for(index_type node) {
        const index_type size = level_.classes().size_of(node);
        if (size == 1 || base_.graph.is_fixed(node)) return size;
        if (level_.twin_weight(node) == 0) return 1;
        const double loss = repulsion(level_, base_, node);
        if (loss <= 0 || base_.objective.min_size > 1) return size;

        // The first twin earns `worth`, and each next one `loss` less than the one before.
        const double volume = member_volume(level_, base_, node);
        double& community_volume = volumes_[communities_[node]];
        const double worth = inner_link(node) / size - base_.objective.null_factor * volume *
                                                           (community_volume - volume * size);
        const double kept = std::clamp<double>(std::ceil(worth / loss), 1, size);
        staying_[node] = kept / size;
        community_volume -= volume * (size - kept);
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
        if (!base_.graph.circles) return link;
        if (!tallies_) tallies_.emplace(base_.graph, communities_, pool_);
        const circle_list list = (*base_.graph.circles)[node];
        return link + tallies_->link(list, communities_[node]) -
               base_.graph.circles->self_weight(list);
    }

    const base_level& level_;
    const problem& base_;
    const labels& communities_;
    const workers& pool_;
    level_rows::reader rows_;
    std::optional<tallies> tallies_;
    /// The share of each node's members.
    buffer<double> staying_;
    buffer<double> volumes_;
};

}  // namespace

twin_classes part_by_options(const twin_classes& classes, const cluster_options& options) {
    if (!classes.has_twins()) return classes;
    twin_classes parts = part_by_values(classes, start_without_singletons(options));
    parts = part_by_values(parts, options.fixed);
    parts = part_by_values(parts, options.vertex_weights);
    if (options.max_size == 0) return parts;
    return cut_classes(parts, [&](index_type part) {
        const bool fixed = !options.fixed.empty() && options.fixed[parts.member_of(part)];
        return fixed ? cut{parts.size_of(part)} : cut_to_fit(parts.size_of(part), options.max_size);
    });
}

twin_classes part_repelling(const base_level& level, const problem& base) {
    return cut_classes(level.classes(), [&](index_type node) {
        const index_type size = level.classes().size_of(node);
        const bool repels = level.twin_weight(node) > 0 && repulsion(level, base, node) > 0;
        return cut{repels && !is_bulk(level, base, node) ? (size - 1) / most_pieces + 1 : size};
    });
}

partition place_members(const base_level& level, const problem& base, const labels& communities,
                        const workers& pool) {
    const twin_classes& classes = level.classes();
    if (!classes.has_twins()) return {communities.begin(), communities.end()};

    partition placed(classes.member_count(), no_index);
    staying_twins counts(level, base, communities, pool);
    auto unused = static_cast<index_type>(communities.size());
    for (index_type node = 0; node < classes.count(); ++node) {
        pool.throw_if_cancelled();
        const index_type kept = counts.count_for(node);
        const bool bulk = is_bulk(level, base, node);
        index_type community = communities[node];
        for (index_type nth = 0; nth < kept; ++nth) {
            if (bulk && nth % base.objective.max_size == 0) community = unused++;
            placed[classes.member_of(node, nth)] = community;
        }
    }
    return placed;
}

}  // namespace circlet::detail

#include <circlet/overlap.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <circlet/detail/quotient.hpp>
#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "induce/row_sample.hpp"
#include "model/class_shares.hpp"
#include "model/each_class.hpp"
#include "score/estimate.hpp"
#include "score/member_links.hpp"
#include "score/numbering.hpp"
#include "support/grouping.hpp"

namespace circlet {
namespace {

/// One thread's means of summing a row by community.
class link_reader {
public:
    link_reader(const detail::row_source& rows, const detail::class_shares& shares)
        : rows_(rows), shares_(shares), reader_(rows.reader()), links_(shares.community_count()) {}

    /// From one member of the class. Its own community is overcounted by one twin.
    detail::accumulator<double>& read(index_type twin_class) {
        shares_.add_links(reader_->read(twin_class), links_);
        if (const double twin = rows_.weight_within(twin_class); twin > 0) {
            for (const detail::share& part : shares_[twin_class]) {
                links_.add(part.community, twin * part.count);
            }
        }
        return links_;
    }

private:
    const detail::row_source& rows_;
    const detail::class_shares& shares_;
    std::unique_ptr<detail::row_reader> reader_;
    detail::accumulator<double> links_;
};

/// The communities that hold at least the least share of someone's weight.
struct overlap_candidates {
    /// Here `community` is numbered as the shares have it, and is never the member's own.
    std::vector<affiliation> affiliations;
    /// By member.
    std::vector<double> degrees;
};

overlap_candidates candidates_by_rows(const detail::row_source& rows,
                                      const detail::class_shares& shares, double min_share,
                                      const detail::workers& pool) {
    struct scratch {
        link_reader reader;
        std::vector<affiliation> found{};
    };
    const detail::twin_classes& classes = rows.classes();
    overlap_candidates all{{}, std::vector<double>(classes.member_count())};
    const auto visit_class = [&](index_type twin_class, scratch& own) {
        detail::accumulator<double>& links = own.reader.read(twin_class);
        double degree = 2 * rows.loop_weight(twin_class) - rows.weight_within(twin_class);
        for (const index_type community : links.keys()) degree += links[community];
        for (index_type nth = 0; nth < classes.size_of(twin_class); ++nth) {
            all.degrees[classes.member_of(twin_class, nth)] = degree;
        }
        links.drain([&](index_type community, double weight) {
            if (weight / degree < min_share) return;
            for (index_type nth = 0; nth < classes.size_of(twin_class); ++nth) {
                const index_type member = classes.member_of(twin_class, nth);
                if (shares.communities()[member] == community) continue;
                own.found.push_back({member, community, weight / degree});
            }
        });
    };
    const auto make_scratch = [&] { return scratch{link_reader(rows, shares)}; };
    for_each_class(rows, pool, make_scratch, visit_class).for_each([&](const scratch& each) {
        all.affiliations.insert(all.affiliations.end(), each.found.begin(), each.found.end());
    });
    return all;
}

overlap_candidates candidates_by_links(const detail::row_source& rows,
                                       const detail::class_shares& shares, double min_share,
                                       const detail::workers& pool) {
    overlap_candidates all{{}, std::vector<double>(shares.communities().size())};
    std::vector<std::vector<affiliation>> parts(detail::sample_parts);
    const auto visit = [&](std::size_t part, index_type member,
                           std::span<const detail::member_link> links) {
        double degree = 0.0;
        double variance = 0.0;
        for (const detail::member_link& link : links) {
            degree += link.weight;
            variance += link.variance;
        }
        all.degrees[member] = degree;
        for (const detail::member_link& link : links) {
            const double share = link.weight / degree;
            if (share < min_share || link.community == shares.communities()[member]) continue;
            // The delta method, for x / (x + y).
            const double spread = (1 - share) * (1 - share) * link.variance +
                                  share * share * (variance - link.variance);
            parts[part].push_back(
                {member, link.community, share, detail::margin_of(spread / (degree * degree))});
        }
    };
    visit_member_links(rows, shares, pool, visit);
    for (const std::vector<affiliation>& part : parts) {
        all.affiliations.insert(all.affiliations.end(), part.begin(), part.end());
    }
    return all;
}

/// Each link is the mean of what its two sides make of it.
std::vector<community_link> links_by_members(const detail::row_source& rows,
                                             const detail::class_shares& shares,
                                             const partition& labels, std::size_t count,
                                             const detail::workers& pool) {
    struct link_sum {
        double weight;
        double variance;
    };
    using link_sums = std::unordered_map<std::uint64_t, link_sum>;
    std::vector<link_sums> parts(detail::sample_parts);
    const auto visit = [&](std::size_t part, index_type member,
                           std::span<const detail::member_link> links) {
        const index_type own = labels[shares.communities()[member]];
        if (own >= count) return;
        for (const detail::member_link& link : links) {
            const index_type other = labels[link.community];
            if (other >= count || other == own) continue;
            link_sum& sum =
                parts[part][std::uint64_t{std::min(own, other)} << 32U | std::max(own, other)];
            sum.weight += link.weight / 2;
            sum.variance += link.variance / 4;
        }
    };
    visit_member_links(rows, shares, pool, visit);
    link_sums all;
    for (const link_sums& part : parts) {
        for (const auto& [pair, sum] : part) {
            all[pair].weight += sum.weight;
            all[pair].variance += sum.variance;
        }
    }
    std::vector<community_link> links;
    links.reserve(all.size());
    for (const auto& [pair, sum] : all) {
        links.push_back({static_cast<index_type>(pair >> 32U), static_cast<index_type>(pair),
                         sum.weight, detail::margin_of(sum.variance)});
    }
    return links;
}

/// A community's link to itself is its inner weight.
std::vector<community_link> links_by_rows(const detail::row_source& rows,
                                          const detail::class_shares& shares,
                                          const partition& labels, std::size_t count,
                                          const detail::workers& pool) {
    const detail::grouping members(shares.communities(), shares.community_count());

    struct link_scratch {
        link_reader reader;
        detail::accumulator<index_type> classes;
        detail::accumulator<double> weights;
        std::vector<community_link> links{};
    };
    detail::per_worker<link_scratch> scratches(pool);
    pool.for_each(labels.size(), [&](std::size_t community, unsigned worker) {
        if (labels[community] >= count) return;
        link_scratch& scratch = scratches.get(worker, [&] {
            return link_scratch{link_reader(rows, shares),
                                detail::accumulator<index_type>(rows.classes().count()),
                                detail::accumulator<double>(labels.size())};
        });
        for (const index_type member : members[community]) {
            scratch.classes.add(rows.classes().class_of(member), 1);
        }
        // What the rows miss of the inner weight, with both ends of each edge counted.
        double correction = 0.0;
        scratch.classes.drain([&](index_type twin_class, index_type size) {
            correction +=
                size * (2 * rows.loop_weight(twin_class) - rows.weight_within(twin_class));
            scratch.reader.read(twin_class).drain([&](index_type other, double weight) {
                scratch.weights.add(other, weight * size);
            });
        });
        if (const double inner = scratch.weights[community] + correction; inner > 0) {
            scratch.links.push_back({labels[community], labels[community], inner / 2});
        }
        scratch.weights.drain([&](index_type other, double weight) {
            if (labels[other] <= labels[community] || labels[other] >= count) return;
            scratch.links.push_back({labels[community], labels[other], weight});
        });
    });

    std::vector<community_link> links;
    scratches.for_each([&](const link_scratch& scratch) {
        links.insert(links.end(), scratch.links.begin(), scratch.links.end());
    });
    return links;
}

void sort_links(std::vector<community_link>& links) {
    std::sort(links.begin(), links.end(), [](const community_link& a, const community_link& b) {
        return std::tie(a.first, a.second) < std::tie(b.first, b.second);
    });
}

/// A label for every member: those who are alone get the numbers after all others.
partition place_everyone(std::span<const index_type> communities, std::size_t member_count) {
    if (communities.size() > member_count) {
        throw option_error("the partition has more members than the graph");
    }
    detail::check_numbering(communities, member_count);
    partition labels(communities.begin(), communities.end());
    labels.resize(member_count, no_index);
    index_type unused = 0;
    for (const index_type label : labels) {
        if (label != no_index) unused = std::max(unused, label + 1);
    }
    for (index_type& label : labels) {
        if (label == no_index) label = unused++;
    }
    return labels;
}

}  // namespace

std::vector<affiliation> find_overlap(const network& graph, std::span<const index_type> communities,
                                      const overlap_options& options) {
    const memory_limit limit(options.max_memory);
    if (!(options.min_share > 0 && options.min_share <= 1)) {
        throw option_error(fmt::format("the least share is {}; it must be above 0 and at most 1",
                                       options.min_share));
    }
    const detail::row_source& rows = graph.rows();
    const detail::class_shares shares(rows.classes(), communities);
    const auto find_candidates = is_worth_estimating(rows, row_work(rows, shares))
                                     ? candidates_by_links
                                     : candidates_by_rows;
    overlap_candidates found = find_candidates(rows, shares, options.min_share,
                                               detail::workers(options.threads, options.stop));

    std::vector<double> volumes(shares.community_count(), 0.0);
    for (std::size_t member = 0; member < found.degrees.size(); ++member) {
        volumes[shares.communities()[member]] += found.degrees[member];
    }
    const double volume = std::accumulate(volumes.begin(), volumes.end(), 0.0);
    const partition labels = shares.given_labels(communities);

    std::vector<affiliation> overlap = std::move(found.affiliations);
    std::erase_if(overlap, [&](const affiliation& each) {
        return each.share <= volumes[each.community] / volume || labels[each.community] == no_index;
    });
    for (affiliation& each : overlap) each.community = labels[each.community];
    std::sort(overlap.begin(), overlap.end(), [](const affiliation& a, const affiliation& b) {
        return std::tie(a.member, b.share, a.community) < std::tie(b.member, a.share, b.community);
    });
    return overlap;
}

std::vector<community_link> link_communities(const network& graph,
                                             std::span<const index_type> communities,
                                             std::size_t count, const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    const detail::row_source& rows = graph.rows();
    const detail::class_shares shares(rows.classes(), communities);
    const auto find_links =
        is_worth_estimating(rows, row_work(rows, shares)) ? links_by_members : links_by_rows;
    std::vector<community_link> links =
        find_links(rows, shares, shares.given_labels(communities), count, detail::workers(limits));
    std::erase_if(links, [](const community_link& link) { return link.first == link.second; });
    sort_links(links);
    return links;
}

detail::quotient detail::quotient_of(const network& graph, std::span<const index_type> communities,
                                     bool directed, const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    const partition labels = place_everyone(communities, graph.member_count());
    std::vector<std::size_t> sizes = community_sizes(labels);
    const std::size_t count = sizes.size();
    buffer<edge_ends> ends;
    buffer<double> weights;
    if (directed) {
        graph.rows().stored()->for_each_edge([&](edge_ends arc, double weight) {
            ends.push_back({labels[arc.source], labels[arc.target]});
            weights.push_back(weight);
        });
        return {std::move(sizes),
                compact_graph::directed(count, ends, weights, repeats::sum, limits)};
    }
    const class_shares shares(graph.rows().classes(), labels);
    std::vector<community_link> links =
        links_by_rows(graph.rows(), shares, shares.given_labels(labels), count, workers(limits));
    sort_links(links);
    for (const community_link& link : links) {
        ends.push_back({link.first, link.second});
        weights.push_back(link.weight);
    }
    return {std::move(sizes), {count, ends, weights, repeats::sum, limits}};
}

}  // namespace circlet

#include <circlet/overlap.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include <circlet/error.hpp>

#include "model/class_shares.hpp"
#include "model/each_class.hpp"
#include "support/grouping.hpp"

namespace circlet {
namespace {

/// One worker's way from a class to its weight by community.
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

struct overlap_scratch {
    link_reader reader;
    /// Here `member` is a twin class, and `community` is numbered as the shares have it.
    std::vector<affiliation> candidates{};
};

}  // namespace

std::vector<affiliation> find_overlap(const network& graph, std::span<const index_type> communities,
                                      const overlap_options& options) {
    if (!(options.min_share > 0 && options.min_share <= 1)) {
        throw option_error(fmt::format("the least share is {}; it must be above 0 and at most 1",
                                       options.min_share));
    }
    const detail::row_source& rows = graph.rows();
    const detail::twin_classes& classes = rows.classes();
    const detail::class_shares shares(classes, communities);
    std::vector<double> degrees(classes.count());
    auto found = detail::for_each_class(
        rows, detail::workers(options.threads, options.stop),
        [&] { return overlap_scratch{link_reader(rows, shares)}; },
        [&](index_type twin_class, overlap_scratch& scratch) {
            detail::accumulator<double>& links = scratch.reader.read(twin_class);
            double degree = 2 * rows.loop_weight(twin_class) - rows.weight_within(twin_class);
            for (const index_type community : links.keys()) degree += links[community];
            degrees[twin_class] = degree;
            links.drain([&](index_type community, double weight) {
                if (weight / degree < options.min_share) return;
                scratch.candidates.push_back({twin_class, community, weight / degree});
            });
        });

    std::vector<double> volumes(shares.community_count(), 0.0);
    for (index_type member = 0; member < classes.member_count(); ++member) {
        volumes[shares.communities()[member]] += degrees[classes.class_of(member)];
    }
    const double volume = std::accumulate(volumes.begin(), volumes.end(), 0.0);
    const partition labels = shares.given_labels(communities);

    std::vector<affiliation> overlap;
    found.for_each([&](const overlap_scratch& scratch) {
        for (const auto& [twin_class, community, share] : scratch.candidates) {
            if (share <= volumes[community] / volume || labels[community] == no_index) continue;
            for (index_type nth = 0; nth < classes.size_of(twin_class); ++nth) {
                const index_type member = classes.member_of(twin_class, nth);
                if (shares.communities()[member] == community) continue;
                overlap.push_back({member, labels[community], share});
            }
        }
    });
    std::sort(overlap.begin(), overlap.end(), [](const affiliation& a, const affiliation& b) {
        return std::tie(a.member, b.share, a.community) < std::tie(b.member, a.share, b.community);
    });
    return overlap;
}

std::vector<community_link> link_communities(const network& graph,
                                             std::span<const index_type> communities,
                                             std::size_t count, unsigned threads,
                                             const std::stop_token& stop) {
    const detail::row_source& rows = graph.rows();
    const detail::class_shares shares(rows.classes(), communities);
    const partition labels = shares.given_labels(communities);
    const detail::grouping members(shares.communities(), shares.community_count());

    struct link_scratch {
        link_reader reader;
        detail::accumulator<index_type> classes;
        detail::accumulator<double> weights;
        std::vector<community_link> links{};
    };
    const detail::workers pool(threads, stop);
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
        scratch.classes.drain([&](index_type twin_class, index_type size) {
            scratch.reader.read(twin_class).drain([&](index_type other, double weight) {
                scratch.weights.add(other, weight * size);
            });
        });
        scratch.weights.drain([&](index_type other, double weight) {
            if (labels[other] <= labels[community] || labels[other] >= count) return;
            scratch.links.push_back({labels[community], labels[other], weight});
        });
    });

    std::vector<community_link> links;
    scratches.for_each([&](const link_scratch& scratch) {
        links.insert(links.end(), scratch.links.begin(), scratch.links.end());
    });
    std::sort(links.begin(), links.end(), [](const community_link& a, const community_link& b) {
        return std::tie(a.first, a.second) < std::tie(b.first, b.second);
    });
    return links;
}

}  // namespace circlet

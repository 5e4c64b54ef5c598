#include "score/member_links.hpp"

#include <vector>

#include "induce/row_sample.hpp"
#include "score/circle_sums.hpp"

namespace circlet::detail {
namespace {

/// Sums by circle are used while they cost no more than this many steps for each member, which is
/// about what a sample would.
constexpr std::uint64_t most_link_work_per_member = 4096;

void visit_summed_links(const circle_sums& sums, const class_shares& shares, const workers& pool,
                        link_visitor visit) {
    const std::size_t member_count = shares.communities().size();
    pool.for_each(sample_parts, [&](std::size_t part, unsigned) {
        const std::unique_ptr<row_reader> ties = sums.tie_reader();
        accumulator<double> weights(shares.community_count());
        std::vector<member_link> links;
        const std::size_t end = member_count * (part + 1) / sample_parts;
        for (auto member = static_cast<index_type>(member_count * part / sample_parts);
             member < end; ++member) {
            sums.add_links(member, ties.get(), weights);
            links.clear();
            weights.drain([&](index_type community, double weight) {
                links.push_back({community, weight, 0.0});
            });
            visit(part, member, links);
        }
    });
}

/// Turns sampled rows into links.
class link_collector {
public:
    std::span<const member_link> collect(index_type member, const sampled_row& row,
                                         const class_shares& shares) {
        places_.resize(shares.community_count(), no_index);
        links_.clear();
        const auto add = [&](index_type target, double weight, double stands_for) {
            const index_type community = shares.communities()[target];
            if (places_[community] == no_index) {
                places_[community] = static_cast<index_type>(links_.size());
                links_.push_back({community, 0.0, 0.0});
            }
            member_link& link = links_[places_[community]];
            link.weight += stands_for * weight;
            link.variance += stands_for * (stands_for - 1) * weight * weight;
        };
        if (row.loop > 0) add(member, 2 * row.loop, 1);
        for (std::size_t arc = 0; arc < row.sure.size(); ++arc) {
            add(row.sure.targets[arc], row.sure.weights[arc], 1);
        }
        for (std::size_t arc = 0; arc < row.drawn.size(); ++arc) {
            add(row.drawn.targets[arc], row.drawn.weights[arc], row.stands_for);
        }
        for (const member_link& link : links_) places_[link.community] = no_index;
        return links_;
    }

private:
    // Aligned, so that the collectors of different threads share no cache line.
    alignas(128) std::vector<index_type> places_;
    std::vector<member_link> links_;
};

}  // namespace

void visit_member_links(const row_source& rows, const class_shares& shares, const workers& pool,
                        link_visitor visit) {
    if (has_circle_sums(rows)) {
        const circle_sums sums(rows, shares, pool);
        if (sums.link_work() <= most_link_work_per_member * shares.communities().size() ||
            !is_worth_estimating(rows, sums.link_work())) {
            return visit_summed_links(sums, shares, pool, visit);
        }
    }
    std::vector<link_collector> collectors(sample_parts);
    sample_rows(rows, sample_size::for_members, pool,
                [&](std::size_t part, index_type member, const sampled_row& row) {
                    visit(part, member, collectors[part].collect(member, row, shares));
                });
}

}  // namespace circlet::detail

#include "score/circle_sums.hpp"

#include <algorithm>
#include <cmath>

#include "induce/circle_graph.hpp"
#include "induce/circle_source.hpp"
#include "support/blocks.hpp"

namespace circlet::detail {

bool has_circle_sums(const row_source& rows) noexcept {
    return circles_behind(rows).is_product();
}

circle_sums::circle_sums(const row_source& rows, const class_shares& shares, const workers& pool)
    : layers_(rows.layers()),
      communities_(shares.communities()),
      scales_(circles_behind(rows).classes().count(), 1.0),
      circles_(layers_.circles->index().circle_count()) {
    const circle_graph& graph = *layers_.circles;
    if (graph.measure() == circle_weight::cosine) {
        std::ranges::transform(graph.totals(), scales_.begin(),
                               [](double total) { return total > 0 ? 1 / std::sqrt(total) : 0.0; });
    }
    // The circles' own classes, which are coarser than those of a graph mixed with ties.
    const class_shares of_twins(graph.classes(),
                                communities_.first(graph.classes().member_count()));
    std::size_t room = 0;
    for (index_type circle = 0; circle < circles_.size(); ++circle) {
        circles_[circle].begin = static_cast<index_type>(room);
        room += std::min<std::size_t>(graph.index().size_of(circle), shares.community_count());
    }
    sum_communities_.resize(room);
    sums_.resize(room);

    per_worker<accumulator<double>> scratch(pool);
    const auto make = [&] { return accumulator<double>(shares.community_count()); };
    const auto work = [&](index_type circle) { return graph.index().size_of(circle); };
    blocks(circles_.size(), work)
        .for_each_row(pool, lone_process(), [&](index_type circle, unsigned worker) {
            sum_circle(circle, of_twins, scratch.get(worker, make));
        });
}

void circle_sums::sum_circle(index_type circle, const class_shares& shares,
                             accumulator<double>& sums) {
    const circle_index& index = layers_.circles->index();
    const std::span<const index_type> classes = index.classes_in(circle);
    const std::span<const double> strengths = index.strengths_in(circle);
    for (std::size_t nth = 0; nth < classes.size(); ++nth) {
        const double y = scales_[classes[nth]] * (strengths.empty() ? 1.0 : strengths[nth]);
        for (const share& part : shares[classes[nth]]) sums.add(part.community, y * part.count);
    }
    circle_entry& entry = circles_[circle];
    entry.end = entry.begin + static_cast<index_type>(sums.keys().size());
    std::ranges::copy(sums.keys(), sum_communities_.begin() + entry.begin);
    std::sort(sum_communities_.begin() + entry.begin, sum_communities_.begin() + entry.end);
    entry.total = 0.0;
    for (index_type at = entry.begin; at < entry.end; ++at) {
        entry.total += sums_[at] = sums[sum_communities_[at]];
    }
    sums.clear();
}

template <class Visit>
void circle_sums::for_each_membership(index_type member, const Visit& visit) const {
    const circle_graph& graph = *layers_.circles;
    if (member >= graph.classes().member_count()) return;
    const index_type twin_class = graph.classes().class_of(member);
    const std::span<const index_type> circles = graph.index().circles_of(twin_class);
    const std::span<const double> strengths = graph.index().strengths_of(twin_class);
    for (std::size_t nth = 0; nth < circles.size(); ++nth) {
        const double y = scales_[twin_class] * (strengths.empty() ? 1.0 : strengths[nth]);
        visit(circles_[circles[nth]], y, layers_.scale * graph.factor_of(circles[nth]) * y);
    }
}

template <class Visit>
void circle_sums::for_each_tie(index_type member, row_reader* ties, const Visit& visit) const {
    if (ties == nullptr || member >= layers_.ties->classes().count()) return;
    visit(communities_[member], 2 * layers_.tie_scale * layers_.ties->loop_weight(member));
    const class_row row = ties->read(member);
    for (std::size_t arc = 0; arc < row.size(); ++arc) {
        visit(communities_[row.targets[arc]], layers_.tie_scale * row.weight(arc));
    }
}

std::unique_ptr<row_reader> circle_sums::tie_reader() const {
    return layers_.ties == nullptr ? nullptr : layers_.ties->reader();
}

buffer<weight_split> circle_sums::split_degrees(const workers& pool) const {
    buffer<weight_split> degrees(communities_.size());
    const auto split_degree = [&](index_type member, row_reader* ties) {
        const index_type own = communities_[member];
        weight_split degree{};
        for_each_membership(member, [&](const circle_entry& circle, double y, double factor) {
            // A circle that has every community up to this one needs no search.
            index_type at = circle.begin + own;
            if (own >= circle.end - circle.begin || sum_communities_[at] != own) {
                const auto all = sum_communities_.begin();
                at = std::lower_bound(all + circle.begin, all + circle.end, own) - all;
            }
            degree.inner += factor * (sums_[at] - y);
            degree.outer += factor * (circle.total - sums_[at]);
        });
        for_each_tie(member, ties, [&](index_type community, double weight) {
            (community == own ? degree.inner : degree.outer) += weight;
        });
        return degree;
    };
    per_worker<std::unique_ptr<row_reader>> readers(pool);
    pool.for_each_range(
        degrees.size(), 4096, [&](std::size_t begin, std::size_t end, unsigned worker) {
            row_reader* const ties = readers.get(worker, [&] { return tie_reader(); }).get();
            for (auto member = static_cast<index_type>(begin); member < end; ++member) {
                degrees[member] = split_degree(member, ties);
            }
        });
    return degrees;
}

std::uint64_t circle_sums::link_work() const noexcept {
    std::uint64_t work = 0;
    for (index_type circle = 0; circle < circles_.size(); ++circle) {
        work += std::uint64_t{layers_.circles->index().size_of(circle)} *
                (circles_[circle].end - circles_[circle].begin);
    }
    return work;
}

void circle_sums::add_links(index_type member, row_reader* ties, accumulator<double>& links) const {
    const auto add = [&](index_type community, double weight) {
        if (weight > 0) links.add(community, weight);
    };
    const index_type own = communities_[member];
    for_each_membership(member, [&](const circle_entry& circle, double y, double factor) {
        for (index_type at = circle.begin; at < circle.end; ++at) {
            const index_type community = sum_communities_[at];
            add(community, factor * (sums_[at] - (community == own ? y : 0.0)));
        }
    });
    for_each_tie(member, ties, add);
}

}  // namespace circlet::detail

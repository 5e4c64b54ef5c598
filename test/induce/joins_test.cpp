#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <circlet/edge_stream.hpp>
#include <circlet/error.hpp>
#include <circlet/induce_network.hpp>

#include "induce/joined_rows.hpp"
#include "induce/similar_members.hpp"
#include "induce/similarity_join.hpp"
#include "model/each_class.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

/// Nearly everyone is in circle 0, and the other circles fall steeply in size. There are more of
/// them than a signature has bits.
circle_set skewed_circles(std::uint64_t seed, index_type member_count, bool with_strengths) {
    detail::random_stream random(seed);
    circle_set_builder builder;
    for (index_type member = 0; member < member_count; ++member) {
        const std::string id = std::to_string(10'000 + member);
        builder.add_member(id);
        const auto join = [&](index_type name) {
            const index_type circle = builder.add_circle({}, std::to_string(name));
            if (!with_strengths) return builder.add_membership(circle, id);
            builder.add_membership(circle, id, random.below(3) == 0 ? 3 * random.fraction() : 1);
        };
        if (member % 20 != 0) join(0);
        for (index_type picks = random.below(1 + random.below(12)); picks > 0; --picks) {
            join(1 + random.below(1U << random.below(10)));
        }
    }
    return std::move(builder).build();
}

/// Calls `check(circles, weight)` for each measure, with strengths and without.
template <class Check>
void for_each_weighing(index_type member_count, const Check& check) {
    std::uint64_t seed = 0;
    for (const circle_weight weight :
         {circle_weight::jaccard, circle_weight::cosine, circle_weight::overlap,
          circle_weight::count, circle_weight::newman}) {
        for (const bool with_strengths : {false, true}) {
            BOOST_TEST_CONTEXT("weighing " << ++seed) {
                check(skewed_circles(seed, member_count, with_strengths), weight);
            }
        }
    }
}

struct found_above {
    double theta;
    std::map<index_type, double> weights{};

    [[nodiscard]] detail::neighbour bar() const { return {theta, 0}; }
    void offer(index_type twin_class, double weight) {
        if (weight > theta) weights[twin_class] += weight;
    }
    void offer(const detail::class_row& row) {
        for (std::size_t arc = 0; arc < row.size(); ++arc) offer(row.targets[arc], row.weight(arc));
    }
};

using ranked_edges = std::vector<std::pair<index_type, double>>;

/// By sorting the member's whole row.
ranked_edges plain_most_similar(const detail::row_source& rows, index_type member,
                                std::size_t count) {
    const auto reader = rows.reader();
    const detail::class_row row = reader->read(member);
    ranked_edges edges;
    for (std::size_t arc = 0; arc < row.size(); ++arc) {
        edges.emplace_back(row.targets[arc], row.weight(arc));
    }
    count = std::min(count, edges.size());
    std::partial_sort(edges.begin(), edges.begin() + count, edges.end(),
                      [](const auto& a, const auto& b) {
                          return std::tie(b.second, a.first) < std::tie(a.second, b.first);
                      });
    edges.resize(count);
    return edges;
}

void check_most_similar(const network& graph, const std::vector<weighted_edge>& found,
                        std::size_t count, index_type stride) {
    std::vector<ranked_edges> by_member(graph.member_count());
    for (const weighted_edge& edge : found) {
        by_member[edge.source].emplace_back(edge.target, edge.weight);
    }
    BOOST_TEST(std::ranges::is_sorted(found, {}, &weighted_edge::source));
    const auto rows = split_rows(graph.shared_rows(), detail::twin_classes(graph.member_count()));
    for (index_type member = 0; member < by_member.size(); member += stride) {
        BOOST_REQUIRE(by_member[member] == plain_most_similar(*rows, member, count));
    }
}

BOOST_AUTO_TEST_SUITE(joins)

BOOST_AUTO_TEST_CASE(the_filters_lose_no_edge_and_change_no_bit_of_a_weight) {
    const detail::workers pool(1);
    for_each_weighing(160, [&](const circle_set& circles, circle_weight weight) {
        const network whole = induce_network(circles, {.weight = weight});
        const detail::circle_graph& graph = *whole.rows().layers().circles;
        const auto reader = whole.rows().reader();
        // Each is a weight that many pairs have exactly.
        const bool is_count = weight == circle_weight::count;
        for (const double theta : {is_count ? 1 : 0.2, is_count ? 2 : 0.5}) {
            const detail::join_index index(graph, theta, pool);
            graph.with_term([&]<class Term>(Term) {
                detail::join_search<Term> join(index);
                for (index_type row = 0; row < graph.classes().count(); row += 2) {
                    found_above expected{theta};
                    expected.offer(reader->read(row));
                    found_above found{theta};
                    join.search(row, found, UINT64_MAX);
                    BOOST_REQUIRE(found.weights == expected.weights);
                    BOOST_REQUIRE(join.work_above(row, theta) >= found.weights.size());
                }
            });
        }
    });
}

BOOST_AUTO_TEST_CASE(joined_rows_are_the_same_rows_for_less_work) {
    const network whole = induce_network(skewed_circles(1, 2000, false), {.theta = 0.6});
    const network joined(join_rows(whole.shared_rows(), detail::workers(2)));
    BOOST_TEST(row_work(joined.rows()) < row_work(whole.rows()) / 2);
    BOOST_TEST(count_degrees(joined) == count_degrees(whole));
}

BOOST_AUTO_TEST_CASE(a_circle_of_everyone_is_never_read_if_it_alone_makes_no_edge) {
    circle_set_builder builder;
    const index_type everyone = builder.add_circle({}, "everyone");
    constexpr index_type pair_count = 8000;
    for (index_type member = 0; member < 2 * pair_count; ++member) {
        builder.add_membership(everyone, std::to_string(member));
        builder.add_membership(builder.add_circle({}, std::to_string(member / 2)),
                               std::to_string(member));
        builder.add_membership(builder.add_circle(), std::to_string(member));
    }
    const network graph = induce_network(
        std::move(builder).build(),
        {.theta = 1, .weight = circle_weight::count, .max_pair_work = 1000 * pair_count});
    BOOST_TEST(count_edges(graph) == pair_count);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(most_similar_members)

BOOST_AUTO_TEST_CASE(they_are_the_head_of_each_sorted_row) {
    for_each_weighing(60, [](const circle_set& circles, circle_weight weight) {
        for (const auto& [count, theta] : {std::pair{1U, 0.0}, {4U, 0.3}, {1000U, 0.0}}) {
            const network graph = induce_network(circles, {.theta = theta, .weight = weight});
            check_most_similar(graph, most_similar(graph, count), count, 3);
        }
    });
    plain_graph ties = planted_graph(1, 50, 3, 4, 0.2, true);
    ties.add(7, 7, 99.0);
    check_most_similar(ties.compact(), most_similar(ties.compact(), 3), 3, 1);
    BOOST_CHECK_THROW((void)most_similar(ties.compact(), 0), option_error);
}

BOOST_AUTO_TEST_CASE(a_join_finds_the_same_ones_with_ties_in_the_same_order) {
    const detail::workers pool(2);
    double joined_work = 0;
    double whole_work = 0;
    for_each_weighing(1000, [&](const circle_set& circles, circle_weight weight) {
        const network graph = induce_network(circles, {.weight = weight});
        const detail::similar_members search(graph.rows(), 2, pool, 0);
        check_most_similar(graph, search.find([](double) {}), 2, 23);
        joined_work += search.work();
        whole_work += static_cast<double>(row_work(graph.rows()));
    });
    // A row that the join gives up on costs half as much again.
    BOOST_TEST(joined_work < 1.25 * whole_work);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

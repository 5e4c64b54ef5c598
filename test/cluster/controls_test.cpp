#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <limits>
#include <set>

#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>

#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

struct trial {
    plain_graph plain;
    network graph;
    cluster_options options;
};

/// Graphs and circles by turns, under each algorithm and effort.
template <class Check>
void for_each_trial(const Check& check) {
    for (std::uint64_t seed = 0; seed < 36; ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        const cluster_options options{
            .resolution = seed % 5 == 0 ? 5.0 : 1.0,
            .seed = seed,
            .algorithm = seed % 4 < 2 ? algorithm::louvain : algorithm::leiden,
            .effort = seed % 9 == 8 ? effort::best : effort::fast};
        if (seed % 2 == 0) {
            const plain_graph plain = planted_graph(seed, seed == 6 ? 20000 : 90, 6, 2, 0.3, true);
            check(trial{plain, plain.compact(), options});
        } else {
            const circle_set circles = random_circles(seed, 120, 16, 18);
            check(trial{plain_induce(circles), induce_network(circles), options});
        }
    }
}

partition random_start(const trial& each) {
    detail::random_stream random(each.options.seed);
    partition start(each.plain.vertex_count);
    for (index_type& label : start) label = 10 * random.below(4);
    return start;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(controls)

BOOST_AUTO_TEST_CASE(every_community_is_connected_from_any_start) {
    for_each_trial([](trial each) {
        if (each.options.seed % 3 == 0) each.options.initial = random_start(each);
        const cluster_result found = find_communities(each.graph, each.options);
        BOOST_TEST(connected_part_count(each.plain, found.communities()) == found.community_count);
    });
}

BOOST_AUTO_TEST_CASE(levels_are_nested_and_each_is_coarser) {
    for_each_trial([](const trial& each) {
        const std::vector<partition> levels = find_communities(each.graph, each.options).levels;
        for (std::size_t level = 1; level < levels.size(); ++level) {
            std::set<std::pair<index_type, index_type>> parents;
            for (std::size_t member = 0; member < levels[level].size(); ++member) {
                parents.emplace(levels[level - 1][member], levels[level][member]);
            }
            BOOST_TEST(parents.size() == community_sizes(levels[level - 1]).size());
            BOOST_TEST(parents.size() > community_sizes(levels[level]).size());
        }
    });
}

BOOST_AUTO_TEST_CASE(no_community_is_above_the_maximum_size) {
    for_each_trial([](trial each) {
        each.options.max_size = 1 + each.options.seed % 11;
        each.options.min_size = (each.options.max_size + 1) / 2;
        if (each.options.seed % 3 == 0) each.options.initial = random_start(each);
        const cluster_result found = find_communities(each.graph, each.options);
        BOOST_TEST(std::ranges::max(community_sizes(found.communities())) <= each.options.max_size);
        BOOST_TEST(connected_part_count(each.plain, found.communities()) == found.community_count);
    });
}

BOOST_AUTO_TEST_CASE(recombining_from_a_start_partition_keeps_the_sizes_and_the_fixed_members) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const compact_graph graph = planted_graph(seed, 60, 20, 2, 0.5).compact();
        cluster_options options{.seed = seed, .effort = effort::best, .max_size = 3};
        for (index_type member = 0; member < 60; ++member) options.initial.push_back(member % 20);
        partition labels = find_communities(graph, options).communities();
        BOOST_TEST(std::ranges::max(community_sizes(labels)) <= 3U);

        options.max_size = 0;
        options.fixed.assign(20, true);
        options.fixed.resize(60, false);
        labels = find_communities(graph, options).communities();
        for (index_type member = 0; member < 20; ++member) BOOST_TEST(labels[member] == member);
    }
}

BOOST_AUTO_TEST_CASE(only_a_community_with_no_neighbour_stays_below_the_minimum_size) {
    for_each_trial([](trial each) {
        each.options.min_size = 25;
        const cluster_result found = find_communities(each.graph, each.options);
        const partition& labels = found.communities();
        const std::vector<std::size_t> sizes = community_sizes(labels);
        BOOST_TEST(std::ranges::none_of(each.plain.ends, [&](edge_ends edge) {
            return labels[edge.source] != labels[edge.target] &&
                   std::min(sizes[labels[edge.source]], sizes[labels[edge.target]]) < 25;
        }));
        const auto undersized = std::ranges::count_if(sizes, [](auto size) { return size < 25; });
        BOOST_TEST(found.undersized == static_cast<std::size_t>(undersized));
        BOOST_TEST(connected_part_count(each.plain, labels) == found.community_count);
    });
}

BOOST_AUTO_TEST_CASE(fixed_members_keep_their_community_whatever_else_is_asked) {
    for_each_trial([](trial each) {
        each.options.initial = random_start(each);
        each.options.fixed.resize(each.plain.vertex_count);
        for (std::size_t member = 0; member < each.plain.vertex_count; member += 5) {
            each.options.fixed[member] = true;
        }
        each.options.max_size = each.options.seed % 3 == 0 ? 4 : 0;
        each.options.min_size = 3;
        const partition labels = find_communities(each.graph, each.options).communities();
        const std::vector<std::size_t> sizes = community_sizes(labels);
        for (std::size_t member = 0; member < labels.size(); ++member) {
            if (each.options.fixed[member]) {
                BOOST_TEST(labels[member] == each.options.initial[member]);
            } else if (each.options.max_size != 0) {
                BOOST_TEST(sizes[labels[member]] <= each.options.max_size);
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(communities_keep_their_old_numbers_and_new_ones_follow) {
    plain_graph graph = bridge();
    graph.add(6, 7);
    const partition start{5, 5, 2, 2, 2, no_index, no_index, no_index};
    BOOST_TEST(find_communities(graph.compact(), {.initial = start}).communities() ==
               (partition{5, 5, 5, 2, 2, 2, 6, 6}));
}

BOOST_AUTO_TEST_CASE(the_constant_potts_model_has_no_resolution_limit) {
    // Modularity pairs up neighbours on a long ring of triangles (Fortunato and Barthélemy 2007).
    plain_graph ring;
    for (index_type corner = 0; corner < 180; ++corner) {
        ring.add(corner, corner / 3 * 3 + (corner + 1) % 3);
        if (corner % 3 == 2) ring.add(corner, (corner + 1) % 180);
    }
    BOOST_TEST(find_communities(ring.compact()).community_count < 40U);
    const cluster_options potts{
        .resolution = 0.5, .algorithm = algorithm::leiden, .objective = objective::constant_potts};
    BOOST_TEST(find_communities(ring.compact(), potts).community_count == 60U);
}

BOOST_AUTO_TEST_CASE(the_constant_potts_model_joins_a_pair_whose_weight_is_above_the_resolution) {
    const auto count = [](double resolution) {
        const plain_graph pair{2, {{0, 1}}, {3.0}};
        return find_communities(pair.compact(),
                                {.resolution = resolution, .objective = objective::constant_potts})
            .community_count;
    };
    BOOST_TEST(count(2.9) == 1U);
    BOOST_TEST(count(3.1) == 2U);
}

BOOST_AUTO_TEST_CASE(degrees_as_vertex_weights_give_modularity_under_either_objective) {
    const std::vector<double> degrees{6, 6, 9, 9, 6, 6};
    const compact_graph graph = bridge(3).compact();
    // The triangles part at a resolution of 2/7.
    for (const double resolution : {0.28, 0.29}) {
        const std::size_t expected = resolution < 2.0 / 7 ? 1 : 2;
        cluster_options options{.resolution = resolution, .vertex_weights = degrees};
        BOOST_TEST(find_communities(graph, options).community_count == expected);
        options.objective = objective::constant_potts;
        options.resolution /= 42;
        BOOST_TEST(find_communities(graph, options).community_count == expected);
    }
}

BOOST_AUTO_TEST_CASE(options_out_of_range_are_refused) {
    const std::vector<cluster_options> wrong{
        {.resolution = -1},
        {.resolution = std::numeric_limits<double>::quiet_NaN()},
        {.vertex_weights = {1, 1, 1, 1, 1, -1}},
        {.initial = {0, 1}},
        {.fixed = std::vector(6, true)},
        {.min_size = 3, .max_size = 2}};
    for (const cluster_options& options : wrong) {
        BOOST_CHECK_THROW(static_cast<void>(find_communities(bridge().compact(), options)),
                          option_error);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

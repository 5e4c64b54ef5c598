#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <barrier>
#include <future>
#include <memory>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>

#include "cluster/budget.hpp"
#include "cluster/engine.hpp"
#include "support/communicator.hpp"
#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

/// Repeated edges would add up to weights, and the engine reads a graph with none in its own way.
compact_graph without_weights(const plain_graph& plain) {
    compact_graph graph(plain.vertex_count, plain.ends, {}, repeats::once);
    BOOST_TEST_REQUIRE(graph.weights().empty());
    return graph;
}

/// Large enough to be cut into blocks that move at the same time.
std::vector<network> large_networks() {
    return {without_weights(planted_graph(1, 15000, 300, 4, 0.4)),
            planted_graph(2, 15000, 300, 4, 0.4, true).compact(),
            induce_network(random_circles(3, 9000, 4000, 24)),
            induce_network(liked_items(4, 2500), {.max_pair_work = 3000})};
}

std::vector<cluster_options> assorted_options() {
    return {{.seed = 1},
            {.seed = 2, .algorithm = algorithm::leiden},
            {.resolution = 3, .seed = 3, .min_size = 10, .max_size = 40}};
}

struct meeting {
    explicit meeting(unsigned size) : gate(size), offers(size) {}

    std::barrier<> gate;
    std::vector<std::span<const std::byte>> offers;
};

/// Ranks that are threads of this process.
class thread_communicator final : public detail::communicator {
public:
    thread_communicator(meeting& all, unsigned rank) : all_(all), rank_(rank) {}

    [[nodiscard]] unsigned rank() const noexcept override { return rank_; }
    [[nodiscard]] unsigned size() const noexcept override {
        return static_cast<unsigned>(all_.offers.size());
    }

    void add_up(std::span<std::uint8_t> counts) override {
        std::vector<std::uint8_t> all(counts.begin(), counts.end());
        share(all);
        std::ranges::fill(counts, 0);
        for (unsigned rank = 0; rank < size(); ++rank) {
            detail::add_counts(&all[rank * counts.size()], counts);
        }
    }

private:
    std::vector<std::byte> all_gather(std::span<const std::byte> own,
                                      std::size_t /*element_size*/) override {
        all_.offers[rank_] = own;
        all_.gate.arrive_and_wait();
        std::vector<std::byte> gathered;
        for (const auto offer : all_.offers)
            gathered.insert(gathered.end(), offer.begin(), offer.end());
        all_.gate.arrive_and_wait();
        return gathered;
    }

    meeting& all_;
    unsigned rank_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(determinism)

BOOST_AUTO_TEST_CASE(threads_change_neither_the_result_nor_the_moves) {
    for (const network& graph : large_networks()) {
        for (cluster_options options : assorted_options()) {
            const auto run = [&](unsigned threads) {
                std::vector<index_type> moves;
                options.threads = threads;
                const cluster_result found =
                    find_communities(graph, options, {.move_vertex = [&](const move_event& move) {
                                         moves.insert(moves.end(), {move.node, move.from, move.to});
                                     }});
                return std::tuple(found.levels, found.modularity, moves);
            };
            const auto alone = run(1);
            BOOST_TEST((run(2) == alone));
            BOOST_TEST((run(8) == alone));
        }
    }
}

BOOST_AUTO_TEST_CASE(rows_on_demand_give_the_same_result_as_stored_ones) {
    for (const network& graph : large_networks()) {
        for (const cluster_options& options : assorted_options()) {
            const std::vector<partition> stored = detail::engine(graph).run(options).levels;
            for (const std::size_t row_bytes : {0, 400000}) {
                BOOST_TEST((detail::engine(graph, row_bytes).run(options).levels == stored));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(every_rank_gets_the_result_of_a_lone_process) {
    for (const network& graph : large_networks()) {
        for (cluster_options options : assorted_options()) {
            options.threads = 1;
            const cluster_result alone = find_communities(graph, options);
            meeting all(1 + static_cast<unsigned>(options.seed));
            std::vector<std::future<cluster_result>> ranks;
            for (unsigned rank = 0; rank < all.offers.size(); ++rank) {
                const network share(graph.shared_rows(),
                                    std::make_shared<thread_communicator>(all, rank));
                ranks.push_back(std::async(std::launch::async,
                                           [=] { return find_communities(share, options); }));
            }
            for (std::future<cluster_result>& rank : ranks) {
                const cluster_result found = rank.get();
                BOOST_TEST((found.levels == alone.levels));
                BOOST_TEST(found.modularity == alone.modularity);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(the_order_of_edges_does_not_matter) {
    plain_graph plain = planted_graph(4, 15000, 300, 4, 0.4);
    const partition forwards = find_communities(plain.compact()).communities();
    std::ranges::reverse(plain.ends);
    BOOST_TEST(find_communities(plain.compact()).communities() == forwards);
}

BOOST_AUTO_TEST_CASE(an_engine_that_has_run_before_gives_what_a_new_one_does) {
    const network graph = induce_network(random_circles(5, 300, 8, 120));
    detail::engine reused(graph);
    for (const double resolution : {1.0, 20.0, 20.0, 1.0}) {
        BOOST_TEST((reused.run({.resolution = resolution}).levels ==
                    find_communities(graph, {.resolution = resolution}).levels));
    }
}

BOOST_AUTO_TEST_CASE(the_seed_matters) {
    const compact_graph graph = planted_graph(6, 2000, 200, 2, 0.5).compact();
    BOOST_TEST(find_communities(graph, {.seed = 1}).communities() !=
               find_communities(graph, {.seed = 2}).communities());
}

BOOST_AUTO_TEST_CASE(a_budget_that_cannot_be_kept_is_refused) {
    BOOST_CHECK_THROW(static_cast<void>(find_communities(bridge().compact(), {.max_memory = 1000})),
                      limit_error);
}

BOOST_AUTO_TEST_CASE(levels_that_outgrow_the_plan_must_fit_in_the_budget) {
    detail::level_budget memory(0, 1'000'000, 1000);
    BOOST_TEST(memory.admit_level(900'000) == 0U);
    BOOST_CHECK_THROW(static_cast<void>(memory.admit_level(900'000)), limit_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

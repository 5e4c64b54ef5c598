#include <algorithm>
#include <cstddef>
#include <limits>
#include <set>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <circlet/detect_communities.hpp>
#include <circlet/error.hpp>
#include <circlet/louvain_communities.hpp>
#include <circlet/modularity.hpp>

#include "bgl/bridge.hpp"

namespace circlet::test {
namespace {

using visited_graph = graph_of<double>;
using visited_level = level_view<std::size_t>;

enum class reaction { stop, fail };

/// Notes each event as a letter, and reacts to the one at `trigger`.
struct recorder : default_louvain_visitor {
    std::size_t trigger = std::numeric_limits<std::size_t>::max();
    reaction reacts = reaction::stop;
    std::string kinds;
    std::vector<std::size_t> details;
    std::set<std::thread::id> threads;

    control note(char kind, std::size_t detail) {
        const bool triggered = kinds.size() == trigger;
        kinds += kind;
        details.push_back(detail);
        threads.insert(std::this_thread::get_id());
        if (triggered && reacts == reaction::fail) throw std::domain_error("from the visitor");
        return triggered ? control::stop : control::proceed;
    }

    void initialize_vertex(std::size_t v, const auto& /*g*/) { note('i', v); }
    void start_level(const level_event& level, const auto& /*g*/) { note('[', level.node_count); }
    void move_vertex(move_event move, const auto& /*g*/) { note('m', move.node ^ move.to); }
    control finish_sweep(const sweep_event& sweep, const auto& /*g*/) {
        return note('s', sweep.moves);
    }
    control finish_level(const auto& level, const auto& /*g*/) {
        return note(']', level.community_count);
    }
    void finish_vertex(std::size_t v, const auto& /*g*/) { note('f', v); }
};

template <class Visitor>
cluster_result visit(const visited_graph& g, label_list& labels, Visitor&& visitor,
                     const cluster_options& options = {}) {
    labels.assign(num_vertices(g), 999);
    return louvain_communities(g, get(boost::edge_weight, g), map_over(g, labels), options,
                               visitor);
}

std::string events_of(const visited_graph& g, algorithm method) {
    label_list labels;
    recorder all;
    visit(g, labels, all, {.algorithm = method});
    return all.kinds;
}

/// Replays the moves of each level on the communities that it started with.
struct replayer : default_louvain_visitor {
    partition of_node;
    std::size_t levels = 0;

    void start_level(const visited_level& level, const visited_graph& /*g*/) {
        of_node.assign(level.communities.begin(), level.communities.end());
    }
    void move_vertex(const move_event& move, const visited_graph& /*g*/) {
        BOOST_REQUIRE(of_node.at(move.node) == move.from);
        of_node[move.node] = move.to;
    }
    void finish_level(const visited_level& level, const visited_graph& g) {
        partition replayed;
        partition reported;
        for (std::size_t v = 0; v < num_vertices(g); ++v) {
            replayed.push_back(of_node.at(level.node_of(v)));
            reported.push_back(level.community_of(v));
        }
        BOOST_TEST(number_by_size(replayed) == number_by_size(reported));
        BOOST_CHECK_CLOSE(modularity(g, get(boost::edge_weight, g), reported.data()), level.quality,
                          1e-3);
        ++levels;
    }
};

struct label_reader final : default_louvain_visitor {
    const label_list* labels = nullptr;
    label_list seen;

    void finish_vertex(std::size_t v, const visited_graph& /*g*/) { seen.push_back((*labels)[v]); }
};

struct canceller : default_louvain_visitor {
    std::stop_source source;

    void start_level(const level_event& /*level*/, const visited_graph& /*g*/) const {
        source.request_stop();
    }
};

BOOST_AUTO_TEST_SUITE(visitors)

BOOST_AUTO_TEST_CASE(vertex_events_enclose_the_levels) {
    const std::string kinds = events_of(make_bridge(), algorithm::louvain);
    BOOST_TEST(kinds.starts_with("iiiiii[m"), kinds);
    BOOST_TEST(kinds.ends_with("]ffffff"), kinds);
    BOOST_TEST(std::count(kinds.begin(), kinds.end(), '[') ==
               std::count(kinds.begin(), kinds.end(), ']'));
}

BOOST_AUTO_TEST_CASE(events_come_on_the_calling_thread_and_alike_for_any_threads) {
    const visited_graph g = make_graph(planted_groups(1000, 1));
    label_list unwatched;
    label_list labels;
    recorder serial;
    recorder parallel;
    visit(g, unwatched, default_louvain_visitor());
    visit(g, labels, serial, {.threads = 1});
    visit(g, labels, parallel, {.threads = 8});

    BOOST_CHECK(serial.kinds == parallel.kinds);
    BOOST_CHECK(serial.details == parallel.details);
    BOOST_CHECK(parallel.threads == std::set{std::this_thread::get_id()});
    BOOST_TEST(labels == unwatched);
}

BOOST_AUTO_TEST_CASE(the_moves_of_a_level_lead_to_its_communities) {
    label_list labels;
    replayer replay;
    visit(make_graph(planted_groups(20, 2)), labels, replay);
    BOOST_TEST(replay.levels > 1U);
}

BOOST_AUTO_TEST_CASE(finish_vertex_sees_the_final_label) {
    label_list labels;
    label_reader reader;
    reader.labels = &labels;
    visit(make_bridge(), labels, reader);
    BOOST_TEST(reader.seen == bridge_triangles);
}

BOOST_AUTO_TEST_CASE(stopping_at_any_sweep_or_level_leaves_a_valid_partition) {
    const plain_graph plain = planted_groups(5, 3);
    const visited_graph g = make_graph(plain);
    for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
        const std::string kinds = events_of(g, method);
        for (std::size_t at = 0; at < kinds.size(); ++at) {
            if (kinds[at] != 's' && kinds[at] != ']') continue;
            label_list labels;
            recorder stopper;
            stopper.trigger = at;
            const cluster_result found = visit(g, labels, stopper, {.algorithm = method});

            BOOST_TEST(found.stopped);
            BOOST_TEST(stopper.kinds.find('m', at) == std::string::npos);
            BOOST_TEST(*std::max_element(labels.begin(), labels.end()) + 1 ==
                       found.community_count);
            BOOST_TEST(connected_part_count(plain, narrowed(labels)) == found.community_count);
            BOOST_CHECK_CLOSE(modularity(g, get(boost::edge_weight, g), labels.data()),
                              found.modularity, 1e-9);
        }
    }
}

BOOST_AUTO_TEST_CASE(throwing_at_any_event_leaves_the_map_as_it_was) {
    const visited_graph g = make_graph(planted_groups(2, 4));
    for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
        const std::size_t count = events_of(g, method).size();
        for (std::size_t at = 0; at < count; ++at) {
            label_list labels;
            recorder thrower;
            thrower.trigger = at;
            thrower.reacts = reaction::fail;
            BOOST_CHECK_THROW(visit(g, labels, thrower, {.algorithm = method}), std::domain_error);
            BOOST_TEST(labels == label_list(num_vertices(g), 999));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_stop_token_cancels_and_leaves_the_map_as_it_was) {
    label_list labels;
    const canceller visitor;
    BOOST_CHECK_THROW(visit(make_bridge(), labels, visitor, {.stop = visitor.source.get_token()}),
                      cancelled);
    BOOST_TEST(labels == label_list(6, 999));
}

BOOST_AUTO_TEST_CASE(only_the_handlers_that_exist_reach_the_engine) {
    const visited_graph g;
    const canceller visitor;
    const auto member_of = [](std::size_t v) { return static_cast<index_type>(v); };
    const detail::visitor_calls<const canceller, std::size_t, visited_graph> calls(visitor, g);
    const event_handlers handlers = calls.handlers(member_of);
    BOOST_CHECK(handlers.start_level);
    BOOST_CHECK(!handlers.move_vertex && !handlers.finish_sweep && !handlers.finish_level);
}

BOOST_AUTO_TEST_CASE(on_circles_the_first_level_has_a_node_for_each_class_of_twins) {
    const circle_set circles({{.members = {"a", "b", "c"}}, {.members = {"c", "d", "e"}}});
    recorder visitor;
    const cluster_result found = detect_communities(circles, {}, visitor);
    BOOST_TEST(visitor.kinds.starts_with("iiiii["), visitor.kinds);
    BOOST_TEST(visitor.kinds.ends_with("]fffff"), visitor.kinds);
    BOOST_TEST(visitor.details.at(5) == 3U);
    BOOST_TEST(found.communities() == detect_communities(circles).communities());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test

#include <boost/test/unit_test.hpp>

#include <span>
#include <vector>

#include "cluster/outer_arcs.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

using detail::row_weight;

struct random_row {
    random_row(std::size_t length, detail::random_stream& random) : label_of(200) {
        for (index_type& label : label_of) label = random.below(3);
        for (std::size_t arc = 0; arc < length; ++arc) {
            targets.push_back(random.below(label_of.size()));
            weights.push_back(1 + random.below(1U << 24U));
        }
    }

    template <class Weights>
    void check(detail::outer_arc_list& list) const {
        constexpr bool plain = detail::is_plain<Weights>;
        constexpr index_type own = 1;
        const detail::arcs row{targets, plain ? nullptr : weights.data()};
        list.clear(targets.size());
        const detail::outer_arcs found =
            list.add<Weights>(row, label_of.data(), own, [](index_type) {});
        const std::span<const index_type> labels = list.labels();
        const auto listed = list.weights<Weights>();

        detail::outer_arcs wanted{};
        for (std::size_t arc = 0; arc < targets.size(); ++arc) {
            const row_weight weight = plain ? 1 : weights[arc];
            wanted.total += weight;
            if (label_of[targets[arc]] == own) continue;
            BOOST_REQUIRE(wanted.count < labels.size());
            BOOST_TEST(labels[wanted.count] == label_of[targets[arc]]);
            BOOST_TEST(listed[wanted.count] == weight);
            wanted.weight += weight;
            ++wanted.count;
        }
        BOOST_TEST(found.count == wanted.count);
        BOOST_TEST(found.weight == wanted.weight);
        BOOST_TEST(found.total == wanted.total);
    }

    std::vector<index_type> label_of;
    std::vector<index_type> targets;
    std::vector<row_weight> weights;
};

}  // namespace

BOOST_AUTO_TEST_CASE(outer_arcs_are_listed_alike_with_and_without_wide_vectors) {
    detail::random_stream random(1);
    for (const bool wide : {false, detail::has_wide_vectors()}) {
        detail::outer_arc_list list(50, 200, wide);
        for (std::size_t length = 0; length <= 100; ++length) {
            const random_row row(length, random);
            row.check<detail::unit_weights>(list);
            row.check<const row_weight*>(list);
        }
    }
}

}  // namespace circlet::test

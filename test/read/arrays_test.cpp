#include <map>

#include <circlet/arrays.hpp>

#include "read/reading.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

template <class Id>
coded_ids coded(const std::vector<Id>& ids) {
    id_coder coder;
    coder.add(ids);
    return std::move(coder).finish();
}

id_column as_column(const coded_ids& column) {
    return {column.ids, column.codes};
}

using matrix_cells = std::map<std::pair<index_type, index_type>, double>;

matrix_cells cells_after_reading(const matrix_cells& cells, std::size_t size, bool directed) {
    std::vector<std::uint64_t> offsets(size + 1);
    std::vector<index_type> columns;
    std::vector<double> values;
    for (const auto& [place, value] : cells) {
        for (std::size_t row = place.first; row < size; ++row) ++offsets[row + 1];
        columns.push_back(place.second);
        values.push_back(value);
    }
    matrix_cells found;
    graph_from_matrix({offsets, columns, values}, directed)
        .for_each_edge([&](edge_ends ends, double weight) {
            found[{ends.source, ends.target}] = weight;
            if (!directed) found[{ends.target, ends.source}] = weight;
        });
    return found;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(arrays, reading)

BOOST_AUTO_TEST_CASE(columns_give_what_their_rows_in_a_file_give) {
    const coded_ids numbers = coded<std::int64_t>({10, -3, -3, 9, 10, 5'000'000'000});
    const coded_ids words = coded<std::string_view>({"\u00e9", "b", "e\u0301", "9", "b", "b"});
    const std::vector<double> values{1, 2, 0.5, 0, 4, 1};
    const std::string rows = "10,\u00e9,1\n-3,b,2\n-3,e\u0301,0.5\n9,9,0\n10,b,4\n5000000000,b,1\n";

    BOOST_TEST(shown(circles_from_columns(as_column(numbers), as_column(words), {}, values)) ==
               circles("c.csv", "member,circle,weight\n" + rows));
    BOOST_TEST(shown(cascades_from_columns(as_column(words), as_column(numbers), values)) ==
               cascades("t.csv", "member,cascade,time\n" + rows));
    const named_graph built = graph_from_columns(as_column(numbers), as_column(words), values);
    const named_graph read = read_compact_graph(write("g.csv", "source,target,weight\n" + rows));
    BOOST_TEST(shown(built) == shown(read));
    BOOST_TEST((built.names == read.names));
}

BOOST_AUTO_TEST_CASE(columns_that_do_not_fit_are_refused) {
    const name_table ids{"a"};
    const std::vector<index_type> one{0};
    const std::vector<index_type> two{0, 1};
    CHECK_REFUSED(circles_from_columns({ids, one}, {ids, two}), "1 rows, but another 2");
    CHECK_REFUSED(graph_from_columns({ids, two}, {ids, two}), "the code 1");
    CHECK_REFUSED(graph_from_matrix({std::vector<std::uint64_t>{0, 3}, two}), "do not fit");
    CHECK_REFUSED(graph_from_matrix({std::vector<std::uint64_t>{0, 2}, two}), "no column 1");
}

BOOST_AUTO_TEST_CASE(a_matrix_keeps_its_cells_and_must_be_symmetric_unless_directed) {
    constexpr index_type size = 12;
    detail::random_stream random(0);
    for (int trial = 0; trial < 50; ++trial) {
        matrix_cells cells;
        for (int edge = 0; edge < 10; ++edge) {
            const index_type row = random.below(size);
            const index_type column = random.below(size);
            cells[{row, column}] = cells[{column, row}] = 1.0 + random.below(1 + trial % 3);
        }
        BOOST_TEST((cells_after_reading(cells, size, false) == cells));
        cells[{2, 7}] += 1;
        BOOST_TEST((cells_after_reading(cells, size, true) == cells));
        CHECK_REFUSED(cells_after_reading(cells, size, false), "not symmetric", "(2, 7)");
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

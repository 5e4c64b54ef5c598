// NMI, AMI and ARI all follow from the contingency table of two partitions. Only its occupied
// cells are visited, a row at a time.

#include <circlet/agreement.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "score/expected_information.hpp"
#include "support/accumulator.hpp"
#include "support/grouping.hpp"

namespace circlet {
namespace {

/// What the scores need to know of the communities of a partition, or of the cells of the table.
struct size_summary {
    /// The pairs of members that are together.
    std::uint64_t pairs = 0;
    /// In extended precision: AMI subtracts entropies that may differ only in their last digits.
    long double entropy = 0.0;
};

size_summary summarise(std::span<const std::size_t> sizes, std::size_t members) {
    size_summary summary;
    for (const std::size_t size : sizes) {
        summary.pairs += size * (size - 1) / 2;
        if (size > 1) summary.entropy -= size * static_cast<long double>(std::log(size));
    }
    summary.entropy = summary.entropy / members + std::log(members);
    return summary;
}

std::vector<std::size_t> cell_sizes(const detail::grouping& rows,
                                    std::span<const index_type> columns, std::size_t column_count) {
    std::vector<std::size_t> sizes;
    detail::accumulator<index_type> cells(column_count);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (const index_type member : rows[row]) cells.add(columns[member], 1);
        cells.drain([&](index_type, index_type size) { sizes.push_back(size); });
    }
    return sizes;
}

double adjusted_rand(std::uint64_t in_first, std::uint64_t in_second, std::uint64_t in_both,
                     std::size_t members) {
    const std::uint64_t pairs = members * (members - 1) / 2;
    const auto both = static_cast<double>(in_both);
    const auto only_first = static_cast<double>(in_first - in_both);
    const auto only_second = static_cast<double>(in_second - in_both);
    const auto neither = static_cast<double>(pairs - in_first - (in_second - in_both));
    return 2 * (both * neither - only_first * only_second) /
           ((both + only_first) * (only_first + neither) +
            (both + only_second) * (only_second + neither));
}

}  // namespace

agreement measure_agreement(std::span<const index_type> first, std::span<const index_type> second) {
    partition rows;
    partition columns;
    for (std::size_t member = 0; member < std::min(first.size(), second.size()); ++member) {
        if (first[member] == no_index || second[member] == no_index) continue;
        rows.push_back(first[member]);
        columns.push_back(second[member]);
    }
    const std::size_t members = rows.size();
    const std::size_t row_count = detail::renumber(rows);
    const std::size_t column_count = detail::renumber(columns);

    // These are the only cases in which a score would divide by zero, or round away from 0 or 1.
    if (rows == columns) return {members, 1.0, 1.0, 1.0};
    if (row_count == 1 || column_count == 1) return {members, 0.0, 0.0, 0.0};

    const std::vector<std::size_t> row_sizes = community_sizes(rows);
    const std::vector<std::size_t> column_sizes = community_sizes(columns);
    const size_summary of_rows = summarise(row_sizes, members);
    const size_summary of_columns = summarise(column_sizes, members);
    const size_summary of_cells =
        summarise(cell_sizes({rows, row_count}, columns, column_count), members);

    const long double mean_entropy = (of_rows.entropy + of_columns.entropy) / 2;
    const long double information = std::max(0.0L, 2 * mean_entropy - of_cells.entropy);
    const double expected = detail::expected_information(row_sizes, column_sizes);
    const bool same_for_any_shuffle = row_count == members || column_count == members;
    return {.members = members,
            .nmi = static_cast<double>(information / mean_entropy),
            .ami = same_for_any_shuffle
                       ? 0.0
                       : static_cast<double>((information - expected) / (mean_entropy - expected)),
            .ari = adjusted_rand(of_rows.pairs, of_columns.pairs, of_cells.pairs, members)};
}

}  // namespace circlet

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/named_graph.hpp>
#include <circlet/run_limits.hpp>

/// \file
/// Data that is already in memory, as the columns of a data frame or as a sparse matrix. The result
/// is what the readers give for the same rows in a file, but that no cell is split or trimmed. Each
/// call throws `input_error` for a bad id, code or weight, and for columns of unequal length.

namespace circlet {

/// A view of a column of ids: row `i` holds `ids[codes[i]]`.
struct id_column {
    const name_table& ids;
    std::span<const index_type> codes;
};

/// The distinct ids of a column in the order in which they appear, and the code of each row.
struct coded_ids {
    name_table ids{};
    detail::buffer<index_type> codes{};
};

/// Codes a column, some rows at a time. The id of a number is its decimal text.
class id_coder {
public:
    explicit id_coder(std::size_t expected_rows = 0);
    id_coder(const id_coder&) = delete;
    id_coder& operator=(const id_coder&) = delete;
    ~id_coder();

    void add(std::span<const std::string_view> ids);
    void add(std::span<const std::int64_t> ids);

    /// Spellings of one id that differ in their Unicode form keep their own codes.
    [[nodiscard]] coded_ids finish() &&;

private:
    struct state;
    std::unique_ptr<state> state_;
};

/// `ids` as a `circle_set` would hold them, for `find_names`: checked, and in form NFC.
[[nodiscard]] name_table checked_ids(const name_table& ids);

/// A membership in each row. Ids that no row holds are members in no circle and, if there are no
/// `owners`, empty circles. An empty name is no name. `strengths` has one for each row, or none.
[[nodiscard]] circle_set circles_from_columns(id_column members, id_column circles,
                                              std::optional<id_column> owners = std::nullopt,
                                              std::span<const double> strengths = {},
                                              const run_limits& limits = {});

/// An adoption in each row. Times that are `dated` are seconds since 1970 began.
[[nodiscard]] cascade_set cascades_from_columns(id_column cascades, id_column members,
                                                std::span<const double> times, bool dated = false,
                                                const run_limits& limits = {});

struct graph_reading {
    bool directed = false;
    /// What a pair weighs that is listed more than once with no weight. Weights always add up.
    repeats repeated = repeats::once;
};

/// An edge in each row. Vertices are numbered as they first appear.
[[nodiscard]] named_graph graph_from_columns(id_column sources, id_column targets,
                                             std::span<const double> weights = {},
                                             graph_reading reading = {},
                                             const run_limits& limits = {});

/// A view of a square matrix in compressed rows, which need not be sorted. Repeats add up.
struct sparse_matrix {
    std::span<const std::uint64_t> offsets;
    std::span<const index_type> columns;
    /// None stand for a 1 in each entry.
    std::variant<std::span<const double>, std::span<const float>> values{};
};

/// The graph of an adjacency matrix, whose diagonal holds the weights of loops. Unless it is
/// `directed`, the matrix must be symmetric to six digits, and its lower triangle counts.
[[nodiscard]] compact_graph graph_from_matrix(const sparse_matrix& matrix, bool directed = false,
                                              const run_limits& limits = {});

enum class table_contents { circles, partition, graph, cascades };

/// A column by its place, and what it holds, as `read_options::columns` spells that.
struct chosen_column {
    std::string_view role;
    std::size_t place;
};

/// The columns that a reader would take under these headings, given `read_options::columns`. Empty
/// if one that it needs is not there.
[[nodiscard]] std::vector<chosen_column> choose_columns(table_contents contents,
                                                        std::span<const std::string> headings,
                                                        std::string_view columns = {});

}  // namespace circlet

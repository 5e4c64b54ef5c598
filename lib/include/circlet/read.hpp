#pragma once

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/compact_graph.hpp>
#include <circlet/message.hpp>
#include <circlet/name_table.hpp>
#include <circlet/named_graph.hpp>
#include <circlet/named_partition.hpp>
#include <circlet/run_limits.hpp>

/// \file
/// The readers; docs/formats.md describes what they take. Each throws `input_error` for an input
/// that is unreadable, empty, malformed or ambiguous, `limit_error` for one past a stated limit,
/// and `option_error` for a format or columns that do not apply to it.

namespace circlet {

enum class file_format {
    automatic,  ///< by the file's name or its header
    circles,    ///< a circle on each line: its name, then its members
    groups,     ///< a circle or community on each line, with no name
    table,      ///< columns: memberships, edges, a partition or cascades
    hif,        ///< the Hypergraph Interchange Format
    edges,      ///< an edge on each line
    metis,
    matrix_market,
    gml,
    graphml,
    labels,  ///< a partition: line i holds the label of member i, counted from 1
    json,    ///< a partition as circlet writes it, a node-link graph, or HIF for circles
    netinf,
    matrix,   ///< members down and circles across; for a graph, members both ways
    columns,  ///< a circle in each column, under its name
    xlsx,
    ods,
    gmt,      ///< a gene set on each line: its name, a description, then its members
    vcard,    ///< contacts, whose categories are circles
    adjlist,  ///< a vertex on each line, then its neighbours
    pajek,
    lgl,     ///< a vertex after `#`, then a line for each of its neighbours
    konect,  ///< the `out.*` files of KONECT: a graph, or circles if it has two modes
};

/// The format that the command's `--format` calls `name`. Throws `option_error`, listing the names.
[[nodiscard]] file_format parse_file_format(std::string_view name);
[[nodiscard]] std::string_view to_string(file_format format);

struct read_options {
    file_format format = file_format::automatic;
    /// What a table's columns hold, separated by commas. Either in order, with `-` for a column to
    /// skip (`circle,-,member`), or by their headings (`member=Pupil,circle=Choir,skip=Age`).
    /// `member` and `circle` may be given more than once.
    std::string columns{};
    /// What separates several circles, or members, in one cell; `none` keeps each cell whole. By
    /// default, the column as a whole shows it.
    std::string split{};
    /// A workbook's sheet, by its name or its number from 1. By default, the only one that suits.
    std::string sheet{};
    /// Ids and names that stand for none, separated by commas: `N/A,None`.
    std::string missing{};
    /// Whether ids or names that differ only in case, in spaces or as `1e+05` and `100000` do are
    /// one.
    bool merge_spellings = false;
    /// What a pair weighs that is listed more than once with no weight. Weights always add up.
    repeats repeated = repeats::once;
    /// Whether a graph keeps its arcs. An edge of a file that declares itself undirected is then an
    /// arc each way, and a file with both kinds is an `input_error`.
    bool directed = false;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
    /// Is told, in one line each, of how a table was read, of what was passed over, and of ids that
    /// may be slips.
    std::function<void(const message&)> notify{};
    /// Is told of each file on disk that gave data, once it is read. It may throw.
    std::function<void(const std::filesystem::path&)> used{};
};

/// One path or several: files, folders, gzip files, tar or zip archives, or `-` for standard input.
class input_paths {
public:
    using path = std::filesystem::path;

    template <std::convertible_to<path> Path>
    input_paths(const Path& one) : paths_{path(one)} {}
    input_paths(std::initializer_list<path> paths) : paths_(paths) {}
    input_paths(std::vector<path> paths) : paths_(std::move(paths)) {}
    input_paths(const std::vector<std::string>& paths) : paths_(paths.begin(), paths.end()) {}

    [[nodiscard]] auto begin() const noexcept { return paths_.begin(); }
    [[nodiscard]] auto end() const noexcept { return paths_.end(); }

private:
    std::vector<path> paths_;
};

/// The circles of all the inputs, which may differ in format, as one set.
[[nodiscard]] circle_set read_circles(const input_paths& paths, const read_options& options = {});

/// The edges of all the inputs as one graph. Vertices are numbered as they first appear.
[[nodiscard]] named_graph read_compact_graph(const input_paths& paths,
                                             const read_options& options = {});

/// The same, arranged as by `align(graph, members, dropped)`.
[[nodiscard]] named_graph read_compact_graph(const input_paths& paths, const name_table& members,
                                             const name_table& dropped,
                                             const read_options& options = {});

/// Ego networks as SNAP publishes them. Nobody is dropped: `circle_set::without_members` and
/// `align` remove the egos.
struct ego_data {
    circle_set circles{};
    /// The merged `.edges` files; it has no vertex where there are none.
    named_graph ties{};
    /// The stems of the `.circles` and `.edges` files, and any other owners, in byte order.
    name_table egos{};
    /// The stems of the `.edges` files, in byte order.
    name_table egos_with_ties{};
    /// For each of `egos_with_ties`, one circle of everyone named in its `.edges` and `.feat`
    /// files. The files leave out the ties between an ego and these alters.
    circle_set alters{};
};

/// The circles and the `.edges` files of the inputs, in one pass over each archive.
[[nodiscard]] ego_data read_ego_data(const input_paths& paths, const read_options& options = {});

/// A partition from any tool. A member with two labels is an `input_error`.
[[nodiscard]] named_partition read_partition(const input_paths& paths,
                                             const read_options& options = {});

/// Groups that may overlap, such as a ground truth, from any format of partitions or of circles.
/// Labels become the names of circles; `as_partition` tells whether they overlap.
[[nodiscard]] circle_set read_groups(const input_paths& paths, const read_options& options = {});

/// Tables of cascade, member and time, or NetInf's format, as one set.
[[nodiscard]] cascade_set read_cascades(const input_paths& paths, const read_options& options = {});

}  // namespace circlet

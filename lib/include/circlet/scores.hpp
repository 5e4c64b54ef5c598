#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include <circlet/measure.hpp>
#include <circlet/network.hpp>
#include <circlet/partition.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// The scores of a set S with n_S members, inner weight m_S and boundary weight c_S, in a graph of
/// n members and weight m. A score that would divide by zero is empty. A loop is an inner edge.
struct community_score {
    std::size_t size = 0;
    /// c_S / (2 m_S + c_S)
    std::optional<double> conductance{};
    /// c_S / (n_S (n - n_S))
    std::optional<double> cut_ratio{};
    /// The share of S in a triangle wholly inside S.
    std::optional<double> tpr{};
    /// The share of S with under half of their degree inside S.
    std::optional<double> flake_odf{};
    /// The mean of outer degree / degree, over the members that have an edge.
    std::optional<double> avg_odf{};
    /// The maximum of the same.
    std::optional<double> max_odf{};
    /// c_S / n_S
    std::optional<double> expansion{};
    /// conductance + c_S / (2 (m - m_S) + c_S)
    std::optional<double> normalized_cut{};
    /// The number of inner edges / (n_S (n_S - 1) / 2)
    std::optional<double> density{};
    /// The share of S whose inner degree is above the whole graph's median degree.
    std::optional<double> fomd{};
};

struct score_column {
    std::string_view name;
    std::optional<double> community_score::*value;
};

/// Every score by name, in the order that tables list them.
inline constexpr std::array<score_column, 10> score_columns{{
    {"conductance", &community_score::conductance},
    {"cut_ratio", &community_score::cut_ratio},
    {"tpr", &community_score::tpr},
    {"flake_odf", &community_score::flake_odf},
    {"avg_odf", &community_score::avg_odf},
    {"max_odf", &community_score::max_odf},
    {"expansion", &community_score::expansion},
    {"normalized_cut", &community_score::normalized_cut},
    {"density", &community_score::density},
    {"fomd", &community_score::fomd},
}};

struct score_options {
    /// Of the modularity.
    double resolution = 1.0;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

struct partition_scores {
    /// By community number. A number that nobody has gets size 0 and no scores.
    std::vector<community_score> communities;
    /// Each score's mean over the communities that have it, weighted by size. `size` is the total.
    community_score average;
    double modularity = 0.0;
    std::uint64_t edge_count = 0;
    /// Members with no edge.
    std::size_t isolated = 0;

    /// Of `modularity` and `edge_count`.
    measure_margins margins{};
    /// The 95% margin of error of each score that is an estimate. Empty if no rows were sampled.
    std::vector<community_score> community_margins{};
    community_score average_margins{};
    /// The names of the scores that are missing because a sample cannot give them soundly.
    std::vector<std::string_view> left_out{};
};

/// Scores each of the `communities`, which are by member index, on `graph`. A member at `no_index`
/// or past the end of `communities` is alone and gets no row; one past the end of `graph` has no
/// edge. Numbers must be below the larger of the two sizes (`number_by_size` sees to that), or
/// `option_error` is thrown. Memory is linear in the members; time is that of reading each row of
/// twin classes, plus O(m^1.5) at worst for the triangles. Where circles make that take over about
/// a second, time is linear instead, and scores are estimated or left out.
[[nodiscard]] partition_scores score_communities(const network& graph,
                                                 std::span<const index_type> communities,
                                                 const score_options& options = {});

}  // namespace circlet

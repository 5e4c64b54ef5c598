#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/cascade_checks.hpp>
#include <circlet/compare.hpp>
#include <circlet/explain.hpp>
#include <circlet/name_table.hpp>
#include <circlet/overlap.hpp>
#include <circlet/scores.hpp>
#include <circlet/sweep.hpp>
#include <circlet/weighted_edge.hpp>

#include "report/weight_range.hpp"

namespace circlet::detail {

/// What keeps a page small and legible, however large the data.
inline constexpr std::size_t most_mapped_communities = 40;
inline constexpr std::size_t most_drawn_members = 300;
inline constexpr std::size_t most_table_rows = 500;
inline constexpr std::size_t most_search_bytes = 3'000'000;

/// All that a page shows. Communities go by rank, the largest first.
struct findings {
    /// The names of the inputs.
    std::string title{};
    /// The version and the options, in words.
    std::string method{};
    /// "circle" or "cascade", and how many there are.
    std::string_view evidence{};
    std::size_t evidence_count = 0;
    double theta = 0.0;
    /// The evidence's share of the weight, if the ties were mixed in.
    std::optional<double> mix{};

    const name_table* members = nullptr;
    /// By member.
    partition ranks{};
    /// By rank: the number that `detect` gives, which differs only with a start partition.
    std::vector<index_type> numbers{};
    std::vector<explanation> explanations{};
    partition_scores scores{};
    /// By member; both are empty without a consensus.
    std::vector<double> firmness{};
    std::vector<double> stability{};

    /// Among the first `most_mapped_communities`.
    std::vector<community_link> links{};
    /// Every edge, if there are at most `most_drawn_members`.
    std::vector<weighted_edge> edges{};

    /// These are of the evidence alone, before theta is applied.
    weight_range weights{};
    std::vector<sweep_row> sweep{};
    double chance = 0.0;
    std::optional<cohort_match> cohorts{};
    std::optional<circlet::comparison> comparison{};
};

}  // namespace circlet::detail

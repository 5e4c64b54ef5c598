#pragma once

#include <optional>

#include <circlet/circle_set.hpp>
#include <circlet/name_table.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// A partition with the id of each member and the label of each community.
struct named_partition {
    /// In byte order.
    name_table members{};
    /// Whole numbers first, by value; then other text, in byte order.
    name_table labels{};
    /// For each member, an index into `labels`.
    partition communities{};
};

/// `groups` as a partition, labelled by their names; nothing if a member is in two of them. Groups
/// with no name are labelled by their index. Members in no group are left out.
[[nodiscard]] std::optional<named_partition> as_partition(const circle_set& groups);

/// A circle for each community, named by its label.
[[nodiscard]] circle_set as_groups(const named_partition& source);

/// The members of both, with the label that `above` gives them, or else the one in `below`.
[[nodiscard]] named_partition overlay(const named_partition& below, const named_partition& above);

/// For each of `members`, an index into `source.labels`, or `no_index` where `source` lacks them.
[[nodiscard]] partition align(const named_partition& source, const name_table& members);

/// The same for `cluster_options::initial`: a label that is a whole number stands for itself, and
/// other labels get the numbers after the largest of those.
[[nodiscard]] partition align_numbers(const named_partition& source, const name_table& members);

}  // namespace circlet

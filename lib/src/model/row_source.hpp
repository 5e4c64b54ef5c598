#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>

#include <circlet/compact_graph.hpp>
#include <circlet/partition.hpp>

#include "model/twin_classes.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// A pass over the rows of up to this much work takes a fraction of a second. Shortcuts start above
/// it, since they cost time to set up.
inline constexpr std::uint64_t quick_work = 150'000'000;

/// The other classes that a class has edges to, each once, in an order that depends only on the
/// data. A weight is that of one member of the class to one member of the target.
struct class_row {
    std::span<const index_type> targets;
    /// Null when every weight is 1.
    const double* weights = nullptr;

    [[nodiscard]] std::size_t size() const noexcept { return targets.size(); }
    [[nodiscard]] double weight(std::size_t arc) const noexcept {
        return weights == nullptr ? 1.0 : weights[arc];
    }
};

/// One thread's scratch space for reading rows.
template <class Row>
class basic_row_reader {
public:
    virtual ~basic_row_reader() = default;

    /// The row lasts until the next call.
    virtual Row read(index_type row) = 0;
};

using row_reader = basic_row_reader<class_row>;

class circle_graph;
class row_source;

/// The circles behind some rows, for whatever can work on circles more cheaply than on rows. Two
/// members weigh `scale` times their weight in `circles`, if that is above `theta`, plus
/// `tie_scale` times their weight in `ties`.
struct circle_layers {
    /// Null if the rows are not of that form.
    const circle_graph* circles = nullptr;
    double theta = 0.0;
    double scale = 1.0;
    /// Null, or a row for each member. It may have more members than `circles`, or fewer.
    const row_source* ties = nullptr;
    double tie_scale = 0.0;
};

/// What a `network` is inside: a graph of twin classes, read a row at a time. Weights are exact,
/// positive, and the same to the last bit in both directions.
class row_source {
public:
    virtual ~row_source() = default;

    [[nodiscard]] virtual const twin_classes& classes() const noexcept = 0;
    [[nodiscard]] virtual std::unique_ptr<row_reader> reader() const = 0;

    /// What reading a row costs, in arcs. At least the row's length.
    [[nodiscard]] virtual std::uint64_t work(index_type twin_class) const noexcept = 0;
    /// At least the sum of all members' degrees, and within a factor of about a million of it.
    [[nodiscard]] virtual double volume_bound(const workers& pool) const = 0;

    /// The weight between two members of a class. If a class has several members and this is 0,
    /// they have no edge to anyone else either.
    [[nodiscard]] virtual double twin_weight(index_type /*twin_class*/) const { return 0.0; }
    /// The weight of the loop that each member of a class has.
    [[nodiscard]] virtual double loop_weight(index_type /*twin_class*/) const { return 0.0; }
    /// The graph, if these are the rows of one.
    [[nodiscard]] virtual const compact_graph* stored() const noexcept { return nullptr; }
    [[nodiscard]] virtual circle_layers layers() const noexcept { return {}; }
    /// Adds to each class's place in `bounds` at least the sum of `amounts` over its row, in linear
    /// time; a class of one has the amount 0. False if that would take reading the rows.
    virtual bool bound_row_sums(std::span<const index_type> /*amounts*/,
                                std::span<std::uint64_t> /*bounds*/) const {
        return false;
    }

    /// Each member's out-weight less its in-weight. Empty unless these are the rows of a directed
    /// graph, which has no twins.
    [[nodiscard]] std::span<const double> imbalances() const noexcept {
        return stored() == nullptr ? std::span<const double>() : stored()->imbalances();
    }

    /// `twin_weight`, or 0 for a class of one member.
    [[nodiscard]] double weight_within(index_type twin_class) const {
        return classes().size_of(twin_class) > 1 ? twin_weight(twin_class) : 0.0;
    }
};

/// The same graph over finer classes, such as `rows->classes().split(labels)`, or
/// `twin_classes(member_count)` for a row for each member.
[[nodiscard]] std::shared_ptr<const row_source> split_rows(std::shared_ptr<const row_source> rows,
                                                           twin_classes parts,
                                                           const std::stop_token& stop = {});

/// The same graph, with a class for each member who has no edge to their twins. It restores the
/// rule of `twin_weight` for weights under which others can be closer than a twin is.
[[nodiscard]] std::shared_ptr<const row_source> part_unlinked_twins(
    const std::shared_ptr<const row_source>& rows, const std::stop_token& stop = {});

}  // namespace circlet::detail

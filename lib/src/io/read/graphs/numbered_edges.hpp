#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "io/read/text/text_reader.hpp"
#include "model/circle_collector.hpp"
#include "model/graph_collector.hpp"

namespace circlet::detail {

/// The edges of a file whose vertices are the numbers from 1 to a count that its header states.
/// Nothing is allocated for the vertices until the rest of the file has borne the header out.
class numbered_edges {
public:
    /// Throws `limit_error` for more vertices than there may be.
    numbered_edges(std::uint64_t vertex_count, const text_reader& text);

    /// The index of the vertex with this number. Throws `input_error` if there is none.
    [[nodiscard]] index_type vertex(std::string_view number) const;

    /// Once any edge has a weight, those without one weigh 1.
    void add(index_type source, index_type target, std::optional<double> weight);
    void add_all(const numbered_edges& others);

    [[nodiscard]] std::size_t size() const noexcept { return ends_.size() / 2; }

    /// Takes the edges for the entries of a matrix. If that is symmetric, keeps one triangle, so
    /// that each edge counts once. Gives `undirected` then, and otherwise `directed`.
    edge_direction fold_if_symmetric();

    /// Throws `limit_error` if the header states far more vertices than the edges could name.
    void check_isolated(const text_reader& text) const;

    /// `places` holds the index in `graph` of each vertex.
    void add_to(graph_collector& graph, std::span<const index_type> places) &&;
    /// The same, with the vertices' numbers as their ids.
    void add_to(graph_collector& graph) &&;

    /// Takes each source for one of `members`, each target for one of the circles with these
    /// `names`, and each weight for a strength.
    void add_to(circle_collector& circles, const name_table& members,
                const name_table& names) const;

private:
    [[nodiscard]] std::optional<double> weight_of(std::size_t edge) const {
        return weights_.empty() ? std::nullopt : std::optional(weights_[edge]);
    }

    std::uint64_t vertex_count_;
    buffer<index_type> ends_;
    buffer<double> weights_;
};

/// Tells whether arcs come in opposite pairs of equal weight, in constant memory: it sums a hash of
/// each arc, with a sign for its direction, so that pairs cancel.
class symmetry_check {
public:
    void add(index_type from, index_type to, double weight);
    void add(const symmetry_check& other_arcs) { balance_ += other_arcs.balance_; }
    [[nodiscard]] bool holds() const { return balance_ == 0; }

private:
    std::uint64_t balance_ = 0;
};

/// `number` less 1. Throws `input_error`, which calls it `what`, unless it is from 1 to `count`.
[[nodiscard]] index_type parse_position(std::string_view number, std::uint64_t count,
                                        std::string_view what);

/// The texts of `count` numbers, from `first` up.
[[nodiscard]] name_table numbers_as_names(std::size_t count, std::size_t first = 1);

/// The next line that is not a `%` comment; with `skip_blank`, that is not blank either.
[[nodiscard]] std::optional<std::string_view> next_data_line(text_reader& text, bool skip_blank);

}  // namespace circlet::detail

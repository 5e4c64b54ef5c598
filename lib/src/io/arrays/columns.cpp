// Columns go into the same collectors as the rows of a file. Each distinct id is looked up once.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <circlet/arrays.hpp>
#include <circlet/error.hpp>

#include "io/read/shape/column_choice.hpp"
#include "model/cascade_collector.hpp"
#include "model/circle_collector.hpp"

namespace circlet {
namespace {

void check_column_length(std::size_t length, std::size_t row_count) {
    if (length == row_count) return;
    throw input_error(fmt::format("one column has {} rows, but another {}", row_count, length));
}

void check_codes(id_column column, std::size_t row_count) {
    check_column_length(column.codes.size(), row_count);
    if (row_count == 0 || std::ranges::max(column.codes) < column.ids.size()) return;
    throw input_error(fmt::format("a column of {} ids has the code {}", column.ids.size(),
                                  std::ranges::max(column.codes)));
}

void check_weight_column(std::span<const double> weights, std::size_t row_count) {
    if (!weights.empty()) check_column_length(weights.size(), row_count);
    for (std::size_t row = 0; row < weights.size(); ++row) {
        if (weights[row] >= 0 && std::isfinite(weights[row])) continue;
        throw input_error(fmt::format(
            "row {} has weight {}; weights must be finite, and zero or more", row, weights[row]));
    }
}

/// The index in `names` of each of `ids`, or `no_index` for an empty one.
detail::buffer<index_type> add_optional_names(const name_table& ids, detail::name_index& names) {
    detail::buffer<index_type> indices(ids.size());
    for (std::size_t code = 0; code < ids.size(); ++code) {
        indices[code] = ids[code].empty() ? no_index : names.add(ids[code]);
    }
    return indices;
}

}  // namespace

circle_set circles_from_columns(id_column members, id_column circles,
                                std::optional<id_column> owners, std::span<const double> strengths,
                                const run_limits& limits) {
    const std::size_t row_count = members.codes.size();
    check_codes(members, row_count);
    check_codes(circles, row_count);
    if (owners) check_codes(*owners, row_count);
    check_weight_column(strengths, row_count);

    detail::circle_collector collector;
    const detail::workers pool(limits);
    detail::buffer<index_type> member_of;
    detail::buffer<index_type> name_of;
    pool.side_by_side(
        row_count, [&] { member_of = collector.members().add_all(members.ids); },
        [&] { name_of = add_optional_names(circles.ids, collector.names()); });
    const auto add_rows = [&](const auto& circle_in) {
        for (std::size_t row = 0; row < row_count; ++row) {
            const index_type member = member_of[members.codes[row]];
            strengths.empty() ? collector.add_membership(circle_in(row), member)
                              : collector.add_membership(circle_in(row), member, strengths[row]);
        }
    };
    if (owners) {
        const auto owner_of = add_optional_names(owners->ids, collector.owners());
        add_rows([&](std::size_t row) {
            return collector.add_circle(owner_of[owners->codes[row]], name_of[circles.codes[row]]);
        });
    } else {
        auto circle_of = std::move(name_of);
        for (index_type& name : circle_of) name = collector.add_circle(no_index, name);
        add_rows([&](std::size_t row) { return circle_of[circles.codes[row]]; });
    }
    return std::move(collector).finish(pool);
}

cascade_set cascades_from_columns(id_column cascades, id_column members,
                                  std::span<const double> times, bool dated,
                                  const run_limits& limits) {
    check_codes(cascades, times.size());
    check_codes(members, times.size());
    detail::cascade_collector collector;
    const auto member_of = collector.members().add_all(members.ids);
    auto cascade_of = add_optional_names(cascades.ids, collector.names());
    for (index_type& name : cascade_of) name = collector.add_cascade(name);
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (!std::isfinite(times[row])) {
            throw input_error(
                fmt::format("row {} has time {}; times must be finite", row, times[row]));
        }
        collector.add_adoption(cascade_of[cascades.codes[row]], member_of[members.codes[row]],
                               times[row]);
    }
    return std::move(collector).finish(dated, detail::workers(limits));
}

named_graph graph_from_columns(id_column sources, id_column targets,
                               std::span<const double> weights, graph_reading reading,
                               const run_limits& limits) {
    const std::size_t row_count = sources.codes.size();
    check_codes(sources, row_count);
    check_codes(targets, row_count);
    check_weight_column(weights, row_count);

    detail::name_index vertices;
    const auto vertex_in = [&vertices](id_column column) {
        return [&vertices, column, known = detail::buffer<index_type>(column.ids.size(), no_index)](
                   std::size_t row) mutable {
            index_type& vertex = known[column.codes[row]];
            if (vertex == no_index) vertex = vertices.add(column.ids[column.codes[row]]);
            return vertex;
        };
    };
    auto source_in = vertex_in(sources);
    auto target_in = vertex_in(targets);
    detail::buffer<edge_ends> edges(row_count);
    for (std::size_t row = 0; row < row_count; ++row) edges[row] = {source_in(row), target_in(row)};

    const std::size_t count = vertices.size();
    const repeats repeated = weights.empty() ? reading.repeated : repeats::sum;
    named_graph result{
        .graph = reading.directed ? compact_graph::directed(count, edges, weights, repeated, limits)
                                  : compact_graph(count, edges, weights, repeated, limits),
        .names = std::move(vertices).release(),
        .listed_vertices = count};
    result.repeat_count = row_count - static_cast<std::size_t>(std::ranges::count(weights, 0.0)) -
                          result.graph.arc_count();
    return result;
}

std::vector<chosen_column> choose_columns(table_contents contents,
                                          std::span<const std::string> headings,
                                          std::string_view columns) {
    constexpr std::array kinds{&detail::membership_table, &detail::partition_table,
                               &detail::edge_table, &detail::cascade_table};
    const detail::table_kind& kind = *kinds.at(static_cast<std::size_t>(contents));
    const detail::column_choice choice(kind, columns);
    const auto found = choice.listed() ? choice.listed() : choice.under(headings);
    // No single column holds the ids if they are made of first and last names.
    if (!found || found->full_names) return {};
    std::vector<chosen_column> chosen;
    for (std::size_t role = 0; role < kind.roles.size(); ++role) {
        for (const std::size_t place : found->of(role)) {
            if (place >= headings.size()) return {};
            chosen.push_back({kind.roles[role].name, place});
        }
    }
    return chosen;
}

}  // namespace circlet

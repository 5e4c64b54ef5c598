#include <circlet/read.hpp>

#include <array>
#include <utility>

#include <circlet/memory_limit.hpp>

#include "io/read/cascades/cascade_file.hpp"
#include "io/read/circles/circle_formats.hpp"
#include "io/read/graphs/graph_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/revision.hpp"

namespace circlet {
namespace {

constexpr std::array circle_formats{
    file_format::circles, file_format::groups,        file_format::table,
    file_format::hif,     file_format::json,          file_format::gmt,
    file_format::vcard,   file_format::matrix_market, file_format::pajek};
constexpr std::array partition_formats{
    file_format::circles, file_format::groups, file_format::table, file_format::hif,
    file_format::json,    file_format::labels, file_format::gmt};
constexpr std::array graph_formats{
    file_format::edges,         file_format::table, file_format::metis,
    file_format::matrix_market, file_format::gml,   file_format::graphml,
    file_format::adjlist,       file_format::pajek, file_format::lgl};
constexpr std::array cascade_formats{file_format::table};

circle_set collect_circles(const input_paths& paths, const detail::input_kind& kind,
                           const read_options& options,
                           bool (*read_file)(detail::input_file&, detail::circle_collector&)) {
    const memory_limit limit(options.max_memory);
    const detail::workers pool(limits_of(options));
    const detail::revision last_step(paths, options, pool);
    detail::circle_collector circles;
    detail::for_each_file(paths, kind, options, pool,
                          [&](detail::input_file& file) { return read_file(file, circles); });
    circle_set read =
        last_step.finish(std::move(circles), kind.table->roles[detail::circle_column].name);
    last_step.require_some(read.member_count(), "members");
    return read;
}

/// A member who is in two of `groups`, and those two.
std::string describe_overlap(const circle_set& groups) {
    std::vector<index_type> first_group(groups.member_count(), no_index);
    for (index_type group = 0; group < groups.circle_count(); ++group) {
        for (const index_type member : groups.members_of(group)) {
            const index_type first = std::exchange(first_group[member], group);
            if (first == no_index) continue;
            const std::string id = detail::in_quotes(groups.members()[member]);
            if (groups.name_of(first).empty()) return fmt::format("{} is in two communities", id);
            return fmt::format("{} is in both {} and {}", id,
                               detail::in_quotes(groups.name_of(first)),
                               detail::in_quotes(groups.name_of(group)));
        }
    }
    return {};
}

}  // namespace

circle_set read_circles(const input_paths& paths, const read_options& options) {
    return collect_circles(paths, {"circles", &detail::membership_table, circle_formats}, options,
                           detail::read_circle_file);
}

circle_set read_groups(const input_paths& paths, const read_options& options) {
    return collect_circles(paths, {"a partition", &detail::partition_table, partition_formats},
                           options, detail::read_partition_file);
}

named_partition read_partition(const input_paths& paths, const read_options& options) {
    const circle_set groups = read_groups(paths, options);
    if (std::optional<named_partition> whole = as_partition(groups)) return std::move(*whole);
    throw detail::located_error(
        paths.begin()->native(),
        fmt::format("member {}; a partition has each member once", describe_overlap(groups)));
}

named_graph read_compact_graph(const input_paths& paths, const read_options& options) {
    return read_compact_graph(paths, {}, {}, options);
}

named_graph read_compact_graph(const input_paths& paths, const name_table& members,
                               const name_table& dropped, const read_options& options) {
    const memory_limit limit(options.max_memory);
    const detail::workers pool(limits_of(options));
    const detail::revision last_step(paths, options, pool);
    detail::graph_collector graph;
    detail::for_each_file(paths, {"a graph", &detail::edge_table, graph_formats}, options, pool,
                          [&](detail::input_file& file) { return read_graph_file(file, graph); });
    last_step.revise(graph);
    last_step.require_some(graph.vertices().size(), "edges");
    if (options.directed) graph.keep_direction();
    return std::move(graph).finish(members, dropped, options.repeated, limits_of(options));
}

cascade_set read_cascades(const input_paths& paths, const read_options& options) {
    const memory_limit limit(options.max_memory);
    const detail::workers pool(limits_of(options));
    const detail::revision last_step(paths, options, pool);
    detail::cascade_reading reading;
    detail::for_each_file(
        paths, {"cascades", &detail::cascade_table, cascade_formats}, options, pool,
        [&](detail::input_file& file) { return read_cascade_file(file, reading); });
    cascade_set read = last_step.finish(std::move(reading.cascades), reading.dated.value_or(false));
    last_step.require_some(read.member_count(), "adoptions");
    return read;
}

}  // namespace circlet

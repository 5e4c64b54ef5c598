#include <array>
#include <utility>

#include <circlet/memory_limit.hpp>
#include <circlet/read.hpp>

#include "io/read/circles/circle_formats.hpp"
#include "io/read/file_format.hpp"
#include "io/read/graphs/graph_formats.hpp"
#include "io/read/revision.hpp"
#include "model/ordering.hpp"

namespace circlet {
namespace detail {
namespace {

class ego_collector {
public:
    bool read(input_file& file) {
        if (has_suffix(file.name, ".feat")) {
            read_features(file);
            return !file.found;
        }
        if (!has_suffix(file.name, ".edges")) return read_circle_file(file, circles_);
        read_ties(file);
        return true;
    }

    ego_data finish(const read_options& options, const workers& pool,
                    const revision& last_step) && {
        name_index egos(circles_.owners().names());
        egos.add_all(with_ties_.names());

        ego_data data;
        data.egos = std::move(egos).release();
        sort_names(data.egos, pool);
        data.egos_with_ties = std::move(with_ties_).release();
        sort_names(data.egos_with_ties, pool);
        data.circles = last_step.finish(std::move(circles_), "circle");
        last_step.revise(ties_);
        last_step.require_some(data.circles.member_count() + ties_.vertices().size(), "members");
        if (options.directed) ties_.keep_direction();
        data.ties = std::move(ties_).finish({}, {}, options.repeated, limits_of(options));
        data.alters = std::move(alters_).finish(pool);
        if (data.alters.owners() != data.egos_with_ties) {
            data.alters = data.alters.owned_by(data.egos_with_ties);
        }
        return data;
    }

private:
    index_type alters_of(std::string_view ego) { return alters_.add_circle(ego, "alters"); }

    void read_ties(const input_file& file) {
        // The format and the columns that the caller gives are those of the circles.
        const read_options plain{.notify = file.options.notify};
        input_file ties{file.text, file.name, file_format::edges, file.found, plain, file.pool};
        const std::size_t plain_before = ties_.plain_edges().size();
        const std::size_t weighted_before = ties_.weighted_edges().size();
        read_graph_file(ties, ties_);

        const std::string_view ego = stem_before(file.name, ".edges");
        with_ties_.add(ego);
        const index_type circle = alters_of(ego);
        add_alters(circle, ties_.plain_edges().subspan(plain_before));
        add_alters(circle, ties_.weighted_edges().subspan(weighted_before));
    }

    void add_alters(index_type circle, std::span<const edge_ends> edges) {
        last_circle_.resize(ties_.vertices().size(), no_index);
        for (const edge_ends edge : edges) {
            for (const index_type vertex : {edge.source, edge.target}) {
                if (std::exchange(last_circle_[vertex], circle) == circle) continue;
                alters_.add_membership(circle,
                                       alters_.members().add(ties_.vertices().names()[vertex]));
            }
        }
    }

    /// Each line starts with an alter, who may have no tie but the one to the ego.
    void read_features(input_file& file) {
        const index_type circle = alters_of(stem_before(file.name, ".feat"));
        while (std::optional<std::string_view> line = file.text.next_line()) {
            const std::string_view alter = take_word(*line);
            if (!alter.empty()) alters_.add_membership(circle, alters_.members().add(alter));
        }
    }

    circle_collector circles_;
    circle_collector alters_;
    graph_collector ties_;
    name_index with_ties_;
    /// For each vertex of the ties, the last circle of alters that it joined.
    buffer<index_type> last_circle_;
};

}  // namespace
}  // namespace detail

ego_data read_ego_data(const input_paths& paths, const read_options& options) {
    constexpr std::array formats{file_format::circles, file_format::groups, file_format::table,
                                 file_format::hif,     file_format::json,   file_format::edges};
    const memory_limit limit(options.max_memory);
    const detail::workers pool(limits_of(options));
    const detail::revision last_step(paths, options, pool);
    detail::ego_collector collector;
    detail::for_each_file(paths, {"circles or ties", &detail::membership_table, formats, ".feat"},
                          options, pool,
                          [&](detail::input_file& file) { return collector.read(file); });
    return std::move(collector).finish(options, pool, last_step);
}

}  // namespace circlet

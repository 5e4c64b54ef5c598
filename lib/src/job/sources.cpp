#include "job/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include <circlet/error.hpp>

#include "model/graph_collector.hpp"

namespace circlet::detail::jobs {
namespace {

/// `line`, with the settings that describe an input renamed to those of `from`.
message with_own_settings(const message& line, const source& from) {
    return line.rewritten(
        [](std::string_view words) { return message(words); },
        [&](setting named) {
            if (named.name == "format" || named.name == "columns" || named.name == "sheet") {
                named.name.insert(0, from.prefix);
            }
            return message(std::move(named));
        });
}

template <class Reader>
auto read_files(job& work, const source& from, const Reader& reader) {
    const job::phase reading = work.begin("read");
    read_options options = from.reading;
    options.notify = [&](const message& line) { work.note(with_own_settings(line, from)); };
    options.used = work.request().used;
    try {
        return reader(*from.paths(), options);
    } catch (const input_error& failure) {
        throw input_error(with_own_settings(failure.cause(), from));
    } catch (const option_error& failure) {
        throw option_error(with_own_settings(failure.cause(), from));
    }
}

template <class Data>
Data take_from_memory(const source& from, std::string_view wanted) {
    Data* const data = std::get_if<Data>(from.input);
    if (data == nullptr) throw option_error(fmt::format("{} must be {}", from.title(), wanted));
    return std::move(*data);
}

/// Any other graph file is taken for circles here, so the reader's advice alone would mislead.
named_graph read_without_egos(const input_paths& paths, const read_options& options) {
    const setting drop{"egos", "drop"};
    ego_data data;
    try {
        data = read_ego_data(paths, options);
    } catch (const input_error& failure) {
        throw input_error(
            compose("{} needs ego networks, as .edges files named after their owners: {}", drop,
                    failure.cause()));
    }
    if (data.egos_with_ties.empty()) {
        throw input_error(
            compose("{}: it holds no .edges file, which {} needs", paths.begin()->native(), drop));
    }
    return align(data.ties, {}, data.egos, limits_of(options));
}

/// Makes a graph from memory directed or not, as reading its files would have.
named_graph with_direction(named_graph given, const read_options& options) {
    if (given.graph.is_directed() == options.directed) return given;
    if (options.directed && given.direction == edge_direction::directed) {
        throw option_error(
            compose("{} needs the arcs, but the graph in memory was built without their direction",
                    setting{"directed"}));
    }
    if (given.direction == edge_direction::unstated || !options.directed) {
        given.direction = options.directed ? edge_direction::undirected : edge_direction::directed;
    }
    graph_collector edges;
    edges.add(given);
    options.directed ? edges.keep_direction() : edges.drop_direction();
    return std::move(edges).finish({}, {}, repeats::once, limits_of(options));
}

void describe_direction(job& work, const source& from, const named_graph& ties) {
    if (ties.graph.is_directed()) {
        work.record().set("arcs", ties.graph.arc_count());
        if (ties.direction != edge_direction::undirected) return;
        work.note(compose("{} is undirected, so {} takes each edge as an arc each way",
                          from.title(), setting{"directed"}));
    } else if (from.may_be_directed && ties.direction == edge_direction::directed) {
        work.note(
            compose("{} is directed, but each arc was taken as an edge; {} keeps the direction",
                    from.title(), setting{"directed"}));
    } else if (from.may_be_directed && ties.direction == edge_direction::mixed) {
        work.note(
            compose("{} has both arcs and edges; each arc was taken as an edge", from.title()));
    }
}

named_graph fetch_graph(job& work, const source& from, bool drop_egos) {
    if (from.paths() == nullptr) {
        if (!drop_egos)
            return with_direction(take_from_memory<named_graph>(from, "a graph"), from.reading);
        throw option_error(compose("{} needs the files of ego networks", setting{"egos", "drop"}));
    }
    return read_files(work, from, [&](const input_paths& paths, const read_options& options) {
        return drop_egos ? read_without_egos(paths, options) : read_compact_graph(paths, options);
    });
}

/// Whether two tables of n names differ only in that the first has "n" where the second has "0".
bool counts_from_one(const name_table& names, const name_table& from_zero) {
    const std::vector<index_type> found = find_names(names, from_zero);
    if (std::ranges::count(found, no_index) != 1) return false;
    const auto odd = static_cast<std::size_t>(std::ranges::find(found, no_index) - found.begin());
    const auto holds_zero = [](const name_table& table) {
        return find_names(name_table{"0"}, table)[0] != no_index;
    };
    return names[odd] == std::to_string(names.size()) && !holds_zero(names) &&
           holds_zero(from_zero);
}

}  // namespace

std::string source::title() const {
    if (paths() != nullptr) return paths()->begin()->native();
    return name.empty() ? "the input" : fmt::format("the input \"{}\"", name);
}

source ask_source(const job& work, std::string_view name, const std::string& prefix) {
    const arguments& args = work.args();
    source from{args.input(name), std::string(name), prefix, work.limited(read_options())};
    if (from.given() && from.paths() == nullptr) {
        args.refuse({prefix + "format", prefix + "columns", prefix + "sheet"},
                    "has no effect on data in memory");
        return from;
    }
    const std::string_view format = args.text(prefix + "format");
    if (!format.empty()) from.reading.format = parse_file_format(format);
    from.reading.columns = args.text(prefix + "columns");
    if (!from.given()) return from;
    from.reading.sheet = args.text(prefix + "sheet");
    // These are about how cells and ids are written, so they hold for every input.
    from.reading.split = args.text("split");
    from.reading.missing = args.text("missing");
    from.reading.merge_spellings = args.flag("merge_spellings");
    return from;
}

source ask_side_source(const job& work, std::string_view name) {
    const std::string prefix = fmt::format("{}_", name);
    if (!work.args().has(name)) {
        work.args().refuse_without({prefix + "format", prefix + "columns", prefix + "sheet"},
                                   {std::string(name)});
    }
    return ask_source(work, name, prefix);
}

void ask_repeats(const job& work, source& graph) {
    if (graph.paths() == nullptr) {
        return work.args().refuse({"repeats"}, "has no effect on a graph in memory");
    }
    graph.reading.repeated =
        work.args().choice<repeats>("repeats", {{"once", repeats::once}, {"sum", repeats::sum}});
}

void ask_directed(const job& work, source& graph) {
    graph.may_be_directed = true;
    graph.reading.directed = work.args().flag("directed");
}

source ask_graph(const job& work) {
    source graph = ask_side_source(work, "graph");
    if (!graph.given()) work.args().refuse_without({"repeats"}, {"graph"});
    ask_repeats(work, graph);
    return graph;
}

circle_set load_circles(job& work, const source& from) {
    return from.paths() != nullptr ? read_files(work, from, read_circles)
                                   : take_from_memory<circle_set>(from, "circles");
}

circle_set load_groups(job& work, const source& from) {
    if (from.paths() != nullptr) return read_files(work, from, read_groups);
    if (const auto* const classes = std::get_if<named_partition>(from.input)) {
        return as_groups(*classes);
    }
    return take_from_memory<circle_set>(from, "groups or a partition");
}

cascade_set load_cascades(job& work, const source& from) {
    return from.paths() != nullptr ? read_files(work, from, read_cascades)
                                   : take_from_memory<cascade_set>(from, "cascades");
}

named_partition load_partition(job& work, const source& from) {
    if (from.paths() != nullptr) return read_files(work, from, read_partition);
    const auto* const groups = std::get_if<circle_set>(from.input);
    if (groups == nullptr) return take_from_memory<named_partition>(from, "a partition");
    if (std::optional<named_partition> whole = as_partition(*groups)) return std::move(*whole);
    throw input_error(fmt::format("{} has a member in two communities", from.title()));
}

ego_data load_ego_data(job& work, const source& from) {
    if (from.paths() != nullptr) {
        ego_data data = read_files(work, from, read_ego_data);
        describe_direction(work, from, data.ties);
        return data;
    }
    ego_data data{.circles = load_circles(work, from)};
    data.egos = data.circles.owners();
    return data;
}

named_graph load_graph(job& work, const source& from, bool drop_egos) {
    named_graph ties = fetch_graph(work, from, drop_egos);
    describe_direction(work, from, ties);
    return ties;
}

named_graph load_aligned_graph(job& work, const source& from, const name_table& members,
                               const name_table& dropped) {
    if (from.paths() == nullptr) {
        return align(load_graph(work, from), members, dropped, work.limits());
    }
    return read_files(work, from, [&](const input_paths& paths, const read_options& options) {
        return read_compact_graph(paths, members, dropped, options);
    });
}

void refuse_off_by_one(const name_table& first, std::string_view first_is, const name_table& second,
                       std::string_view second_is) {
    if (first.size() != second.size()) return;
    if (counts_from_one(second, first)) {
        std::swap(first_is, second_is);
    } else if (!counts_from_one(first, second)) {
        return;
    }
    throw input_error(fmt::format(
        "{} numbers its members from 1, but {} from 0; if it has a label on each line, put the "
        "members' ids beside them, as nl -v0 FILE does",
        first_is, second_is));
}

}  // namespace circlet::detail::jobs

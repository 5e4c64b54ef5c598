#include "steps/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace circlet::app {
namespace {

/// Any other graph file is taken for circles here, so the reader's advice alone would mislead.
ego_data read_ego_networks(const input_paths& paths, const read_options& options) {
    try {
        return read_ego_data(paths, options);
    } catch (const input_error& failure) {
        throw input_error(fmt::format(
            "--egos drop needs ego networks, as .edges files named after their owners: {}",
            with_flags(failure.cause())));
    }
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

read_options source::reporting_to(job& work) const {
    read_options options = reading;
    options.notify = [&work](const message& line) { work.note(with_flags(line)); };
    options.used = [&work](const std::filesystem::path& file) { work.check_spared(file); };
    return options;
}

std::string source::with_own_options(std::string message) const {
    for (const std::string_view name : {"--format", "--columns"}) {
        for (auto at = message.find(name); at != std::string::npos;
             at = message.find(name, at + 1)) {
            message.insert(at + 2, prefix);
        }
    }
    return message;
}

source ask_source(const job& work, std::vector<std::string> paths, const std::string& prefix) {
    const std::string_view format = work.args().text(prefix + "format");
    return {std::move(paths),
            {.format = format.empty() ? file_format::automatic : parse_file_format(format),
             .columns = std::string(work.args().text(prefix + "columns")),
             .threads = work.threads()},
            prefix};
}

source ask_side_source(const job& work, std::string_view name) {
    const std::string prefix = fmt::format("{}-", name);
    if (!work.args().has(name)) {
        work.args().refuse({prefix + "format", prefix + "columns"},
                           fmt::format("has no effect without --{}", name));
    }
    return ask_source(work, work.args().paths(name), prefix);
}

repeats ask_repeats(const job& work) {
    return work.args().choice<repeats>("repeats", {{"once", repeats::once}, {"sum", repeats::sum}});
}

option_group graph_options(std::string_view help) {
    return {"Ties",
            {{"graph", "GRAPH", help, option_role::input},
             {"graph-format", "NAME", "edges, table, metis, matrix-market, gml or graphml"},
             {"graph-columns", "LIST", "as --columns, such as source,target,weight"},
             repeats_option}};
}

source ask_graph(const job& work) {
    source graph = ask_side_source(work, "graph");
    if (graph.paths.empty()) {
        work.args().refuse({"repeats"}, "has no effect without --graph");
    } else {
        graph.reading.repeated = ask_repeats(work);
    }
    return graph;
}

named_graph read_graph_source(job& work, const source& graph, bool drop_egos) {
    return graph.read(work, [&](const input_paths& paths, const read_options& options) {
        if (!drop_egos) return read_compact_graph(paths, options);
        const ego_data data = read_ego_networks(paths, options);
        if (data.egos_with_ties.empty()) {
            throw input_error(fmt::format("{}: it holds no .edges file, which --egos drop needs",
                                          paths.begin()->native()));
        }
        return align(data.ties, {}, data.egos, options.threads);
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

}  // namespace circlet::app

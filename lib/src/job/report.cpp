#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/jobs.hpp>
#include <circlet/report.hpp>

#include "io/read/shape/recognition.hpp"
#include "job/chance_check.hpp"
#include "job/clustering.hpp"
#include "job/job.hpp"
#include "job/load_evidence.hpp"

namespace circlet::detail::jobs {
namespace {

report_options ask_report(const job& work) {
    const arguments& args = work.args();
    report_options options{.show_owners = args.flag("show_owners"),
                           .anonymous = args.flag("anonymous")};
    if (options.show_owners) {
        args.refuse({"anonymous"}, compose("cannot be combined with {}", setting{"show_owners"}));
    }
    const source input{args.input(args.has("cascades") ? "cascades" : "")};
    if (input.paths() != nullptr)
        options.inputs.assign(input.paths()->begin(), input.paths()->end());
    return options;
}

void describe_disclosure(job& work, const evidence& given, const report_options& options) {
    const bool has_owners = given.circles() != nullptr && !given.circles()->owners().empty();
    if (options.show_owners && !has_owners) {
        work.note(compose("no circle has an owner for {} to show", setting{"show_owners"}));
    } else if (has_owners && !options.show_owners && !options.anonymous) {
        work.say(
            compose("The owners of circles, and names that would give one away, are left "
                    "out; {} shows them.",
                    setting{"show_owners"}));
    }
}

/// Whether the request says that its input is a graph, which the file itself may not.
bool says_graph(const arguments& args) {
    constexpr std::array graph_formats{file_format::edges,   file_format::metis,
                                       file_format::gml,     file_format::graphml,
                                       file_format::adjlist, file_format::lgl};
    if (args.has("cascades") || args.has("graph")) return false;
    const std::string_view format = args.typed("format");
    const std::string_view columns = args.typed("columns");
    const bool names_source = (',' + std::string(columns)).find(",source") != std::string::npos;
    return std::get_if<named_graph>(args.input("")) != nullptr || args.has("directed") ||
           args.has("repeats") || names_source ||
           (!format.empty() && std::ranges::count(graph_formats, parse_file_format(format)) > 0);
}

/// Empty if the input turns out to be a graph, and can be read again as one.
std::optional<loaded_evidence> load_unless_graph(job& work, const evidence_request& wanted) {
    try {
        return load_evidence(work, wanted);
    } catch (const input_error& failure) {
        const input_paths* const paths = wanted.input.paths();
        if (paths == nullptr || wanted.cascade_weights || wanted.ties.given()) throw;
        const message& cause = failure.cause();
        const bool is_graph = cause.text().find(graph_use) != std::string::npos;
        const auto is_file = [](const std::filesystem::path& path) {
            return std::filesystem::is_regular_file(path);
        };
        if (is_graph && std::ranges::all_of(*paths, is_file)) return std::nullopt;
        if (is_graph) {
            throw input_error(
                compose("{}; a report on a graph from a pipe or a folder needs its {}", cause,
                        setting{"format"}));
        }
        const auto offers_pairs = [](const setting& offer) { return offer.name == "columns"; };
        if (std::ranges::none_of(cause.settings(), offers_pairs)) throw;
        throw input_error(
            compose("{}; or for a graph's list of ties, {}", cause, setting{"format", "edges"}));
    }
}

/// Empty if the input turns out to be a graph.
std::optional<detection> cluster_groups(job& work, report_format format, report_options& options) {
    const arguments& args = work.args();
    if (format == report_format::map && !args.has("mix")) {
        args.refuse({"graph"}, compose("has no effect on the map without {}", setting{"mix"}));
    }
    const clustering_request search = ask_clustering(work);
    // The page compares the evidence with the ties, so they are mixed in only when that is asked.
    evidence_request wanted = args.has("mix") ? ask_mixed_evidence(work) : ask_evidence(work);
    // That search visits no pairs, and the page's scores are estimated where there are many.
    if (search.options.objective == objective::bipartite) wanted.circle_weights.max_pair_work = 0;
    args.refuse_the_rest();

    std::optional<loaded_evidence> loaded = load_unless_graph(work, wanted);
    if (!loaded) return std::nullopt;
    options.ties = std::move(loaded->ties);
    options.drop_egos = args.typed("egos") != "keep";
    return run_clustering(work, search, loaded->given, loaded->graph);
}

std::string draw_report(job& work, detection found, report_format format,
                        const report_options& options) {
    describe_disclosure(work, found.given, options);
    if (format == report_format::map) {
        return work.timed("study", [&] { return report_map(found, options); });
    }
    found.chance = check_chance(work, found.given, found.options);
    return work.timed("study", [&] { return report_page(found, options); });
}

std::string report_on(job_request& request, job_log& log, report_format format) {
    if (job work("report", request, log); !says_graph(work.args())) {
        report_options options = ask_report(work);
        if (std::optional<detection> found = cluster_groups(work, format, options)) {
            return draw_report(work, std::move(*found), format, options);
        }
    }
    // A fresh job, so that a setting which only suits circles is refused, and none is recorded.
    job work("report", request, log);
    const report_options options = ask_report(work);
    return draw_report(work, detect_in_graph(work), format, options);
}

}  // namespace
}  // namespace circlet::detail::jobs

namespace circlet {

std::string run_report(job_request request, job_log& log, report_format format) {
    return detail::jobs::report_on(request, log, format);
}

}  // namespace circlet

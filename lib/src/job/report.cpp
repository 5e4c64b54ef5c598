#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include <circlet/jobs.hpp>
#include <circlet/report.hpp>

#include "job/chance_check.hpp"
#include "job/clustering.hpp"
#include "job/job.hpp"
#include "job/load_evidence.hpp"

namespace circlet::detail::jobs {
namespace {

/// File names alone: a page is for sharing, and the folders above them are private.
std::string title_of(const source& input) {
    if (input.paths() == nullptr) return "data in memory";
    const std::filesystem::path& path = *input.paths()->begin();
    const std::filesystem::path first =
        (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
    std::string name = path == "-" ? "standard input" : printable(first.filename().string());
    const auto count = static_cast<std::size_t>(std::ranges::distance(*input.paths()));
    if (count == 1) return name;
    return fmt::format("{} and {}", name, counted(count - 1, "other input"));
}

std::string method_of(const job& work, const detection& found) {
    const cluster_options& options = found.options;
    std::string method = fmt::format(
        "circlet {}: {} weights, {} at resolution {:.4g}, seed {}", CIRCLET_VERSION,
        work.args().text("weight", found.given.circles() != nullptr ? "jaccard" : "rank"),
        options.algorithm == algorithm::leiden ? "Leiden" : "Louvain", options.resolution,
        options.seed);
    for (const std::string_view name : {"theta", "tau", "window", "egos", "max_circle_size", "mix",
                                        "objective", "effort", "min_size", "max_size", "runs"}) {
        if (!work.args().has(name)) continue;
        std::string words(name);
        std::ranges::replace(words, '_', '-');
        method += fmt::format(", {} {}", words, work.args().typed(name));
    }
    if (!options.initial.empty()) method += ", from a start partition";
    return method + (found.firmness.empty() ? "." : ", as a consensus.");
}

std::string report_on_evidence(job& work) {
    // The page compares the evidence with the ties, so they are mixed in only when that is asked.
    const evidence_request wanted =
        work.args().has("mix") ? ask_mixed_evidence(work) : ask_evidence(work);
    const clustering_request search = ask_clustering(work);
    work.args().refuse_the_rest();

    const loaded_evidence loaded = load_evidence(work, wanted);
    const evidence& given = loaded.given;
    const detection found = run_clustering(work, search, given, loaded.graph);
    // A start partition is of the mixed members, where there are ties, and has seen the evidence.
    cluster_options afresh = found.options;
    afresh.initial = {};
    afresh.fixed = {};
    const double chance = check_chance(work, given, afresh).on_induced;

    const job::phase studying = work.begin("study");
    return report_page({.title = title_of(wanted.input),
                        .method = method_of(work, found),
                        .circles = given.circles(),
                        .cascades = given.cascades(),
                        .circle_weights = wanted.circle_weights,
                        .cascade_weights = wanted.cascade_weights.value_or(cascade_options()),
                        .ties = loaded.ties ? &*loaded.ties : nullptr,
                        .mix = wanted.mix,
                        .graph = found.graph,
                        .members = &given.members(),
                        .options = afresh,
                        .result = &found.result,
                        .firmness = found.firmness,
                        .stability = found.stability,
                        .chance = chance});
}

}  // namespace
}  // namespace circlet::detail::jobs

namespace circlet {

std::string run_report(job_request request, job_log& log) {
    detail::jobs::job work("report", request, log);
    return detail::jobs::report_on_evidence(work);
}

}  // namespace circlet

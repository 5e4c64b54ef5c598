#include <utility>

#include <circlet/jobs.hpp>
#include <circlet/report.hpp>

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

detection cluster_groups(job& work, report_format format, report_options& options) {
    const arguments& args = work.args();
    if (format == report_format::map && !args.has("mix")) {
        args.refuse({"graph"}, compose("has no effect on the map without {}", setting{"mix"}));
    }
    // The page compares the evidence with the ties, so they are mixed in only when that is asked.
    const evidence_request wanted = args.has("mix") ? ask_mixed_evidence(work) : ask_evidence(work);
    const clustering_request search = ask_clustering(work);
    args.refuse_the_rest();

    loaded_evidence loaded = load_evidence(work, wanted);
    options.ties = std::move(loaded.ties);
    options.drop_egos = args.typed("egos") != "keep";
    return run_clustering(work, search, loaded.given, loaded.graph);
}

std::string report_on(job& work, report_format format) {
    report_options options = ask_report(work);
    detection found = cluster_groups(work, format, options);
    describe_disclosure(work, found.given, options);
    if (format == report_format::map) {
        return work.timed("study", [&] { return report_map(found, options); });
    }
    found.chance = check_chance(work, found.given, found.options);
    return work.timed("study", [&] { return report_page(found, options); });
}

}  // namespace
}  // namespace circlet::detail::jobs

namespace circlet {

std::string run_report(job_request request, job_log& log, report_format format) {
    detail::jobs::job work("report", request, log);
    return detail::jobs::report_on(work, format);
}

}  // namespace circlet

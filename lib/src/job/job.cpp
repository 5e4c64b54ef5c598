#include "job/job.hpp"

#include <fmt/core.h>

namespace circlet {
namespace detail::jobs {
namespace {

run_limits ask_limits(const arguments& args, std::stop_token stop) {
    constexpr unsigned most_threads = 65536;
    return {static_cast<unsigned>(args.count("threads", 0, 0, most_threads)),
            args.bytes("max_memory"), std::move(stop)};
}

/// A log may serve several jobs, whose summaries differ in shape.
summary& emptied(summary& record) {
    return record = summary();
}

}  // namespace

job::job(std::string_view name, job_request& request, job_log& log)
    : request_(request), log_(log), args_(request, emptied(log.record())) {
    record().set("version", CIRCLET_VERSION);
    record().set("command", name);
    limits_ = ask_limits(args_, request.stop);
    memory_.emplace(limits_.max_memory);
    if (log.shows_progress()) watched_log_.reset(&log, [](const job_log*) {});
}

void job::record_figure(std::string_view key, const cell& value, std::optional<double> margin) {
    record().set(key, value);
    if (!margin) return;
    record().set(fmt::format("estimated/{}", key), *margin);
    if (std::exchange(has_estimates_, true)) return;
    say(compose("Figures with ± are estimates, with their 95% error; {} gives exact ones, slowly.",
                setting{"exact"}));
}

event_handlers job::progress() const {
    if (!log_.shows_progress()) return {};
    return {.finish_sweep =
                [this](const sweep_event& sweep) {
                    show(fmt::format("cluster: level {}, sweep {}, {}", sweep.level,
                                     sweep.index + 1, counted(sweep.moves, "move")));
                    return control::proceed;
                },
            .advance =
                [this](const progress_event& progress) {
                    show(fmt::format("cluster: {:.0f}% of the steps", 100 * progress.share_done));
                    return control::proceed;
                }};
}

}  // namespace detail::jobs

setting_value::setting_value(double number) : text_(fmt::format("{}", number)) {}

run_limits limits_of(const job_request& request) {
    job_request settings{.settings = request.settings};
    summary unused;
    return detail::jobs::ask_limits({settings, unused}, request.stop);
}

}  // namespace circlet

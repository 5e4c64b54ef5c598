#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <circlet/detail/wording.hpp>
#include <circlet/events.hpp>
#include <circlet/job_log.hpp>
#include <circlet/job_request.hpp>
#include <circlet/memory_limit.hpp>

#include "job/arguments.hpp"
#include "support/compose.hpp"
#include "support/plus_minus.hpp"

namespace circlet::detail::jobs {

/// One run of a job. It first asks for all its settings and calls `args().refuse_the_rest()`, so
/// that a wrong one fails before any work.
class job {
public:
    using phase = job_log::phase;

    job(std::string_view name, job_request& request, job_log& log);

    [[nodiscard]] const arguments& args() const noexcept { return args_; }
    [[nodiscard]] const job_request& request() const noexcept { return request_; }
    [[nodiscard]] const run_limits& limits() const noexcept { return limits_; }
    /// `options`, with the job's limits.
    template <class Options>
    [[nodiscard]] Options limited(Options options) const {
        return with_limits(std::move(options), limits_);
    }

    [[nodiscard]] summary& record() noexcept { return log_.record(); }
    /// Records a figure, and under `estimated` its margin of error if it has one.
    void record_figure(std::string_view key, const cell& value, std::optional<double> margin);
    void say(message line) { log_.add(remark_kind::finding, std::move(line)); }
    void note(message line) { log_.add(remark_kind::note, std::move(line)); }
    void warn(message line) { log_.add(remark_kind::warning, std::move(line)); }
    void announce(message line) { log_.announce(std::move(line)); }

    [[nodiscard]] phase begin(std::string_view name) { return log_.begin(name); }
    /// Returns `step()`, and counts its time under the phase of this name.
    template <class Step>
    auto timed(std::string_view name, const Step& step) {
        const phase timing = begin(name);
        return step();
    }
    void show(std::string activity) const { log_.show(std::move(activity)); }
    /// Handlers that show each sweep; empty where nobody is watching.
    [[nodiscard]] event_handlers progress() const;
    /// For showing progress from what may outlive the job. It expires with the job, and from the
    /// start where nobody is watching.
    [[nodiscard]] std::weak_ptr<const job_log> watched_log() const { return watched_log_; }

private:
    job_request& request_;
    job_log& log_;
    arguments args_;
    run_limits limits_;
    std::optional<memory_limit> memory_;
    std::shared_ptr<const job_log> watched_log_;
    bool has_estimates_ = false;
};

}  // namespace circlet::detail::jobs

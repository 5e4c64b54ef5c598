#include "job/forecast.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cmath>
#include <memory>
#include <thread>
#include <utility>

#include "induce/circle_graph.hpp"
#include "induce/circle_source.hpp"
#include "induce/derived_source.hpp"
#include "model/each_class.hpp"

namespace circlet::detail::jobs {
namespace {

constexpr double pairs_per_second = 5e8;
/// A job makes a few passes, and so takes some ten seconds or more.
constexpr double long_pass_seconds = 3;

/// Counts the work of the rows that are read, and shows it as passes over them all.
class metered_source final : public derived_source {
public:
    metered_source(std::shared_ptr<const row_source> rows, std::weak_ptr<const job_log> log)
        : derived_source(std::move(rows)), log_(std::move(log)), pass_work_(row_work(original())) {}

    [[nodiscard]] std::unique_ptr<row_reader> reader() const override {
        return std::make_unique<metered_reader>(*this);
    }

private:
    class metered_reader final : public row_reader {
    public:
        explicit metered_reader(const metered_source& source)
            : source_(source), rows_(source.original().reader()) {}

        class_row read(index_type twin_class) override {
            uncounted_ += source_.work(twin_class);
            if (uncounted_ > source_.pass_work_ / 8192) source_.count(std::exchange(uncounted_, 0));
            return rows_->read(twin_class);
        }

    private:
        const metered_source& source_;
        std::unique_ptr<row_reader> rows_;
        std::uint64_t uncounted_ = 0;
    };

    void count(std::uint64_t work) const {
        const std::uint64_t done = done_ += work;
        if (std::this_thread::get_id() != job_thread_) return;
        if (const std::shared_ptr<const job_log> log = log_.lock()) {
            log->show(fmt::format("weighing pairs: pass {}, {}% done", done / pass_work_ + 1,
                                  100 * (done % pass_work_) / pass_work_));
        }
    }

    std::weak_ptr<const job_log> log_;
    std::uint64_t pass_work_;
    std::thread::id job_thread_ = std::this_thread::get_id();
    mutable std::atomic<std::uint64_t> done_ = 0;
};

/// The setting that makes every pair count.
message blame_setting(const job& work, const network& graph) {
    const circle_layers layers = graph.rows().layers();
    if (layers.circles == nullptr) {
        return work.args().has("window") ? compose(" with this {}", setting{"window"}) : "";
    }
    if (layers.theta > 0) {
        return compose(" with {}", setting{"theta", fmt::format("{}", layers.theta)});
    }
    if (work.args().has("top")) return "";
    const similarity_measure& chosen = measure_for(layers.circles->measure());
    return compose(" with {}", chosen.has_shortcuts ? setting{"exact"}
                                                    : setting{"weight", std::string(chosen.name)});
}

}  // namespace

std::string rough_time(double seconds) {
    const auto about = [](double amount, std::string_view unit) {
        return "about " + counted(static_cast<std::uint64_t>(std::round(amount)), unit);
    };
    if (seconds < 120) return about(seconds, "second");
    return seconds < 7200 ? about(seconds / 60, "minute") : about(seconds / 3600, "hour");
}

message blame_circles(const network& graph) {
    const circle_graph* const circles = graph.rows().layers().circles;
    if (circles == nullptr) return {};
    return compose("; the largest circles: {}; leave large circles out with {}",
                   circles->largest_circles(), setting{"max_circle_size"});
}

void announce_pairs(job& work, const network& graph, std::string_view step, double pairs) {
    if (pairs < long_pass_seconds * pairs_per_second) return;
    work.announce(compose("this will be slow{}: {} weighs {:.2g} pairs, {} on two cores{}",
                          blame_setting(work, graph), step, pairs,
                          rough_time(pairs / pairs_per_second), blame_circles(graph)));
}

network announce_passes(job& work, const network& graph) {
    const circle_layers layers = graph.rows().layers();
    if (layers.circles != nullptr && layers.circles->has_tallies(layers.theta)) return graph;
    const auto pairs = static_cast<double>(row_work(graph.rows()));
    announce_pairs(work, graph, "each of several passes", pairs);
    if (pairs < pairs_per_second || work.watched_log().expired()) return graph;
    return network{std::make_shared<metered_source>(graph.shared_rows(), work.watched_log())};
}

void announce_thetas(job& work, const network& graph, std::span<const double> thetas) {
    const circle_layers layers = graph.rows().layers();
    if (layers.circles == nullptr || !layers.circles->has_tallies(layers.theta) ||
        layers.circles->index().pair_work() < long_pass_seconds * pairs_per_second) {
        return;
    }
    double lowest = 0.0;
    for (const double theta : thetas) {
        if (theta > 0 && (lowest == 0 || theta < lowest)) lowest = theta;
    }
    const network slowest(
        circle_rows({graph.shared_rows(), layers.circles}, lowest, workers(work.limits())));
    static_cast<void>(announce_passes(work, slowest));
}

}  // namespace circlet::detail::jobs

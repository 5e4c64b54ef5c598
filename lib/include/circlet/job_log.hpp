#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/message.hpp>
#include <circlet/table.hpp>

namespace circlet {

/// A job's settings, figures and times, as one JSON object. A key is a path, such as
/// `modularity/circles/induced`; a step that is a number indexes an array, and `-` appends to one.
class summary {
public:
    summary();
    summary(summary&& other) noexcept;
    summary& operator=(summary&& other) noexcept;
    ~summary();

    void set(std::string_view key, const cell& value);
    void set_flag(std::string_view key, bool value);
    /// The time of a phase, which starts at 0. The reference lasts as long as the summary.
    [[nodiscard]] double& seconds(std::string_view phase);

    /// Keys are in the order in which they were first set, and `seconds` is last.
    [[nodiscard]] std::string text() const;

private:
    struct document;
    std::unique_ptr<document> document_;
};

enum class remark_kind {
    finding,  ///< what was read or found
    note,     ///< what a reader passed over; there may be thousands
    warning,  ///< a reason to doubt the result
};

struct remark {
    remark_kind kind = remark_kind::finding;
    message line{};
};

struct log_options {
    /// How the warnings and notes in the summary spell a setting. Default: as in C++.
    std::function<std::string(const setting&)> spell{};
    /// Is told what is going on, as "cluster: level 1, sweep 2, 310 moves", on the calling thread.
    std::function<void(std::string)> progress{};
    /// Is told at once that a step will take long, and why. Without it, that is a note.
    std::function<void(const message&)> announce{};
};

/// All that a job tells besides its result: lines for the user, and the summary.
class job_log {
public:
    /// Adds the time of its own life to one of the summary's `seconds`.
    class phase {
    public:
        explicit phase(double& seconds) : seconds_(seconds) {}
        phase(const phase&) = delete;
        phase& operator=(const phase&) = delete;
        ~phase();

    private:
        double& seconds_;
        std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    };

    explicit job_log(log_options options = {});

    /// In the order in which they were made.
    [[nodiscard]] std::span<const remark> remarks() const noexcept { return remarks_; }
    [[nodiscard]] summary& record() noexcept { return record_; }
    [[nodiscard]] const summary& record() const noexcept { return record_; }

    /// Notes and warnings also go into the summary.
    void add(remark_kind kind, message line);
    /// A note that cannot wait until the job ends.
    void announce(message line);

    /// Begins "read", "induce", "cluster", "write" or any other phase.
    [[nodiscard]] phase begin(std::string_view name);
    [[nodiscard]] bool shows_progress() const noexcept { return options_.progress != nullptr; }
    void show(std::string activity) const;

private:
    log_options options_;
    summary record_;
    std::vector<remark> remarks_;
};

}  // namespace circlet

#pragma once

#include <chrono>
#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/events.hpp>
#include <circlet/network.hpp>
#include <circlet/table_writer.hpp>

#include "frame/arguments.hpp"
#include "frame/command.hpp"
#include "frame/host.hpp"
#include "frame/output_set.hpp"
#include "frame/summary.hpp"

namespace circlet::app {

class progress_line;

/// One run of a command: its arguments, its outputs, and what it tells the user. A command first
/// asks for all its options, so that a wrong one fails before any work; it fails by throwing.
class job {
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

    job(const command& chosen, const command_line& line, const host& host);
    ~job();

    [[nodiscard]] const arguments& args() const noexcept { return args_; }
    [[nodiscard]] unsigned threads() const noexcept { return threads_; }
    [[nodiscard]] std::size_t max_memory() const noexcept { return max_memory_; }
    [[nodiscard]] const app::host& host() const noexcept { return host_; }

    /// What `--summary` will hold.
    [[nodiscard]] summary& record() noexcept { return record_; }

    /// Begins "read", "induce", "cluster", "write" or a phase of the command's own.
    [[nodiscard]] phase begin(std::string_view name);
    /// Says on the progress line what is going on.
    void show(std::string activity);
    /// Handlers that drive the progress line; empty where there is none.
    [[nodiscard]] event_handlers progress();

    /// A line for standard error, printed once the job is done.
    void say(std::string line);
    /// The same, marked as a warning and kept in the summary.
    void warn(const std::string& line);
    /// The same for a note on the input. There may be thousands, so only the first are printed.
    void note(std::string_view line);

    /// Where the output of this option goes.
    [[nodiscard]] std::ostream& stream(std::string_view option = "output");
    [[nodiscard]] table_writer table(const table_layout& layout,
                                     std::string_view option = "output");
    [[nodiscard]] bool wants_graphml() const { return outputs_.wants_graphml(); }
    [[nodiscard]] bool wants_svg() const { return outputs_.wants_svg(); }

    /// For an input that the command line does not name, such as a file in a folder.
    void check_spared(const std::string& input) const { outputs_.check_spared(input); }

    /// Writes the summary, puts every file in its place, and prints what was said.
    void finish();

private:
    const app::host& host_;
    summary record_;
    arguments args_;
    unsigned threads_ = 0;
    std::size_t max_memory_ = 0;
    bool talks_;
    output_set outputs_;
    std::unique_ptr<progress_line> progress_;
    std::vector<std::string> said_;
    std::size_t notes_ = 0;
};

}  // namespace circlet::app

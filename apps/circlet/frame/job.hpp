#pragma once

#include <iosfwd>
#include <memory>
#include <string_view>

#include <circlet/job_log.hpp>
#include <circlet/job_request.hpp>
#include <circlet/write.hpp>

#include "frame/command.hpp"
#include "frame/command_line.hpp"
#include "frame/host.hpp"
#include "frame/output_set.hpp"

namespace circlet::app {

class progress_line;

/// One run of a command: what it asks of the library, its outputs, and what it tells the user.
class job {
public:
    job(const command& chosen, const command_line& line, const host& host);
    ~job();

    [[nodiscard]] const command_line& line() const noexcept { return line_; }
    [[nodiscard]] const job_request& request() const noexcept { return request_; }
    [[nodiscard]] job_log& log() noexcept { return log_; }

    [[nodiscard]] bool wants_graphml() const { return outputs_.wants_graphml(); }
    [[nodiscard]] bool wants_svg() const { return outputs_.wants_svg(); }

    /// Writes to the output of this option, in its format.
    void write(const table& rows, std::string_view option = "output");
    void write(std::string_view text);
    /// The edges as a table; or GraphML, with `attributes` for each member.
    void write_graph(const network& graph, const name_table& members, const table& attributes = {});

    /// Runs the command within its memory limit, and then finishes.
    void run(const command& chosen);

private:
    /// Writes the summary, puts every file in its place, and prints the remarks.
    void finish();
    [[nodiscard]] std::ostream& stream(std::string_view option = "output");
    [[nodiscard]] log_options start_logging();

    const command_line& line_;
    bool speaks_;
    bool talks_;
    job_request request_;
    write_options writing_;
    output_set outputs_;
    std::unique_ptr<progress_line> progress_;
    job_log log_;
};

}  // namespace circlet::app

#include "frame/job.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <ostream>
#include <utility>

#include "frame/heap.hpp"
#include "frame/progress_line.hpp"
#include "frame/wording.hpp"

namespace circlet::app {

job::phase::~phase() {
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

job::job(const command& chosen, const command_line& line, const app::host& host)
    : host_(host),
      args_(line, record_),
      talks_(host.speaks && !args_.has("quiet")),
      outputs_(chosen, line, args_, host.speaks) {
    constexpr unsigned most_threads = 65536;
    record_.set("version", CIRCLET_VERSION);
    record_.set("command", chosen.name);
    threads_ = static_cast<unsigned>(args_.count("threads", 0, 0, most_threads));
    max_memory_ = args_.bytes("max-memory");
    if (max_memory_ == 0) keep_heap_warm();
    if (talks_ && ::isatty(STDERR_FILENO) != 0) progress_ = std::make_unique<progress_line>();
}

job::~job() = default;

job::phase job::begin(std::string_view name) {
    show(std::string(name));
    return phase(record_.seconds(name));
}

void job::show(std::string activity) {
    if (progress_) progress_->show(std::move(activity));
}

event_handlers job::progress() {
    if (!progress_) return {};
    return {.finish_sweep = [this](const sweep_event& sweep) {
        show(fmt::format("cluster: level {}, sweep {}, {}", sweep.level, sweep.index + 1,
                         counted(sweep.moves, "move")));
        return control::proceed;
    }};
}

void job::say(std::string line) {
    said_.push_back(std::move(line));
}

void job::warn(const std::string& line) {
    record_.set("warnings/-", line);
    say("warning: " + line);
}

void job::note(std::string_view line) {
    constexpr std::size_t most_printed = 5;
    record_.set("notes/-", line);
    if (notes_ < most_printed) say(fmt::format("note: {}", line));
    if (notes_++ == most_printed) say("note: there are more; --summary lists them all");
}

std::ostream& job::stream(std::string_view option) {
    if (outputs_.is_terminal(option)) progress_.reset();
    return outputs_.stream(option);
}

table_writer job::table(const table_layout& layout, std::string_view option) {
    return {stream(option), outputs_.format(option), layout, threads_};
}

void job::finish() {
    {
        const phase writing = begin("write");
        outputs_.close("output");
    }
    if (args_.has("summary")) stream("summary") << record_.text();
    outputs_.commit();
    progress_.reset();
    if (!talks_) return;
    std::string text;
    for (const std::string& line : said_) text += printable(line) + '\n';
    static_cast<void>(std::fputs(text.c_str(), stderr));
}

}  // namespace circlet::app

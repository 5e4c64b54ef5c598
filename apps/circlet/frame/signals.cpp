#include "frame/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string>
#include <string_view>

namespace circlet::app {
namespace {

/// A list that only grows and is never freed, so that a handler can walk it at any moment.
struct draft_entry {
    std::string path;
    const draft_entry* next;
};

enum class stage { working, interrupted, finishing };

std::atomic<const draft_entry*> drafts = nullptr;
std::atomic<stage> job_stage = stage::working;
std::atomic<bool> on_terminal = false;

extern "C" void end_on_signal(int number) {
    stage expected = stage::working;
    if (!job_stage.compare_exchange_strong(expected, stage::interrupted)) return;
    for (const draft_entry* draft = drafts; draft != nullptr; draft = draft->next) {
        ::unlink(draft->path.c_str());
    }
    if (number != SIGPIPE) {
        std::string_view message = "\ncirclet: interrupted; no file was replaced\n";
        if (!on_terminal) message.remove_prefix(1);
        [[maybe_unused]] const auto written =
            ::write(STDERR_FILENO, message.data(), message.size());
    }
    // Ending by the signal, rather than by exit, makes a calling shell stop its script too.
    static_cast<void>(std::signal(number, SIG_DFL));
    static_cast<void>(std::raise(number));
}

}  // namespace

void handle_signals() {
    on_terminal = ::isatty(STDERR_FILENO) != 0;
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
        // As under nohup, a signal that was ignored stays so.
        if (std::signal(number, end_on_signal) == SIG_IGN) {
            static_cast<void>(std::signal(number, SIG_IGN));
        }
    }
    static_cast<void>(std::signal(SIGPIPE, end_on_signal));
    // A file past its size limit is then a failed write like any other.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

void remove_on_signal(const std::filesystem::path& draft) {
    if (!draft.empty()) drafts = new draft_entry{draft, drafts};
}

void ignore_interruptions() {
    // A handler that has begun on another thread is about to end the process.
    while (job_stage.exchange(stage::finishing) == stage::interrupted) ::pause();
}

}  // namespace circlet::app

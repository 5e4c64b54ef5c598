#include "frame/progress_line.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <utility>

namespace circlet::app {
namespace {

void draw_over_line(std::string_view text) {
    // Cut short, since a carriage return cannot overwrite a line that wrapped.
    winsize window{};
    if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0) {
        text = text.substr(0, window.ws_col - 1U);
    }
    static_cast<void>(std::fputs(fmt::format("\r\x1b[K{}", text).c_str(), stderr));
}

}  // namespace

progress_line::progress_line()
    : drawer_([this](const std::stop_token& stop) { keep_drawing(stop); }) {}

void progress_line::show(std::string activity) {
    const std::lock_guard lock(mutex_);
    activity_ = std::move(activity);
}

void progress_line::keep_drawing(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex_);
    const auto stops_within = [&](std::chrono::milliseconds pause) {
        return alarm.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
    };
    if (stops_within(1s)) return;
    do {
        const auto seconds = (std::chrono::steady_clock::now() - start) / 1s;
        draw_over_line(fmt::format("{}:{:02} {}", seconds / 60, seconds % 60, activity_));
    } while (!stops_within(200ms));
    draw_over_line("");
}

}  // namespace circlet::app

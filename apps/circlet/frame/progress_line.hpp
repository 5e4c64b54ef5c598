#pragma once

#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

namespace circlet::app {

/// One line on standard error that says what is going on. It appears after a second, and is wiped
/// at the end. A thread of its own draws it, so that the clock runs even when no news comes.
class progress_line {
public:
    progress_line();

    void show(std::string activity);

private:
    void keep_drawing(const std::stop_token& stop);

    std::mutex mutex_;
    std::string activity_;
    std::jthread drawer_;
};

}  // namespace circlet::app

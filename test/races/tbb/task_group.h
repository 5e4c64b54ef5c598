#pragma once

#include <future>
#include <vector>

namespace tbb {

class task_group {
public:
    void run(const auto& task) { tasks_.push_back(std::async(std::launch::async, task)); }
    void run_and_wait(const auto& task) {
        task();
        for (std::future<void>& other : tasks_) other.get();
    }

private:
    std::vector<std::future<void>> tasks_;
};

}  // namespace tbb

#pragma once

namespace tbb {

struct task_arena {
    explicit task_arena(int /*threads*/) {}
    static void execute(const auto& body) { body(); }
};

}  // namespace tbb

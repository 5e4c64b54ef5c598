#pragma once

#include <cstddef>

namespace circlet::app {

/// Has the heap keep what is freed, so that each phase reuses the pages of the last; under a
/// `max_memory`, only a small share of that. It is for the whole process, so the library cannot.
void tune_heap(std::size_t max_memory) noexcept;

}  // namespace circlet::app

#pragma once

namespace circlet::app {

/// Asks for huge pages for the heap. A short job otherwise spends a third of its time taking
/// fresh memory a small page at a time. This sets process-wide state, so the library cannot do it.
void prepare_heap();

}  // namespace circlet::app

#pragma once

#include <filesystem>

/// \file
/// A signal that ends the process first removes the drafts of its output files. Ctrl-C and
/// `SIGTERM` print a line; a closed pipe prints nothing.

namespace circlet::app {

void handle_signals();

/// The path of a draft that a signal should remove.
void remove_on_signal(const std::filesystem::path& draft);

/// Ignores those signals from now on, so that either all output files are replaced or none is.
void ignore_interruptions();

}  // namespace circlet::app

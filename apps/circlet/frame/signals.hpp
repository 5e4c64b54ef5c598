#pragma once

#include <filesystem>

/// \file
/// A signal that ends the process first removes the drafts of its output files. Ctrl-C and its
/// like say so; a closed pipe says nothing.

namespace circlet::app {

void handle_signals();

/// The path of a draft that a signal should remove.
void remove_on_signal(const std::filesystem::path& draft);

/// From here the job runs to its end, so that its files are replaced all or none.
void ignore_interruptions();

}  // namespace circlet::app

#pragma once

#include <functional>

#include <circlet/network.hpp>

namespace circlet::app {

/// The process that a command runs in, which may be one of several that run it together.
struct host {
    /// Whether this process prints and writes files. One that does not still makes the same calls
    /// to the library.
    bool speaks = true;
    /// Applied to each network that evidence induces, before any work is done on it.
    std::function<network(const network&)> distribute{};
};

}  // namespace circlet::app

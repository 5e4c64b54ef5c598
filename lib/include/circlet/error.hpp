#pragma once

#include <memory>
#include <stdexcept>
#include <utility>

#include <circlet/message.hpp>

namespace circlet {

/// The base of everything that the library throws. `what()` is one line, fit to show a user.
class error : public std::runtime_error {
public:
    explicit error(message cause)
        : std::runtime_error(cause.text()), cause_(std::make_shared<message>(std::move(cause))) {}

    /// `what()`, with the settings that it names kept apart.
    [[nodiscard]] const message& cause() const noexcept { return *cause_; }

private:
    /// Shared, so that copying an exception cannot throw.
    std::shared_ptr<const message> cause_;
};

/// Data that cannot be read, or that makes no sense: `file:line: cause` where there is a file.
class input_error : public error {
public:
    using error::error;
};

/// A write that failed.
class output_error : public error {
public:
    using error::error;
};

/// An option out of its range, or options that cannot be combined.
class option_error : public error {
public:
    using error::error;
};

/// A job refused because it needs more memory or work than it is allowed.
class limit_error : public error {
public:
    using error::error;
};

/// A job ended through its `std::stop_token`.
class cancelled : public error {
public:
    cancelled() : error("cancelled") {}
};

}  // namespace circlet

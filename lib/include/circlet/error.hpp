#pragma once

#include <stdexcept>

namespace circlet {

/// The base of everything that the library throws. `what()` is one line, fit to show a user.
class error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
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

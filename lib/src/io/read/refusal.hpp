#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

#include <circlet/error.hpp>

#include "support/unicode.hpp"

namespace circlet::detail {

/// An `input_error` whose message starts with where it arose.
class located_error : public input_error {
public:
    located_error(std::string_view place, std::string_view cause)
        : input_error(on_one_line(fmt::format("{}: {}", place, cause))) {}

private:
    /// The name of a file, or of an archive's entry, may hold line breaks.
    static std::string on_one_line(std::string_view text) {
        std::string line;
        for (const char byte : text) {
            if (byte == '\n' || byte == '\r') {
                line += byte == '\n' ? "\\x0a" : "\\x0d";
            } else {
                line += byte;
            }
        }
        return line;
    }
};

/// Throws an `input_error`. The loop that is reading the file adds its name and the line.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw input_error(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

}  // namespace circlet::detail

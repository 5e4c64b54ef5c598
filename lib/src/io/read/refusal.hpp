#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include <circlet/error.hpp>

#include "support/compose.hpp"
#include "support/unicode.hpp"

namespace circlet::detail {

/// An `input_error` whose message starts with where it arose.
class located_error : public input_error {
public:
    located_error(std::string_view place, const message& cause)
        : input_error(
              compose("{}: {}", place, cause)
                  .rewritten([](std::string_view words) { return message(on_one_line(words)); },
                             [](const setting& named) {
                                 return message(setting{named.name, on_one_line(named.value)});
                             })) {}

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

/// Throws an `input_error`, worded as by `compose`. The loop that is reading the file adds its name
/// and the line.
template <class... Arguments>
[[noreturn]] void refuse(message_format<Arguments...> cause, const Arguments&... arguments) {
    throw input_error(compose(cause, arguments...));
}

}  // namespace circlet::detail

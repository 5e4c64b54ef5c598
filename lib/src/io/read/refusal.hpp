#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include <circlet/error.hpp>

#include "core/unicode.hpp"

namespace circlet::detail {

/// An `input_error` whose message starts with where it arose.
class located_error : public input_error {
public:
    located_error(std::string_view place, std::string_view cause)
        : input_error(fmt::format("{}: {}", place, cause)) {}
};

/// Throws an `input_error`. The loop that is reading the file adds its name and the line.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw input_error(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

}  // namespace circlet::detail

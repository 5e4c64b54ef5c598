#pragma once

#include <string>

#include <circlet/detail/wording.hpp>
#include <circlet/message.hpp>

namespace circlet::app {

using detail::closest;
using detail::counted;
using detail::grouped;
using detail::listed;
using detail::printable;

/// A setting as an option, such as `--max-size 3`.
[[nodiscard]] std::string as_flag(const setting& named);
/// `line` with each setting spelt so.
[[nodiscard]] std::string with_flags(const message& line);

}  // namespace circlet::app

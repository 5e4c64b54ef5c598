#pragma once

#include <string>

#include <circlet/message.hpp>
#include <circlet/wording.hpp>

namespace circlet::app {

/// A setting as an option, such as `--max-size 3`.
[[nodiscard]] std::string as_flag(const setting& named);
/// `line` with each setting spelt so.
[[nodiscard]] std::string with_flags(const message& line);

}  // namespace circlet::app

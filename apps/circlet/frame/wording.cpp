#include "frame/wording.hpp"

#include <algorithm>

namespace circlet::app {
namespace {

/// In quotes where a shell would otherwise divide or expand it, as it might a table's heading.
std::string as_shell_word(const std::string& value) {
    if (value.find_first_of(" \t!\"#$&'()*;<>?[\\]`{|}~") == std::string::npos) return value;
    std::string word = "'";
    for (const char byte : value)
        word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
    return word + "'";
}

}  // namespace

std::string as_flag(const setting& named) {
    std::string flag = "--" + named.name;
    std::ranges::replace(flag, '_', '-');
    return named.value.empty() ? flag : flag + ' ' + as_shell_word(named.value);
}

std::string with_flags(const message& line) {
    return line.text([](const setting& named) { return as_flag(named); });
}

}  // namespace circlet::app

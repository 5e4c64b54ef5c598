#include "frame/wording.hpp"

#include <algorithm>

namespace circlet::app {

std::string as_flag(const setting& named) {
    std::string flag = "--" + named.name;
    std::ranges::replace(flag, '_', '-');
    return named.value.empty() ? flag : flag + ' ' + named.value;
}

std::string with_flags(const message& line) {
    return line.text([](const setting& named) { return as_flag(named); });
}

}  // namespace circlet::app

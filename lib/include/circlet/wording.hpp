#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace circlet {

/// "1,234".
[[nodiscard]] std::string grouped(std::uint64_t count);

/// "1 member", "1,234 members", "2 communities".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace circlet

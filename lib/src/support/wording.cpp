#include <circlet/wording.hpp>

#include <fmt/core.h>

namespace circlet {

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    if (count == 1) return fmt::format("1 {}", noun);
    if (!noun.ends_with('y')) return fmt::format("{} {}s", grouped(count), noun);
    return fmt::format("{} {}ies", grouped(count), noun.substr(0, noun.size() - 1));
}

}  // namespace circlet

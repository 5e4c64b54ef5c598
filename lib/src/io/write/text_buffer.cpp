#include "io/write/text_buffer.hpp"

#include <fmt/compile.h>

#include <bit>
#include <charconv>
#include <cstring>

#include "support/random.hpp"

namespace circlet::detail {

void text_buffer::append_count(std::uint64_t count) {
    constexpr std::size_t most_digits = 20;
    char* const start = room_for(most_digits);
    size_ += static_cast<std::size_t>(std::to_chars(start, start + most_digits, count).ptr - start);
}

void text_buffer::append_real(double number) {
    constexpr std::size_t slots = 256;
    known_reals_.resize(slots);
    const auto bits = std::bit_cast<std::uint64_t>(number);
    known_real& known = known_reals_[scramble(bits) % slots];
    if (known.bits != bits) {
        const char* const end = fmt::format_to(known.digits.data(), FMT_COMPILE("{}"), number);
        known.bits = bits;
        known.length = static_cast<std::size_t>(end - known.digits.data());
    }
    std::memcpy(room_for(known.digits.size()), known.digits.data(), known.digits.size());
    size_ += known.length;
}

}  // namespace circlet::detail

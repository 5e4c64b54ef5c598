#pragma once

// Most data sets name their members by small numbers: of at most eight digits, written in the one
// usual way. So `007` and `+7` are text like any other, and stay distinct from `7`.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <circlet/partition.hpp>

namespace circlet::detail {

static_assert(std::endian::native == std::endian::little, "text is read a word at a time");

/// Up to eight bytes as one word, the first lowest. Overlapping loads need no loop.
[[nodiscard]] inline std::uint64_t packed_bytes(const char* text, std::size_t length) noexcept {
    const auto load = [&](std::size_t at, std::size_t bytes) {
        std::uint32_t part = 0;
        std::memcpy(&part, text + at, bytes);
        return std::uint64_t{part} << (8 * at);
    };
    if (length >= 4) return load(0, 4) | load(length - 4, 4);
    return length == 0 ? 0 : load(0, 1) | load(length / 2, 1) | load(length - 1, 1);
}

/// The digits at the start of eight bytes.
class leading_digits {
public:
    explicit leading_digits(std::uint64_t bytes) noexcept
        : digits_(bytes ^ (ones * '0')),
          count_(std::countr_zero((digits_ | (digits_ + ones * 6)) & (ones * 0xF0)) / 8U) {}

    [[nodiscard]] std::size_t count() const noexcept { return count_; }

    [[nodiscard]] bool are_small_number() const noexcept {
        return count_ >= 1 && count_ <= ((digits_ & 0xFFU) == 0 ? 1 : 8);
    }

    /// Only if they are one.
    [[nodiscard]] index_type number() const noexcept {
        // Neighbouring digits merge into pairs, then fours, then the whole.
        std::uint64_t parts = digits_ << (64 - 8 * count_);
        parts = (parts * 10 + (parts >> 8U)) & 0x00FF00FF00FF00FF;
        parts = (parts * 100 + (parts >> 16U)) & 0x0000FFFF0000FFFF;
        return static_cast<index_type>(parts * 10000 + (parts >> 32U));
    }

private:
    static constexpr std::uint64_t ones = 0x0101010101010101;

    std::uint64_t digits_;
    std::size_t count_;
};

/// `no_index` for any other text.
[[nodiscard]] inline index_type small_number(std::string_view text) noexcept {
    if (text.size() > 8) return no_index;
    const leading_digits digits(packed_bytes(text.data(), text.size()));
    return digits.count() == text.size() && digits.are_small_number() ? digits.number() : no_index;
}

}  // namespace circlet::detail

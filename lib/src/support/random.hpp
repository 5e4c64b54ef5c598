#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace circlet::detail {

/// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t scramble(std::uint64_t bits) noexcept {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

/// Random numbers that are the same everywhere, which those of `std::shuffle` and the standard
/// distributions are not.
class random_stream {
public:
    explicit constexpr random_stream(std::uint64_t seed) noexcept : state_(scramble(seed)) {}

    constexpr std::uint64_t next() noexcept { return scramble(state_ += 0x9e3779b97f4a7c15U); }

    /// A number from 0 to `bound - 1`, for a bound of at most 2^32.
    constexpr std::uint32_t below(std::uint64_t bound) noexcept {
        return static_cast<std::uint32_t>(((next() >> 32U) * bound) >> 32U);
    }

    /// A number in [0, 1).
    constexpr double fraction() noexcept { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    template <class T>
    constexpr void shuffle(std::span<T> values) noexcept {
        for (std::size_t left = values.size(); left > 1; --left) {
            std::swap(values[left - 1], values[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace circlet::detail

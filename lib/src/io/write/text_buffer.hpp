#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <circlet/detail/buffer.hpp>

namespace circlet::detail {

/// The bytes that a format must escape.
class byte_set {
public:
    /// `bytes`, and every byte under `below`.
    explicit constexpr byte_set(std::string_view bytes, unsigned char below = 0) {
        std::fill_n(holds_.begin(), below, 1);
        for (const char byte : bytes) holds_[static_cast<unsigned char>(byte)] = 1;
    }

    [[nodiscard]] constexpr bool meets(std::string_view text) const noexcept {
        unsigned met = 0;
        for (const char byte : text) met |= holds_[static_cast<unsigned char>(byte)];
        return met != 0;
    }

private:
    std::array<std::uint8_t, 256> holds_{};
};

/// Text that is built from many short pieces.
class text_buffer {
public:
    void append(char byte) {
        *room_for(1) = byte;
        ++size_;
    }
    void append(std::string_view text) {
        std::copy_n(text.data(), text.size(), room_for(text.size()));
        size_ += text.size();
    }
    void append_count(std::uint64_t count);
    /// With the fewest digits that read back as `number`.
    void append_real(double number);

    [[nodiscard]] std::string_view view() const noexcept { return {bytes_.data(), size_}; }
    void clear() noexcept { size_ = 0; }

private:
    /// A cache of formatted numbers, since induced weights take few values.
    struct known_real {
        std::uint64_t bits = 0;
        std::array<char, 24> digits{'0'};
        std::size_t length = 1;
    };

    char* room_for(std::size_t more) {
        if (bytes_.size() - size_ < more) bytes_.resize(2 * (size_ + more));
        return bytes_.data() + size_;
    }

    buffer<char> bytes_;
    std::size_t size_ = 0;
    std::vector<known_real> known_reals_;
};

}  // namespace circlet::detail

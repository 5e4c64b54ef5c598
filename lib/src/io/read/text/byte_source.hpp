#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace circlet::detail {

/// Bytes, a chunk at a time. A chunk is valid until the next is asked for, and empty at the end.
class byte_source {
public:
    /// Small enough to stay in a core's cache between one step of reading and the next.
    static constexpr std::size_t chunk_size = std::size_t{256} << 10U;

    explicit byte_source(std::string path) : path_(std::move(path)) {}
    byte_source(const byte_source&) = delete;
    byte_source& operator=(const byte_source&) = delete;
    virtual ~byte_source() = default;

    /// What messages call these bytes.
    [[nodiscard]] const std::string& path() const noexcept { return path_; }

    /// The chunk that `next` will give.
    [[nodiscard]] std::string_view peek() {
        if (!peeked_) peeked_ = produce();
        return *peeked_;
    }

    std::string_view next() {
        const std::string_view chunk = peek();
        peeked_.reset();
        return chunk;
    }

private:
    virtual std::string_view produce() = 0;

    std::string path_;
    std::optional<std::string_view> peeked_;
};

/// A file, or standard input for the path `-`. Every chunk but the last is full.
class file_source final : public byte_source {
public:
    explicit file_source(const std::filesystem::path& path);
    ~file_source() override;

    /// Counts bytes that came out of this file's compressed data, at any depth. Throws
    /// `limit_error` when they are out of all proportion to the bytes read.
    void count_unpacked(std::size_t bytes);

private:
    std::string_view produce() override;

    bool owned_;
    std::unique_ptr<std::array<char, chunk_size>> chunk_;
    int descriptor_;
    bool ended_ = false;
    std::atomic<std::uint64_t> bytes_read_ = 0;
    std::atomic<std::uint64_t> bytes_unpacked_ = 0;
};

}  // namespace circlet::detail

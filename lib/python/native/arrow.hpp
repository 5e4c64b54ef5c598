#pragma once

// The layouts of Apache Arrow's C stream interface, through which pandas and Polars show their
// strings without a copy. Fields that are not read here are plain pointers.

#include <cstdint>
#include <cstring>
#include <string_view>

namespace circlet::python::arrow {

struct schema {
    const char* format;
    const char* name;
    const char* metadata;
    std::int64_t flags;
    std::int64_t child_count;
    void* children;
    void* dictionary;
    void (*release)(schema*);
    void* producer;
};

struct array {
    std::int64_t length;
    std::int64_t null_count;
    std::int64_t offset;
    std::int64_t buffer_count;
    std::int64_t child_count;
    /// The first says which rows are missing.
    const void** buffers;
    void* children;
    void* dictionary;
    /// Null at the end of a stream.
    void (*release)(array*);
    void* producer;
};

struct stream {
    int (*get_schema)(stream*, schema*);
    int (*get_next)(stream*, array*);
    const char* (*get_last_error)(stream*);
    void (*release)(stream*);
    void* producer;
};

/// A schema or an array that goes back to its producer in the end.
template <class Part>
struct received : Part {
    received() : Part{} {}
    received(const received&) = delete;
    received& operator=(const received&) = delete;
    ~received() {
        if (this->release != nullptr) this->release(this);
    }
};

/// The formats "u" and "U": offsets into one block of text.
template <class Offset>
std::string_view text_by_offsets(const array& chunk, std::int64_t row) {
    const Offset* const start = static_cast<const Offset*>(chunk.buffers[1]) + chunk.offset + row;
    return {static_cast<const char*>(chunk.buffers[2]) + start[0],
            static_cast<std::size_t>(start[1] - start[0])};
}

/// The format "vu": a length, and then either up to 12 bytes or where to find them.
inline std::string_view text_by_view(const array& chunk, std::int64_t row) {
    struct view {
        std::uint32_t length;
        std::uint32_t first_bytes;
        std::uint32_t buffer;
        std::uint32_t offset;
    };
    const char* const place =
        static_cast<const char*>(chunk.buffers[1]) + (chunk.offset + row) * sizeof(view);
    view cell{};
    std::memcpy(&cell, place, sizeof cell);
    if (cell.length <= 12) return {place + sizeof cell.length, cell.length};
    return {static_cast<const char*>(chunk.buffers[2 + cell.buffer]) + cell.offset, cell.length};
}

}  // namespace circlet::python::arrow

#pragma once

#include <memory>
#include <string_view>

#include "io/read/byte_source.hpp"

struct inflate_state;

namespace circlet::detail {

[[nodiscard]] inline bool starts_as_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

/// What a gzip file holds. Every chunk but the last is full. ISA-L does the work, since inflating
/// is most of the time that a compressed input takes, and zlib is slower at it.
class gzip_source final : public byte_source {
public:
    gzip_source(byte_source& packed, file_source& origin);
    ~gzip_source() override;

private:
    std::string_view produce() override;
    [[nodiscard]] bool has_input();
    [[nodiscard]] bool start_member();
    void inflate_some();

    byte_source& packed_;
    file_source& origin_;
    std::unique_ptr<inflate_state> state_;
    bool in_member_ = false;
    buffer<char> chunk_;
};

}  // namespace circlet::detail

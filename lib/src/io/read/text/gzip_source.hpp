#pragma once

#include <memory>
#include <string_view>

#include <circlet/detail/buffer.hpp>

#include "io/read/text/byte_source.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

[[nodiscard]] inline bool starts_as_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

/// What a gzip file holds. Every chunk but the last is full.
///
/// Inflating is most of the time that a compressed input takes, so ISA-L does it rather than zlib,
/// and given a `pool` it does so a chunk ahead, while the caller parses the chunk before.
class gzip_source final : public byte_source {
public:
    gzip_source(byte_source& packed, file_source& origin, const workers* pool);
    ~gzip_source() override;

private:
    class inflater;
    struct background;

    std::string_view produce() override;

    std::unique_ptr<inflater> inflater_;
    const workers* pool_;
    buffer<char> given_;
    buffer<char> next_;
    std::unique_ptr<background> background_;
};

}  // namespace circlet::detail

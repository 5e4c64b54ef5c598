#include "io/read/gzip_source.hpp"

#include <isa-l/igzip_lib.h>

#include <cstdint>

#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

constexpr std::string_view gzip_cut_off = "the gzip data is cut off; fetch or copy it again";
constexpr std::string_view gzip_damaged = "the gzip data is damaged; fetch or copy it again";

}  // namespace

gzip_source::gzip_source(byte_source& packed, file_source& origin)
    : byte_source(packed.path()),
      packed_(packed),
      origin_(origin),
      state_(std::make_unique<inflate_state>()),
      chunk_(chunk_size) {
    isal_inflate_init(state_.get());
}

gzip_source::~gzip_source() = default;

std::string_view gzip_source::produce() {
    state_->next_out = reinterpret_cast<std::uint8_t*>(chunk_.data());
    state_->avail_out = static_cast<std::uint32_t>(chunk_.size());
    while (state_->avail_out > 0 && (in_member_ || start_member())) inflate_some();

    const std::size_t size = chunk_.size() - state_->avail_out;
    origin_.count_unpacked(size);
    return {chunk_.data(), size};
}

bool gzip_source::has_input() {
    if (state_->avail_in == 0) {
        const std::string_view chunk = packed_.next();
        // ISA-L only reads its input, but does not say so in its types.
        state_->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(chunk.data()));
        state_->avail_in = static_cast<std::uint32_t>(chunk.size());
    }
    return state_->avail_in > 0;
}

/// A gzip file is any number of members, and tar may pad it with zeros.
bool gzip_source::start_member() {
    for (; has_input() && *state_->next_in == 0; --state_->avail_in) ++state_->next_in;
    if (state_->avail_in == 0) return false;

    isal_inflate_reset(state_.get());
    state_->crc_flag = ISAL_GZIP_NO_HDR_VER;
    isal_gzip_header header{};
    isal_gzip_header_init(&header);
    int status = ISAL_END_INPUT;
    while (status == ISAL_END_INPUT) {
        if (!has_input()) throw located_error(path(), gzip_cut_off);
        status = isal_read_gzip_header(state_.get(), &header);
    }
    if (status != ISAL_DECOMP_OK) throw located_error(path(), gzip_damaged);
    return in_member_ = true;
}

void gzip_source::inflate_some() {
    const bool fed = has_input();
    if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) throw located_error(path(), gzip_damaged);
    in_member_ = state_->block_state != ISAL_BLOCK_FINISH;
    if (in_member_ && !fed && state_->avail_out > 0) throw located_error(path(), gzip_cut_off);
}

}  // namespace circlet::detail

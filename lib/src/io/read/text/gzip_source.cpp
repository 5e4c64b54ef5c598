#include "io/read/text/gzip_source.hpp"

#include <isa-l/igzip_lib.h>
#include <tbb/task_group.h>

#include <cstdint>
#include <exception>
#include <utility>

#include "io/read/refusal.hpp"
#include "support/wide_vectors.hpp"

namespace circlet::detail {

class gzip_source::inflater {
public:
    inflater(byte_source& packed, file_source& origin) : packed_(packed), origin_(origin) {
        isal_inflate_init(&state_);
    }

    void fill(buffer<char>& chunk) {
        chunk.resize(2 * chunk_size);
        state_.next_out = reinterpret_cast<std::uint8_t*>(chunk.data());
        state_.avail_out = static_cast<std::uint32_t>(chunk.size());
        while (state_.avail_out > 0 && (in_member_ || start_member())) inflate_some();
        clear_vector_registers();
        chunk.resize(chunk.size() - state_.avail_out);
        origin_.count_unpacked(chunk.size());
    }

private:
    [[noreturn]] void refuse_as(std::string_view fault) const {
        throw located_error(packed_.path(),
                            fmt::format("the gzip data is {}; fetch or copy it again", fault));
    }

    bool has_input() {
        if (state_.avail_in == 0) {
            const std::string_view chunk = packed_.next();
            // ISA-L only reads its input, but does not say so in its types.
            state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(chunk.data()));
            state_.avail_in = static_cast<std::uint32_t>(chunk.size());
        }
        return state_.avail_in > 0;
    }

    /// A gzip file is any number of members, and tar may pad it with zeros.
    bool start_member() {
        for (; has_input() && *state_.next_in == 0; --state_.avail_in) ++state_.next_in;
        if (state_.avail_in == 0) return false;

        isal_inflate_reset(&state_);
        state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
        isal_gzip_header header{};
        isal_gzip_header_init(&header);
        int status = ISAL_END_INPUT;
        while (status == ISAL_END_INPUT) {
            if (!has_input()) refuse_as("cut off");
            status = isal_read_gzip_header(&state_, &header);
        }
        if (status != ISAL_DECOMP_OK) refuse_as("damaged");
        return in_member_ = true;
    }

    void inflate_some() {
        const bool fed = has_input();
        if (isal_inflate(&state_) != ISAL_DECOMP_OK) refuse_as("damaged");
        in_member_ = state_.block_state != ISAL_BLOCK_FINISH;
        if (in_member_ && !fed && state_.avail_out > 0) refuse_as("cut off");
    }

    byte_source& packed_;
    file_source& origin_;
    inflate_state state_{};
    bool in_member_ = false;
};

struct gzip_source::background {
    tbb::task_group task;
    std::exception_ptr failure;
};

gzip_source::gzip_source(byte_source& packed, file_source& origin, const workers* pool)
    : byte_source(packed.path()),
      inflater_(std::make_unique<inflater>(packed, origin)),
      pool_(pool != nullptr && pool->count() > 1 ? pool : nullptr) {}

gzip_source::~gzip_source() {
    if (background_) pool_->execute([&] { background_->task.wait(); });
}

std::string_view gzip_source::produce() {
    if (background_) {
        pool_->execute([&] { background_->task.wait(); });
        if (background_->failure) std::rethrow_exception(background_->failure);
    } else {
        inflater_->fill(next_);
    }
    std::swap(given_, next_);
    next_.clear();

    if (pool_ != nullptr && given_.size() == 2 * chunk_size) {
        if (!background_) background_ = std::make_unique<background>();
        pool_->execute([&] {
            background_->task.run([this] {
                try {
                    inflater_->fill(next_);
                } catch (...) {
                    background_->failure = std::current_exception();
                }
            });
        });
    }
    return {given_.data(), given_.size()};
}

}  // namespace circlet::detail

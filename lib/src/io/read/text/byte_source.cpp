#include "io/read/text/byte_source.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

[[noreturn]] void refuse_file(const std::string& path) {
    throw located_error(path, "cannot be read: " + std::generic_category().message(errno));
}

}  // namespace

file_source::file_source(const std::filesystem::path& path)
    : byte_source(path == "-" ? "standard input" : path.string()),
      owned_(path != "-"),
      chunk_(std::make_unique_for_overwrite<std::array<char, chunk_size>>()),
      descriptor_(owned_ ? ::open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO) {
    if (descriptor_ < 0) refuse_file(this->path());
}

file_source::~file_source() {
    if (owned_) ::close(descriptor_);
}

void file_source::count_unpacked(std::size_t bytes) {
    if ((bytes_unpacked_ += bytes) > free_expansion + max_expansion_ratio * bytes_read_) {
        throw limit_error(fmt::format(
            "{}: it expands to more than {} times its size; if that is right, unpack it first",
            path(), max_expansion_ratio));
    }
}

std::string_view file_source::produce() {
    std::size_t size = 0;
    while (!ended_ && size < chunk_size) {
        const ssize_t count = ::read(descriptor_, chunk_->data() + size, chunk_size - size);
        if (count < 0 && errno != EINTR) refuse_file(path());
        if (count > 0) size += static_cast<std::size_t>(count);
        ended_ = count == 0;
    }
    bytes_read_ += size;
    return {chunk_->data(), size};
}

}  // namespace circlet::detail

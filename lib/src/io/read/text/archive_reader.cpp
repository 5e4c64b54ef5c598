#include "io/read/text/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <exception>
#include <memory>
#include <new>
#include <string>

#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// libarchive gives names in the thread's own encoding, so this makes that UTF-8 for a while.
class utf8_names {
public:
    utf8_names()
        : utf8_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), old_(::uselocale(utf8_)) {}
    utf8_names(const utf8_names&) = delete;
    utf8_names& operator=(const utf8_names&) = delete;
    ~utf8_names() {
        ::uselocale(old_);
        if (utf8_ != nullptr) ::freelocale(utf8_);
    }

private:
    locale_t utf8_;
    locale_t old_;
};

class open_archive {
public:
    explicit open_archive(byte_source& packed) : packed_(packed) {
        if (!handle_) throw std::bad_alloc();
        archive_read_support_format_tar(handle_.get());
        archive_read_support_format_zip_streamable(handle_.get());
        check(archive_read_open(handle_.get(), this, nullptr, &supply, nullptr));
    }

    /// Null after the last entry.
    archive_entry* next_entry() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(handle_.get(), &entry);
        if (status != ARCHIVE_EOF) {
            // A warning here is about owners or attributes, which do not matter.
            if (status != ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) check(status);
            return entry;
        }
        // libarchive takes a tar file that stops between two entries for a whole one.
        if (!is_zip() &&
            archive_read_header_position(handle_.get()) == archive_filter_bytes(handle_.get(), 0)) {
            refuse_archive("its end is missing");
        }
        return nullptr;
    }

    std::string_view next_chunk() {
        const void* data = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        while (size == 0) {
            const int status = archive_read_data_block(handle_.get(), &data, &size, &offset);
            if (status == ARCHIVE_EOF) return {};
            check(status);
        }
        return {static_cast<const char*>(data), size};
    }

    /// Reads what follows the last entry: the checksum of a gzip file, or the index of a zip file.
    void finish() {
        while (!next_packed().empty()) {
        }
        const std::size_t end_record = tail_.rfind("PK\5\6");
        if (is_zip() &&
            (end_record == std::string::npos || tail_.size() - end_record < zip_end_size))
            refuse_archive("its end is missing");
    }

    [[nodiscard]] bool is_zip() const {
        return (archive_format(handle_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    }

private:
    /// The last record of a zip file, which a comment of up to 64 KiB may follow.
    static constexpr std::size_t zip_end_size = 22;
    static constexpr std::size_t tail_size = zip_end_size + 65535;

    std::string_view next_packed() {
        const std::string_view chunk = packed_.next();
        if (archive_format(handle_.get()) != 0 && !is_zip()) return chunk;
        if (tail_.size() > 2 * tail_size) tail_.erase(0, tail_.size() - tail_size);
        tail_ += chunk.substr(chunk.size() - std::min(chunk.size(), tail_size));
        return chunk;
    }

    /// An exception must not pass through C, so it waits until libarchive has returned.
    static la_ssize_t supply(archive* /*handle*/, void* context, const void** data) {
        auto& self = *static_cast<open_archive*>(context);
        try {
            const std::string_view chunk = self.next_packed();
            *data = chunk.data();
            return static_cast<la_ssize_t>(chunk.size());
        } catch (...) {
            self.failure_ = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    void check(int status) const {
        if (status == ARCHIVE_OK) return;
        const char* const cause = archive_error_string(handle_.get());
        refuse_archive(cause == nullptr ? "it ends too soon" : cause);
    }

    [[noreturn]] void refuse_archive(std::string_view cause) const {
        if (failure_) std::rethrow_exception(failure_);
        throw located_error(packed_.path(), fmt::format("the archive is cut off or damaged ({}); "
                                                        "fetch or copy it again",
                                                        cause.substr(0, cause.find('\n'))));
    }

    byte_source& packed_;
    std::string tail_;
    std::exception_ptr failure_;
    utf8_names names_;
    std::unique_ptr<archive, decltype(&archive_read_free)> handle_{archive_read_new(),
                                                                   &archive_read_free};
};

class entry_source final : public byte_source {
public:
    entry_source(std::string path, bool holds_data, open_archive& source, file_source& origin)
        : byte_source(std::move(path)), holds_data_(holds_data), source_(source), origin_(origin) {}

private:
    std::string_view produce() override {
        if (!holds_data_) {
            throw located_error(path(), "it is a link or a sparse file; unpack the archive first");
        }
        const std::string_view chunk = ended_ ? std::string_view() : source_.next_chunk();
        ended_ = chunk.empty();
        if (source_.is_zip()) origin_.count_unpacked(chunk.size());
        return chunk;
    }

    bool holds_data_;
    bool ended_ = false;
    open_archive& source_;
    file_source& origin_;
};

}  // namespace

bool starts_as_archive(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::size_t tar_magic = 257;
    const std::string_view magic = bytes.size() > tar_magic ? bytes.substr(tar_magic) : "";
    return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6") ||
           magic.starts_with("ustar\0"sv) || magic.starts_with("ustar  \0"sv);
}

void for_each_entry(byte_source& packed, file_source& origin,
                    function_ref<void(std::string_view, byte_source&)> visit) {
    open_archive source(packed);
    while (archive_entry* const entry = source.next_entry()) {
        const char* const pathname = archive_entry_pathname(entry);
        if (archive_entry_filetype(entry) == AE_IFDIR || pathname == nullptr) continue;
        const std::string name = pathname;
        const bool holds_data = archive_entry_filetype(entry) == AE_IFREG &&
                                archive_entry_hardlink(entry) == nullptr &&
                                archive_entry_sparse_count(entry) == 0;
        entry_source bytes(packed.path() + "/" + name, holds_data, source, origin);
        visit(name, bytes);
    }
    source.finish();
}

}  // namespace circlet::detail

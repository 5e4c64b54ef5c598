#include "frame/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <ostream>
#include <streambuf>
#include <string>
#include <system_error>
#include <utility>

#include <circlet/error.hpp>

namespace circlet::app {
namespace {

namespace fs = std::filesystem;

/// The descriptor that a path such as `/dev/fd/3` stands for, or -1.
int named_descriptor(const fs::path& path) {
    const std::string name = path.filename();
    int descriptor = -1;
    std::from_chars(name.data(), name.data() + name.size(), descriptor);
    std::error_code absent;
    return descriptor >= 0 && fs::equivalent(path.parent_path(), "/dev/fd", absent) ? descriptor
                                                                                    : -1;
}

/// Unlike `fs::canonical`, this follows a link to a file that is yet to be made.
fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    for (int links = 0; links < most_links && named_descriptor(path) < 0; ++links) {
        std::error_code no_link;
        const fs::path target = fs::read_symlink(path, no_link);
        if (no_link) break;
        path = path.parent_path() / target;
    }
    return path;
}

}  // namespace

class output_file::state final : std::streambuf {
public:
    explicit state(std::string name) : name_(std::move(name)) {
        setp(pending_.data(), pending_.data() + pending_.size());
        // So that the stream passes on an `output_error` instead of swallowing it.
        stream_.exceptions(std::ios::badbit);
    }
    state(const state&) = delete;
    state& operator=(const state&) = delete;

    ~state() override {
        if (descriptor_ >= 0) ::close(descriptor_);
        if (!draft_.empty()) ::unlink(draft_.c_str());
    }

    void open(int descriptor) { descriptor_ = checked(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0)); }

    void open(const fs::path& path) {
        target_ = follow_links(path);
        if (const int descriptor = named_descriptor(target_); descriptor >= 0) {
            return open(descriptor);
        }
        struct stat old {};
        if (::stat(target_.c_str(), &old) != 0) {
            if (errno != ENOENT || !target_.has_filename()) fail();
            return open_draft(0666, "write");
        }
        if (!S_ISREG(old.st_mode)) {
            descriptor_ = checked(::open(target_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
            return;
        }
        checked(::access(target_.c_str(), W_OK));
        open_draft(0600, "write in its folder");
        keep_access(old);
    }

    [[nodiscard]] std::ostream& stream() noexcept { return stream_; }
    [[nodiscard]] bool is_terminal() const noexcept { return ::isatty(descriptor_) != 0; }
    [[nodiscard]] const fs::path& draft() const noexcept { return draft_; }

    void close() {
        if (failure_ != 0) fail();
        if (descriptor_ < 0) return;
        sync();
        checked(::close(std::exchange(descriptor_, -1)));
    }

    void commit() {
        close();
        if (!draft_.empty()) checked(::rename(draft_.c_str(), target_.c_str()));
        draft_.clear();
    }

private:
    void open_draft(mode_t mode, std::string_view action) {
        for (unsigned attempt = 0;; ++attempt) {
            const fs::path draft =
                target_.parent_path() / fmt::format(".circlet-{}-{}.part", ::getpid(), attempt);
            descriptor_ = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
            if (descriptor_ >= 0) {
                draft_ = draft;
                return;
            }
            if (errno != EEXIST) fail(action);
        }
    }

    /// Only root can keep another user's ownership. If the group cannot be kept, its permissions
    /// are dropped rather than given to our own group. Some file systems have no permissions to
    /// set.
    void keep_access(const struct stat& old) const {
        const bool same_group = ::fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                                ::fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
        ::fchmod(descriptor_, old.st_mode & (same_group ? 0777U : 0707U));
    }

    /// A failure is remembered and thrown again, so that a file with a gap in it is never
    /// committed.
    [[noreturn]] void fail(std::string_view action = "write") {
        if (failure_ == 0) failure_ = errno;
        throw output_error(fmt::format("{}: cannot {}: {}", name_, action,
                                       std::generic_category().message(failure_)));
    }

    int checked(int result) {
        if (result < 0) fail();
        return result;
    }

    void write_out(std::string_view text) {
        while (!text.empty()) {
            const ssize_t written = ::write(descriptor_, text.data(), text.size());
            if (written < 0 && errno != EINTR) fail();
            if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
        }
    }

    int sync() override {
        write_out({pbase(), pptr()});
        setp(pbase(), epptr());
        return 0;
    }

    int_type overflow(int_type byte) override {
        sync();
        return byte == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(byte));
    }

    std::streamsize xsputn(const char* text, std::streamsize size) override {
        if (size < std::ssize(pending_)) return std::streambuf::xsputn(text, size);
        sync();
        write_out({text, static_cast<std::size_t>(size)});
        return size;
    }

    std::string name_;
    fs::path target_;
    fs::path draft_;
    int descriptor_ = -1;
    int failure_ = 0;
    std::array<char, 1U << 14U> pending_{};
    std::ostream stream_{this};
};

output_file::output_file(const fs::path& path) : state_(std::make_unique<state>(path.string())) {
    state_->open(path);
}

output_file output_file::standard_output() {
    auto opened = std::make_unique<state>("standard output");
    opened->open(STDOUT_FILENO);
    return output_file(std::move(opened));
}

output_file::output_file(std::unique_ptr<state> opened) noexcept : state_(std::move(opened)) {}
output_file::output_file(output_file&& other) noexcept = default;
output_file& output_file::operator=(output_file&& other) noexcept = default;
output_file::~output_file() = default;

std::ostream& output_file::stream() noexcept {
    return state_->stream();
}

bool output_file::is_terminal() const noexcept {
    return state_->is_terminal();
}

const fs::path& output_file::draft() const noexcept {
    return state_->draft();
}

void output_file::close() {
    state_->close();
}

void output_file::commit() {
    state_->commit();
}

}  // namespace circlet::app

#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>

namespace circlet::app {

/// A file that appears whole or not at all. Its text goes to a draft in the same folder, which
/// `commit` renames over the file; until then, whatever was there stays as it was.
///
/// A symbolic link is followed, a file that is replaced keeps its permissions, and one that is
/// read-only is refused. A device, a pipe or an open descriptor such as `/dev/stdout` cannot be
/// replaced, and is written directly. Every failure is an `output_error` that names the path.
class output_file {
public:
    /// Fails now, rather than after the work, if `path` cannot be written.
    explicit output_file(const std::filesystem::path& path);
    [[nodiscard]] static output_file standard_output();

    output_file(output_file&& other) noexcept;
    output_file& operator=(output_file&& other) noexcept;
    /// Removes a draft that was not committed.
    ~output_file();

    [[nodiscard]] std::ostream& stream() noexcept;
    [[nodiscard]] bool is_terminal() const noexcept;

    /// The draft, for a signal handler to remove. Empty for a file that is written directly.
    [[nodiscard]] const std::filesystem::path& draft() const noexcept;

    /// Ends the writing, which is where a full disk shows. To replace several files together,
    /// close them all before committing any.
    void close();
    /// Closes the file, and puts it in its place.
    void commit();

private:
    class state;
    explicit output_file(std::unique_ptr<state> opened) noexcept;
    std::unique_ptr<state> state_;
};

}  // namespace circlet::app

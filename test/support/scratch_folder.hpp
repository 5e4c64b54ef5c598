#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace circlet::test {

/// A new, empty folder that is removed with all it holds. It serves as a fixture or a variable.
class scratch_folder {
public:
    scratch_folder();
    scratch_folder(const scratch_folder&) = delete;
    scratch_folder& operator=(const scratch_folder&) = delete;
    ~scratch_folder();

    [[nodiscard]] std::filesystem::path path(const std::filesystem::path& name = {}) const;

    /// Makes a file of exactly these bytes, and any folders above it. Returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

    /// The bytes of a file. An absolute `name` may lie outside the folder.
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path root_;
};

}  // namespace circlet::test

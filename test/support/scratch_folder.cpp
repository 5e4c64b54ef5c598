#include "support/scratch_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <system_error>

namespace circlet::test {

scratch_folder::scratch_folder() {
    std::string name = std::filesystem::temp_directory_path() / "circlet-test-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), name);
    }
    root_ = name;
}

scratch_folder::~scratch_folder() {
    std::error_code ignored;
    remove_all(root_, ignored);
}

std::filesystem::path scratch_folder::path(const std::filesystem::path& name) const {
    return name.empty() ? root_ : root_ / name;
}

std::filesystem::path scratch_folder::write(const std::filesystem::path& name,
                                            std::string_view bytes) const {
    create_directories(path(name).parent_path());
    std::ofstream file(path(name), std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << bytes << std::flush;
    return path(name);
}

std::string scratch_folder::read(const std::filesystem::path& name) const {
    std::ifstream file(path(name), std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace circlet::test

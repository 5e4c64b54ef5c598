#include "frame/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include <boost/test/unit_test.hpp>

#include <circlet/error.hpp>

#include "support/scratch_folder.hpp"

namespace circlet::test {
namespace {

using app::output_file;

void replace_file(const std::filesystem::path& path, std::string_view text) {
    output_file file(path);
    file.stream() << text;
    file.commit();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(output_files, scratch_folder)

namespace fs = std::filesystem;

BOOST_AUTO_TEST_CASE(a_file_changes_only_on_commit) {
    write("out", "old");
    {
        output_file file(path("out"));
        file.stream() << std::string(100000, 'x');
        file.close();
    }
    BOOST_TEST(read("out") == "old");
    BOOST_TEST(std::distance(fs::directory_iterator(path()), {}) == 1);
    replace_file(path("out"), "new");
    BOOST_TEST(read("out") == "new");
}

BOOST_AUTO_TEST_CASE(permissions_are_kept_and_a_new_file_gets_the_usual_ones) {
    const fs::perms usual = fs::status(write("old", "")).permissions();
    fs::permissions(path("old"), fs::perms{0640});
    replace_file(path("old"), "text");
    replace_file(path("new"), "text");
    BOOST_TEST((fs::status(path("old")).permissions() == fs::perms{0640}));
    BOOST_TEST((fs::status(path("new")).permissions() == usual));
}

BOOST_AUTO_TEST_CASE(a_link_is_followed_even_to_a_file_yet_to_be_made) {
    fs::create_symlink("target", path("link"));
    replace_file(path("link"), "text");
    BOOST_TEST(fs::is_symlink(path("link")));
    BOOST_TEST(read("target") == "text");
    fs::create_symlink("loop", path("loop"));
    BOOST_CHECK_THROW(replace_file(path("loop"), "text"), output_error);
}

BOOST_AUTO_TEST_CASE(a_pipe_and_a_descriptor_are_written_in_place) {
    BOOST_TEST_REQUIRE(::mkfifo(path("pipe").c_str(), 0600) == 0);
    const int pipe = ::open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    replace_file(path("pipe"), "text");
    std::array<char, 8> bytes{};
    BOOST_TEST(::read(pipe, bytes.data(), bytes.size()) == 4);
    ::close(pipe);

    const int log = ::open(write("log", "old ").c_str(), O_WRONLY | O_APPEND);
    replace_file(fmt::format("/dev/fd/{}", log), "new");
    ::close(log);
    BOOST_TEST(read("log") == "old new");
}

BOOST_AUTO_TEST_CASE(a_failed_write_cannot_be_committed) {
    output_file file("/dev/full");
    BOOST_CHECK_THROW(file.stream() << std::string(100000, 'x'), output_error);
    BOOST_CHECK_THROW(file.commit(), output_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

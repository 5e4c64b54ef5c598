#pragma once

#include <boost/test/unit_test.hpp>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/read.hpp>

#include "support/scratch_folder.hpp"

namespace circlet::test {

/// As in `ann/choir:a|b chess:b=2`, in the set's order.
[[nodiscard]] std::string shown(const circle_set& circles);
/// As in `a-b b-c=0.5`, sorted, with the smaller id first.
[[nodiscard]] std::string shown(const named_graph& graph);
/// As in `news:a@1|b@2.5`.
[[nodiscard]] std::string shown(const cascade_set& cascades);
/// As in `a=0 b=blue`.
[[nodiscard]] std::string shown(const named_partition& communities);
[[nodiscard]] std::string shown(const name_table& names);

enum class packing { gzip, tar, tar_gzip, zip };
using packed_files = std::vector<std::pair<std::string, std::string>>;

/// The bytes of an archive of names and contents; for `gzip`, of the one content.
[[nodiscard]] std::string packed(packing kind, const packed_files& files);

/// `line` with its settings spelt as the command spells them.
[[nodiscard]] inline std::string with_flags(const message& line) {
    return line.text([](const setting& named) {
        return "--" + named.name + (named.value.empty() ? "" : " " + named.value);
    });
}

/// Whether `action` throws an `Error` whose message is one line with all of `parts`.
template <class Error = input_error>
boost::test_tools::predicate_result refused(const std::function<void()>& action,
                                            std::initializer_list<std::string_view> parts) {
    std::string message = "nothing was thrown";
    boost::test_tools::predicate_result result = false;
    try {
        action();
    } catch (const Error& fault) {
        message = with_flags(fault.cause());
        result = message.find('\n') == std::string::npos;
    }
    for (const std::string_view part : parts) {
        if (message.find(part) == std::string::npos) result = false;
    }
    result.message() << message;
    return result;
}

/// Writes a file, reads it, and shows the result.
struct reading : scratch_folder {
    std::string circles(const char* name, std::string_view bytes,
                        const read_options& options = {}) const {
        return shown(read_circles(write(name, bytes), options));
    }
    std::string graph(const char* name, std::string_view bytes,
                      const read_options& options = {}) const {
        return shown(read_compact_graph(write(name, bytes), options));
    }
    std::string cascades(const char* name, std::string_view bytes,
                         const read_options& options = {}) const {
        return shown(read_cascades(write(name, bytes), options));
    }
    std::string communities(const char* name, std::string_view bytes,
                            const read_options& options = {}) const {
        return shown(read_partition(write(name, bytes), options));
    }

    /// Options that gather the reader's notes in `notes`.
    read_options noting() {
        return {.notify = [this](const message& note) {
            notes.append(with_flags(note)).push_back('\n');
        }};
    }

    std::string notes;
};

}  // namespace circlet::test

/// `statement` throws an `input_error` whose message has each of the further arguments.
#define CHECK_REFUSED(statement, ...) \
    BOOST_TEST(circlet::test::refused([&] { static_cast<void>(statement); }, {__VA_ARGS__}))

#define CHECK_REFUSED_AS(error_type, statement, ...) \
    BOOST_TEST(                                      \
        circlet::test::refused<error_type>([&] { static_cast<void>(statement); }, {__VA_ARGS__}))

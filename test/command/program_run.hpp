#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/scratch_folder.hpp"

namespace circlet::test {

/// Sanitizers reserve terabytes of addresses, so under them memory is neither capped nor measured.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool sanitized = true;
#elif defined(__has_feature)
inline constexpr bool sanitized =
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
inline constexpr bool sanitized = false;
#endif

inline constexpr std::size_t mebibyte = 1U << 20U;

struct run_settings {
    /// The bytes on standard input.
    std::string input{};
    /// Whether standard output and standard error are one terminal, which `out` then holds.
    bool terminal = false;
    /// Caps on the address space and on the size of any file; 0 for none.
    std::size_t memory_cap = 0;
    std::size_t file_cap = 0;
    /// Seconds until the program is killed, so that a hang fails instead.
    unsigned time_cap = 120;
    /// An environment variable to set to 1.
    const char* variable = nullptr;
    /// Called with all of `out` so far, once the program starts and whenever more arrives.
    /// Returning false closes the pipe.
    std::function<bool(pid_t, std::string_view)> watch{};
};

struct program_run {
    /// As a shell reports it: 128 and its number for a signal.
    int status = 0;
    std::string out{};
    std::string err{};
    /// Only from `run_measured`.
    std::size_t peak_bytes = 0;
};

using words = std::vector<std::string>;

/// A scratch folder to run the real program in.
class program_fixture : public scratch_folder {
public:
    program_run run(const words& arguments, const run_settings& settings = {}) const;
    /// Through GNU time, since a child of this process would count this one's memory as its own.
    [[nodiscard]] program_run run_measured(const words& arguments) const;
    /// Runs any program, by its path.
    program_run run_program(const words& command_line, const run_settings& settings = {}) const;

    /// Runs with a `--summary`, and requires that it succeeds.
    program_run succeed(words arguments, const run_settings& settings = {}) const;
    /// Checks that the run ends with `status`, no output, and one line that holds each of `parts`.
    void check_fails(const words& arguments, int status, const words& parts,
                     const run_settings& settings = {}) const;

    /// A number in the summary of the last `succeed`, by a path such as `seconds/read`.
    [[nodiscard]] double figure(std::string_view key) const;
    /// Any value there, as JSON; empty if it is absent.
    [[nodiscard]] std::string summary_json(std::string_view key) const;
    /// That summary without the times and the thread count.
    [[nodiscard]] std::string repeatable_summary() const;

    /// The names in the folder, hidden ones too, in order and separated by spaces.
    [[nodiscard]] std::string listing() const;

private:
    scratch_folder streams_;
};

/// The cells under `heading` in TSV that has no quoted cell.
[[nodiscard]] words column_of(const std::string& table, std::string_view heading);

/// The members of each community of such a table, in sorted order, as "a b c|d e".
[[nodiscard]] std::string groups_of(const std::string& table);

[[nodiscard]] inline bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace circlet::test

// A job that is refused has not shown what its later steps need, and may not even have read its
// input. But all that a job must hold is linear in the input's cells and in its distinct ids, and
// one pass in constant memory bounds both without knowing the format.

#include <circlet/job_request.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>

#include <circlet/error.hpp>

#include "io/read/text/archive_reader.hpp"
#include "io/read/text/gzip_source.hpp"
#include "support/compose.hpp"
#include "support/memory.hpp"
#include "support/random.hpp"

namespace circlet {
namespace detail {
namespace {

namespace fs = std::filesystem;

// Each is above the most that any command was seen to need; test/command/limits.cpp checks them.
constexpr double fixed_bytes = 24 * mebibyte;
constexpr double bytes_per_cell = 32;
constexpr double bytes_per_id = 400;
constexpr double report_bytes_per_id = 600;
constexpr double copies_of_an_id = 6;
constexpr double bytes_per_id_and_partition = 24;
constexpr double bytes_per_id_and_thread = 64;
constexpr double fixed_bytes_per_thread = mebibyte;

class cell_census {
public:
    /// Unless it `reads_ties`, it passes over the edges of ego networks.
    explicit cell_census(bool reads_ties) : reads_ties_(reads_ties) {}

    /// False unless `input` is nothing, or files and folders that can be read again.
    bool add(const job_input& input) try {
        if (std::holds_alternative<std::monostate>(input)) return true;
        const auto* const paths = std::get_if<input_paths>(&input);
        return paths != nullptr && std::ranges::all_of(*paths, [&](const fs::path& path) {
                   return add_path(path == "-" ? "/dev/stdin" : path);
               });
    } catch (const std::runtime_error&) {
        return false;
    }

    [[nodiscard]] double cells() const noexcept { return static_cast<double>(cells_); }

    /// Within a few percent: the k-th lowest of n random fractions is near k / n.
    [[nodiscard]] double distinct_cells() const noexcept {
        if (lowest_.size() < sample_size) return static_cast<double>(lowest_.size());
        return sample_size * 0x1p64 / static_cast<double>(highest_sampled_);
    }

    [[nodiscard]] double mean_distinct_length() const noexcept {
        double total = 0.0;
        for (const auto& [hash, length] : lowest_) total += static_cast<double>(length);
        return total / static_cast<double>(std::max<std::size_t>(lowest_.size(), 1));
    }

private:
    static constexpr std::size_t sample_size = 4096;

    [[nodiscard]] bool is_read(std::string_view name) const {
        if (name.ends_with(".egofeat") || name.ends_with(".featnames")) return false;
        return reads_ties_ || !(name.ends_with(".edges") || name.ends_with(".feat"));
    }

    bool add_path(const fs::path& path) {
        if (fs::is_regular_file(path)) {
            file_source file(path);
            add_bytes(file, file);
            return true;
        }
        if (!fs::is_directory(path)) return false;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
            if (entry.is_regular_file() && is_read(entry.path().native())) add_path(entry.path());
        }
        return true;
    }

    void add_bytes(byte_source& bytes, file_source& origin) {
        if (!starts_as_gzip(bytes.peek())) return add_unpacked(bytes, origin);
        gzip_source inflated(bytes, origin, nullptr);
        add_unpacked(inflated, origin);
    }

    void add_unpacked(byte_source& bytes, file_source& origin) {
        if (starts_as_archive(bytes.peek()) && !in_archive_) {
            in_archive_ = true;
            for_each_entry(bytes, origin, [&](std::string_view name, byte_source& entry) {
                if (is_read(name)) add_bytes(entry, origin);
            });
            in_archive_ = false;
            return;
        }
        for (std::string_view chunk; !(chunk = bytes.next()).empty();) {
            for (const char byte : chunk) add_byte(byte);
        }
        add_byte('\n');
    }

    void add_byte(char byte) {
        switch (byte) {
            case '\t':
            case ',':
            case ';':
            case '|':
            case '"':
            case '<':
            case '>':
                lines_since_separator_ = 0;
                return end_cell();
            case '\n':
            case '\r':
                lines_since_separator_ += byte == '\n' ? 1 : 0;
                return end_cell();
            case ' ':
                // Where lines have other separators, a space is part of a name.
                if (lines_since_separator_ > 1) return end_cell();
                break;
            default:
                break;
        }
        hash_ = (hash_ + static_cast<unsigned char>(byte) + 1) * 0x100000001b3U;
        ++length_;
    }

    void end_cell() {
        if (length_ == 0) return;
        ++cells_;
        if (const std::uint64_t hash = scramble(hash_); hash < highest_sampled_) {
            lowest_.emplace(hash, length_);
            if (lowest_.size() > sample_size) lowest_.erase(std::prev(lowest_.end()));
            if (lowest_.size() == sample_size) highest_sampled_ = lowest_.rbegin()->first;
        }
        hash_ = 0;
        length_ = 0;
    }

    bool reads_ties_;
    std::uint64_t cells_ = 0;
    /// The distinct cells with the lowest hashes, as hash and length.
    std::set<std::pair<std::uint64_t, std::size_t>> lowest_;
    std::uint64_t highest_sampled_ = UINT64_MAX;

    std::uint64_t hash_ = 0;
    std::size_t length_ = 0;
    std::size_t lines_since_separator_ = 2;
    bool in_archive_ = false;
};

/// How many partitions of the members the job keeps at one time.
double partitions_kept(const job_request& request) {
    if (const auto runs = request.settings.find("runs"); runs != request.settings.end()) {
        return std::stod(runs->second.text());
    }
    return request.settings.contains("confidence") ? 16 : 1;
}

std::optional<std::size_t> enough_memory(std::string_view job, const job_request& request) {
    const bool only_circles = job == "detect" || job == "induce" || job == "sweep";
    cell_census census(!only_circles || request.other_inputs.contains("graph"));
    if (!census.add(request.input)) return std::nullopt;
    for (const auto& [name, input] : request.other_inputs) {
        if (!census.add(input)) return std::nullopt;
    }
    const double threads = workers(limits_of(request)).count();
    const double each_id = bytes_per_id + (job == "report" ? report_bytes_per_id : 0) +
                           copies_of_an_id * census.mean_distinct_length() +
                           bytes_per_id_and_partition * partitions_kept(request) +
                           bytes_per_id_and_thread * threads;
    return static_cast<std::size_t>(fixed_bytes + fixed_bytes_per_thread * threads +
                                    bytes_per_cell * census.cells() +
                                    each_id * census.distinct_cells());
}

}  // namespace
}  // namespace detail

void refuse_for_memory(std::string_view job, const job_request& request,
                       std::size_t missing_bytes) {
    using detail::mebibyte;
    const std::size_t allowed = limits_of(request).max_memory;
    const std::optional<std::size_t> estimate = detail::enough_memory(job, request);
    if (!estimate) {
        throw memory_error(detail::compose("the job needs more memory than is allowed; raise {}, "
                                           "or give the input as a file to learn by how much",
                                           setting{"max_memory"}),
                           missing_bytes);
    }
    // Where the refusal shows the estimate to be too low, the job is of a kind that it misses.
    const std::size_t least = allowed + missing_bytes;
    const std::size_t enough = (*estimate > least ? *estimate : 2 * least) / mebibyte + 1;
    throw memory_error(
        detail::compose(
            "at most, the job needs {} MiB more memory than is allowed; raise {} to {}M",
            enough - allowed / mebibyte, setting{"max_memory"}, enough),
        enough * mebibyte - allowed);
}

}  // namespace circlet

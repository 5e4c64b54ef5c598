// libFuzzer targets for the readers; `--target=NAME` picks one. Any bytes must give either a result
// that keeps its type's promises, or a `circlet::error` with a one-line message that names the
// file.

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include <circlet/error.hpp>
#include <circlet/read.hpp>

namespace {

using circlet::index_type;
using circlet::read_options;
using std::filesystem::path;

void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::cerr << "broken promise: " << promise << '\n';
    std::abort();
}

void check_ids(const circlet::name_table& ids) {
    for (std::size_t id = 0; id < ids.size(); ++id) {
        require(!ids[id].empty() && ids[id].size() <= circlet::max_id_length, "ids have a length");
        require(id == 0 || ids[id - 1] < ids[id], "ids are distinct, and in byte order");
    }
}

void check_circles(const path& file, const read_options& options) {
    const circlet::circle_set circles = circlet::read_circles(file, options);
    check_ids(circles.members());
    require(merge(circles, {}) == circles, "the order of circles and members is canonical");
}

void check_partition(const path& file, const read_options& options) {
    const circlet::named_partition read = circlet::read_partition(file, options);
    check_ids(read.members);
    require(align(read, read.members) == read.communities, "each member has one label");
}

void check_cascades(const path& file, const read_options& options) {
    const circlet::cascade_set cascades = circlet::read_cascades(file, options);
    check_ids(cascades.members());
    for (std::size_t cascade = 0; cascade < cascades.cascade_count(); ++cascade) {
        const auto times = cascades.times_of(cascade);
        require(std::ranges::all_of(times, [](double time) { return std::isfinite(time); }) &&
                    std::ranges::is_sorted(times),
                "times are finite, and in order");
    }
}

void check_graph(const path& file, const read_options& options) {
    const circlet::compact_graph graph = circlet::read_compact_graph(file, options).graph;
    std::set<std::tuple<index_type, index_type, double>> arcs;
    for (index_type vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        for (auto arc = graph.offsets()[vertex]; arc < graph.offsets()[vertex + 1]; ++arc) {
            arcs.emplace(vertex, graph.targets()[arc],
                         graph.weights().empty() ? 1 : graph.weights()[arc]);
        }
    }
    require(arcs.size() == graph.targets().size(), "a row holds each neighbour once");
    for (const auto& [from, to, weight] : arcs) {
        require(weight > 0 && std::isfinite(weight), "weights are positive");
        require(from != to && arcs.contains({to, from, weight}), "each arc has its reverse");
    }
}

void check_columns(const path& file, const read_options& options) {
    check_circles(file, {.format = circlet::file_format::columns, .threads = options.threads});
}

void write_plain(const path& file, std::string_view bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
}

/// A zip file's checksums would stop any mutation, so a workbook is given as its parts, each after
/// a line `@name`, and is packed here.
void write_workbook(const path& file, std::string_view parts) {
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                      &archive_write_free);
    archive_write_set_format_zip(zip.get());
    archive_write_zip_set_compression_store(zip.get());
    archive_write_set_bytes_in_last_block(zip.get(), 1);
    require(archive_write_open_filename(zip.get(), file.c_str()) == ARCHIVE_OK, "a zip is written");
    while (parts.find('\n') != std::string_view::npos) {
        const std::string name(parts.substr(1, parts.find('\n') - 1));
        parts.remove_prefix(parts.find('\n') + 1);
        const std::string_view content = parts.substr(0, parts.find("\n@"));
        parts.remove_prefix(std::min(parts.size(), content.size() + 1));
        // libarchive's writer leaks after it has refused an empty name.
        if (name.empty() || name.front() == '\0') continue;
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), &archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
        if (archive_write_header(zip.get(), entry.get()) == ARCHIVE_OK)
            archive_write_data(zip.get(), content.data(), content.size());
    }
}

struct fuzz_target {
    std::string_view name;
    std::string_view file;
    void (*check)(const path&, const read_options&);
    void (*write)(const path&, std::string_view) = write_plain;
};

constexpr auto targets = std::to_array<fuzz_target>({
    {"adjacency", "input.csv", check_graph},
    {"adjlist", "input.adjlist", check_graph},
    {"archive", "input", check_circles},
    {"cascades", "input.csv", check_cascades},
    {"circles", "input.circles", check_circles},
    {"columns", "input.csv", check_columns},
    {"edges", "input.txt", check_graph},
    {"gml", "input.gml", check_graph},
    {"gmt", "input.gmt", check_circles},
    {"graphml", "input.graphml", check_graph},
    {"groups", "input.cmty.txt", check_circles},
    {"hif", "input.json", check_circles},
    {"lgl", "input.lgl", check_graph},
    {"matrix", "input.csv", check_circles},
    {"metis", "input.graph", check_graph},
    {"mtx", "input.mtx", check_graph},
    {"netinf", "input.txt", check_cascades},
    {"node_link", "input.json", check_graph},
    {"ods", "input.ods", check_circles, write_workbook},
    {"pajek", "input.net", check_graph},
    {"partition", "input", check_partition},
    {"table", "input.csv", check_circles},
    {"two_mode", "input", check_circles},
    {"vcard", "input.vcf", check_circles},
    {"xlsx", "input.xlsx", check_circles, write_workbook},
});

const fuzz_target* chosen = nullptr;

/// A header may fairly state millions of isolated vertices, which would take most of a run's time.
bool may_state_millions(std::string_view bytes) {
    std::size_t digits = 0;
    for (const char byte : bytes) {
        const bool digit = byte >= '0' && byte <= '9';
        if (!digit && digits >= 5 && digits <= 8) return true;
        digits = digit ? digits + (digits > 0 || byte != '0' ? 1 : 0) : 0;
    }
    return false;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::string_view argument :
         std::span(*arguments, static_cast<std::size_t>(*count))) {
        for (const fuzz_target& target : targets) {
            if (argument == "--target=" + std::string(target.name)) chosen = &target;
        }
    }
    require(chosen != nullptr, "--target=NAME names a target");
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    const bool has_counts =
        bytes.find("atrix") != std::string_view::npos || bytes.find('*') != std::string_view::npos;
    if (has_counts && may_state_millions(bytes)) return 0;

    static const path file = std::filesystem::temp_directory_path() /
                             ("circlet-" + std::to_string(::getpid()) + std::string(chosen->file));
    chosen->write(file, bytes);
    try {
        chosen->check(file, {.threads = 1});
    } catch (const circlet::error& fault) {
        const std::string_view message = fault.what();
        require(message.find_first_of("\r\n") == std::string_view::npos, "a message is one line");
        require(message.starts_with(file.native()) || message.ends_with("scale them down"),
                message);
    }
    std::filesystem::remove(file);
    return 0;
}

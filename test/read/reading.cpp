#include "read/reading.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace circlet::test {
namespace {

std::string joined(const std::vector<std::string>& parts, std::string_view separator = " ") {
    return fmt::format("{}", fmt::join(parts, separator));
}

la_ssize_t append_bytes(archive* /*writer*/, void* bytes, const void* data, std::size_t size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string shown(const circle_set& circles) {
    std::vector<std::string> parts;
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        std::vector<std::string> ids;
        for (const index_type member : circles.members_of(circle)) {
            const double strength =
                circles.has_strengths() ? circles.strengths_of(circle)[ids.size()] : 1;
            ids.emplace_back(circles.members()[member]);
            if (strength != 1) ids.back() += fmt::format("={}", strength);
        }
        const std::string_view owner = circles.owner_of(circle);
        parts.push_back(fmt::format("{}{}{}:{}", owner, owner.empty() ? "" : "/",
                                    circles.name_of(circle), joined(ids, "|")));
    }
    return joined(parts);
}

std::string shown(const named_graph& graph) {
    std::vector<std::string> parts;
    const auto add = [&](std::size_t from, std::size_t to, double weight) {
        if (graph.names[from] > graph.names[to] || weight == 0) return;
        parts.push_back(fmt::format("{}-{}{}", graph.names[from], graph.names[to],
                                    weight == 1 ? "" : fmt::format("={}", weight)));
    };
    const compact_graph& rows = graph.graph;
    for (std::size_t vertex = 0; vertex < rows.vertex_count(); ++vertex) {
        if (!rows.loops().empty()) add(vertex, vertex, rows.loops()[vertex]);
        for (auto arc = rows.offsets()[vertex]; arc < rows.offsets()[vertex + 1]; ++arc) {
            add(vertex, rows.targets()[arc], rows.weights().empty() ? 1 : rows.weights()[arc]);
        }
    }
    std::sort(parts.begin(), parts.end());
    return joined(parts);
}

std::string shown(const cascade_set& cascades) {
    std::vector<std::string> parts;
    for (std::size_t cascade = 0; cascade < cascades.cascade_count(); ++cascade) {
        std::vector<std::string> adoptions;
        for (const index_type member : cascades.adopters_of(cascade)) {
            adoptions.push_back(fmt::format("{}@{}", cascades.members()[member],
                                            cascades.times_of(cascade)[adoptions.size()]));
        }
        parts.push_back(fmt::format("{}:{}", cascades.name_of(cascade), joined(adoptions, "|")));
    }
    return joined(parts);
}

std::string shown(const named_partition& communities) {
    std::vector<std::string> parts;
    for (const index_type label : communities.communities) {
        parts.push_back(
            fmt::format("{}={}", communities.members[parts.size()], communities.labels[label]));
    }
    return joined(parts);
}

std::string shown(const name_table& names) {
    std::vector<std::string> parts;
    while (parts.size() < names.size()) parts.emplace_back(names[parts.size()]);
    return joined(parts);
}

std::string packed(packing kind, const packed_files& files) {
    std::string bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                         &archive_write_free);
    if (kind == packing::gzip || kind == packing::tar_gzip)
        archive_write_add_filter_gzip(writer.get());
    const char* const format = kind == packing::zip ? "zip" : "ustar";
    archive_write_set_format_by_name(writer.get(), kind == packing::gzip ? "raw" : format);
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    archive_write_open(writer.get(), &bytes, nullptr, &append_bytes, nullptr);
    for (const auto& [name, content] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), &archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
        archive_write_header(writer.get(), entry.get());
        archive_write_data(writer.get(), content.data(), content.size());
    }
    BOOST_TEST_REQUIRE(archive_write_close(writer.get()) == ARCHIVE_OK);
    return bytes;
}

}  // namespace circlet::test

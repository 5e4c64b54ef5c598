#include "io/read/text/unread_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

using namespace std::string_view_literals;

struct binary_format {
    std::string_view signature;
    std::string_view description;
    std::string_view remedy = "export the data as CSV";
};

constexpr std::string_view save_graph = "save the graph as GraphML, or as an edge list";
constexpr std::string_view save_matrix = "save the matrix as Matrix Market, or as CSV";
constexpr std::string_view unpack_first = "unpack it first, since only gzip, tar and zip are read";

constexpr auto binary_formats = std::to_array<binary_format>({
    {"PAR1", "a Parquet file"},
    {"ARROW1", "an Arrow or Feather file"},
    {"FEA1", "a Feather file"},
    {"Obj\1", "an Avro file"},
    {"ORC\n", "an ORC file"},
    {"SQLite format 3", "an SQLite database"},
    {"\x89HDF", "an HDF5 file"},
    {"\x80\2", "a Python pickle"},
    {"\x80\3", "a Python pickle"},
    {"\x80\4", "a Python pickle"},
    {"\x80\5", "a Python pickle"},
    {"X\n\0\0"sv, "an R data file"},
    {"RDX2\n", "an R data file"},
    {"RDX3\n", "an R data file"},
    {"<stata_dta>", "a Stata file"},
    {"$FL2", "an SPSS file"},
    {"%PDF-", "a PDF document"},
    {"\xD0\xCF\x11\xE0", "an old or encrypted Office file", "save the sheet as .xlsx or CSV"},
    {"\x93NUMPY", "a NumPy array", save_matrix},
    {"MATLAB ", "a MATLAB file", save_matrix},
    {"\xE2\x9B\xBE gt", "a graph in graph-tool's format", save_graph},
    {"nkbg", "a graph in NetworKit's format", save_graph},
    {"BZh", "a bzip2 file", unpack_first},
    {"\xFD\x37zXZ", "an xz file", unpack_first},
    {"\x28\xB5\x2F\xFD", "a Zstandard file", unpack_first},
    {"\x04\x22\x4D\x18", "an LZ4 file", unpack_first},
    {"7z\xBC\xAF", "a 7-Zip archive", unpack_first},
    {"Rar!\x1A", "a RAR archive", unpack_first},
});

}  // namespace

std::optional<std::string> describe_binary(std::string_view bytes) {
    for (const binary_format& format : binary_formats) {
        if (bytes.starts_with(format.signature))
            return fmt::format("this is {}; {}", format.description, format.remedy);
    }
    // UTF-16 has zero bytes too, but no run of four.
    if (bytes.find("\0\0\0\0"sv) == std::string_view::npos) return std::nullopt;
    return "this is binary data, not text; export the data as CSV";
}

std::optional<std::string> describe_unread_text(std::string_view lines) {
    const std::string first = lower_case(trimmed(take_line(lines)));
    const auto starts = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](auto word) { return first.starts_with(word); });
    };
    std::string_view format;
    if (starts({"nodedef>"})) format = "GDF";
    if (starts({"graph ", "digraph ", "strict "}) && first.ends_with('{')) format = "DOT";
    if (starts({"dl n=", "dl n =", "dl nr="})) format = "UCINET's DL";
    if (starts({"<?xml"}) && lines.find("<gexf") != std::string_view::npos) format = "GEXF";
    if (starts({"p edge "}) || (starts({"c "}) && lines.find("p edge ") != std::string_view::npos))
        format = "DIMACS";
    if (format.empty()) return std::nullopt;
    return fmt::format("this is a graph in the format {}, which is not read; {}", format,
                       save_graph);
}

}  // namespace circlet::detail

#include "io/read/file_format.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "io/read/refusal.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet {
namespace {

using named_format = std::pair<std::string_view, file_format>;

constexpr auto format_names = std::to_array<named_format>({
    {"auto", file_format::automatic},  {"circles", file_format::circles},
    {"groups", file_format::groups},   {"table", file_format::table},
    {"hif", file_format::hif},         {"edges", file_format::edges},
    {"metis", file_format::metis},     {"mtx", file_format::matrix_market},
    {"gml", file_format::gml},         {"graphml", file_format::graphml},
    {"labels", file_format::labels},   {"json", file_format::json},
    {"netinf", file_format::netinf},   {"matrix", file_format::matrix},
    {"columns", file_format::columns}, {"xlsx", file_format::xlsx},
    {"ods", file_format::ods},         {"gmt", file_format::gmt},
    {"vcard", file_format::vcard},     {"adjlist", file_format::adjlist},
    {"pajek", file_format::pajek},     {"lgl", file_format::lgl},
    {"konect", file_format::konect},
});

constexpr auto format_aliases = std::to_array<named_format>({
    {"csv", file_format::table},
    {"tsv", file_format::table},
    {"pairs", file_format::table},
    {"edgelist", file_format::edges},
    {"matrix-market", file_format::matrix_market},
});

constexpr auto format_prefixes = std::to_array<named_format>({
    {"hyperedges-", file_format::groups},
    {"node-labels-", file_format::labels},
});

constexpr auto format_suffixes = std::to_array<named_format>({
    {".circles", file_format::circles},   {".cmty.txt", file_format::groups},
    {".cmty", file_format::groups},       {".csv", file_format::table},
    {".tsv", file_format::table},         {".hif", file_format::hif},
    {".hif.json", file_format::hif},      {".json", file_format::json},
    {".edges", file_format::edges},       {".edgelist", file_format::edges},
    {".ungraph.txt", file_format::edges}, {".graph", file_format::metis},
    {".metis", file_format::metis},       {".mtx", file_format::matrix_market},
    {".gml", file_format::gml},           {".graphml", file_format::graphml},
    {".xml", file_format::graphml},       {".xlsx", file_format::xlsx},
    {".xlsm", file_format::xlsx},         {".ods", file_format::ods},
    {".gmt", file_format::gmt},           {".vcf", file_format::vcard},
    {".vcard", file_format::vcard},       {".adjlist", file_format::adjlist},
    {".net", file_format::pajek},         {".pajek", file_format::pajek},
    {".lgl", file_format::lgl},           {".ncol", file_format::edges},
});

std::string plain_name(std::string_view name) {
    std::string plain = detail::lower_case(name);
    if (plain.ends_with(".gz")) plain.resize(plain.size() - 3);
    return plain;
}

}  // namespace

file_format parse_file_format(std::string_view name) {
    for (const auto& [alias, format] : format_aliases) {
        if (alias == name) return format;
    }
    std::string choices;
    for (const auto& [known, format] : format_names) {
        if (known == name) return format;
        choices += fmt::format("{}{}", choices.empty() ? "" : ", ", known);
    }
    throw option_error(
        fmt::format("there is no format {}; choose from {}", detail::in_quotes(name), choices));
}

std::string_view to_string(file_format format) {
    return std::ranges::find(format_names, format, &named_format::second)->first;
}

namespace detail {

file_format format_by_name(std::string_view name) {
    const std::string plain = plain_name(name);
    for (const auto& [suffix, format] : format_suffixes) {
        if (plain.ends_with(suffix)) return format;
    }
    for (const auto& [prefix, format] : format_prefixes) {
        if (plain.starts_with(prefix)) return format;
    }
    return file_format::automatic;
}

file_format format_by_content(std::string_view lines) {
    const std::string_view start =
        lines.substr(std::min(lines.find_first_not_of(" \t\r\n"), lines.size()));
    const auto follows = [&](std::string_view word, std::string_view marks) {
        const std::size_t next = start.find_first_not_of(" \t\r\n", word.size());
        return start.starts_with(word) && next < start.size() &&
               marks.find(start[next]) != std::string_view::npos;
    };
    if (start.starts_with("%%MatrixMarket")) return file_format::matrix_market;
    if (start.starts_with("<?xml") || start.starts_with("<graphml")) return file_format::graphml;
    if (follows("graph", "[") || follows("Creator", "\"")) return file_format::gml;
    if (follows("{", "\"}")) return file_format::json;
    // NetworkX starts an adjacency list with its command line, and then the time.
    if (start.starts_with('#') && start.find("\n# GMT ") == start.find('\n') &&
        start.find('\n') != std::string_view::npos)
        return file_format::adjlist;
    const std::string word = lower_case(start.substr(0, start.find_first_of(" \t\r\n")));
    if (word == "*vertices" || word == "*network") return file_format::pajek;
    if (word == "begin:vcard") return file_format::vcard;
    return file_format::automatic;
}

std::string_view konect_kind(std::string_view lines) {
    if (!lines.starts_with('%')) return {};
    std::string_view line = take_line(lines).substr(1);
    const std::string_view kind = take_word(line);
    take_word(line);  // what the weights mean
    return (kind == "sym" || kind == "asym" || kind == "bip") && trimmed(line).empty() ? kind : "";
}

bool has_suffix(std::string_view name, std::string_view suffix) {
    return plain_name(name).ends_with(suffix);
}

std::string_view stem_before(std::string_view name, std::string_view suffix) {
    return has_suffix(name, suffix) ? name.substr(0, plain_name(name).size() - suffix.size()) : "";
}

bool is_companion(std::string_view path) {
    const std::string plain = "/" + plain_name(path);
    for (auto dot = plain.find("/."); dot != std::string::npos; dot = plain.find("/.", dot + 1)) {
        if (plain[dot + 2] != '/' && plain[dot + 2] != '.') return true;
    }
    const std::string_view name = std::string_view(plain).substr(plain.rfind('/') + 1);
    constexpr std::array starts{"readme",      "license", "licence", "label-names-",
                                "node-names-", "meta.",   "ent.",    "rel."};
    constexpr std::array ends{".md", ".pdf", ".feat", ".egofeat", ".featnames", ".followers", "~"};
    return plain.find("/__macosx/") != std::string::npos ||
           (format_by_name(name) == file_format::automatic &&
            std::ranges::any_of(starts,
                                [&](const char* start) { return name.starts_with(start); })) ||
           std::ranges::any_of(ends, [&](const char* end) { return name.ends_with(end); });
}

}  // namespace detail
}  // namespace circlet

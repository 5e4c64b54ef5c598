#include "frame/output_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <optional>
#include <ostream>
#include <streambuf>

#include <circlet/error.hpp>
#include <circlet/output_file.hpp>

#include "frame/path_checks.hpp"
#include "frame/signals.hpp"
#include "frame/wording.hpp"

namespace circlet::app {
namespace {

/// Keeps users' text from driving the terminal that it is shown on. With none, it discards.
class terminal_filter final : public std::streambuf {
public:
    void show_on(std::ostream& terminal) { terminal_ = &terminal; }

private:
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        if (terminal_ != nullptr) *terminal_ << printable({text, text + size}, "\t\n");
        return size;
    }

    int_type overflow(int_type byte) override {
        const char text = traits_type::to_char_type(byte);
        if (byte != traits_type::eof()) xsputn(&text, 1);
        return traits_type::not_eof(byte);
    }

    std::ostream* terminal_ = nullptr;
};

/// A name that promises a format we do not write is refused. Any other gets TSV.
std::string format_by_extension(const std::filesystem::path& path, product writes) {
    constexpr std::array<std::string_view, 14> foreign{"graphml", "gml",  "gexf", "xml",     "html",
                                                       "svg",     "xlsx", "ods",  "parquet", "gz",
                                                       "bz2",     "xz",   "zst",  "zip"};
    std::string extension = path.extension();
    extension.erase(0, 1);
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    const std::vector<std::string_view> formats = formats_of(writes);
    if (std::ranges::count(formats, extension) != 0) return extension;
    if (std::ranges::count(foreign, extension) == 0) return "tsv";
    throw option_error(fmt::format(
        "{}: this output cannot be written as .{}; use .{} or .{}", path.string(), extension,
        fmt::join(formats.begin(), formats.end() - 1, ", ."), formats.back()));
}

std::string choose_format(const command& chosen, const command_line& line, std::string_view name) {
    if (name == "summary" || (name == "output" && chosen.writes == product::page)) return {};
    if (name != "output") return format_by_extension(line.typed(name), product::table);
    if (!line.has("output-format")) return format_by_extension(line.typed(name), chosen.writes);
    const std::vector<std::string_view> formats = formats_of(chosen.writes);
    const std::string_view given = line.typed("output-format");
    if (std::ranges::count(formats, given) != 0) return std::string(given);
    throw option_error(
        fmt::format("--output-format takes {}, not \"{}\"", listed(formats, "or"), given));
}

}  // namespace

struct output_set::destination {
    std::string path;
    std::string format;
    std::optional<output_file> file;
    terminal_filter filter;
    std::ostream filtered{&filter};

    void open() {
        file = path == "-" ? output_file::standard_output() : output_file(path);
        remove_on_signal(file->draft());
        filter.show_on(file->stream());
        filtered.exceptions(std::ios::badbit);
    }
};

output_set::output_set(const command& chosen, const command_line& line, bool speaks) {
    for (const option& each : chosen.all_options()) {
        if (each.role != option_role::output) continue;
        if (each.name != "output" && !line.has(each.name)) continue;
        destinations_[each.name] = std::make_unique<destination>();
        at(each.name).path = line.has(each.name) ? line.typed(each.name) : "-";
        at(each.name).format = choose_format(chosen, line, each.name);
    }
    if (!speaks) return;
    check_paths(chosen, line);
    handle_signals();
    for (const auto& entry : destinations_) entry.second->open();
}

output_set::~output_set() = default;

output_set::destination& output_set::at(std::string_view name) const {
    return *destinations_.at(name);
}

std::ostream& output_set::stream(std::string_view name) {
    destination& chosen = at(name);
    return chosen.file && !is_terminal(name) ? chosen.file->stream() : chosen.filtered;
}

bool output_set::is_terminal(std::string_view name) const {
    const std::optional<output_file>& file = at(name).file;
    return file && file->is_terminal();
}

table_format output_set::format(std::string_view name) const {
    if (at(name).format == "csv") return table_format::csv;
    return at(name).format == "json" ? table_format::json : table_format::tsv;
}

bool output_set::wants_graphml() const {
    return at("output").format == "graphml";
}

bool output_set::wants_svg() const {
    return at("output").format == "svg";
}

void output_set::check_spared(const std::string& input) const {
    for (const auto& entry : destinations_) check_against_input(entry.second->path, input);
}

void output_set::close(std::string_view name) {
    if (std::optional<output_file>& file = at(name).file) file->close();
}

void output_set::commit() {
    for (const auto& entry : destinations_) close(entry.first);
    ignore_interruptions();
    for (const auto& entry : destinations_) {
        if (std::optional<output_file>& file = entry.second->file) file->commit();
    }
}

}  // namespace circlet::app

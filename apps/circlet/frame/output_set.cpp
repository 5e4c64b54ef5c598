#include "frame/output_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <optional>
#include <ostream>
#include <streambuf>

#include <circlet/error.hpp>

#include "frame/output_file.hpp"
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

/// Extensions that promise a format. Any other, such as .txt or .out, promises nothing.
constexpr std::string_view well_known =
    " tsv csv json graphml svg html htm xml xhtml jsonl ndjson yaml yml toml md tex rtf sql"
    " gml gexf dot gv net paj mtx metis hif gmt vcf"
    " png jpg jpeg gif bmp tif tiff webp avif heic ico svgz pdf ps eps emf mp4"
    " xlsx xls xlsm xlsb ods numbers doc docx odt ppt pptx odp"
    " parquet arrow feather orc avro h5 hdf5 npy npz pkl pickle mat rds rdata sav dta db sqlite"
    " gz tgz bz2 xz zst lz4 zip 7z rar tar ";

/// In lower case, without its dot.
std::string extension_of(const std::filesystem::path& path) {
    std::string extension = path.extension();
    extension.erase(0, 1);
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

/// What the output of an option can be, the default first.
std::vector<std::string_view> formats_for(const command& chosen, std::string_view name) {
    if (name == "summary") return {"json"};
    if (name != "output") return formats_of(product::table);
    return formats_of(chosen.writes);
}

bool is_other_name_for(std::string_view extension, std::string_view format) {
    if (extension == "xml") return format == "graphml" || format == "svg";
    return extension == "htm" && format == "html";
}

/// The format that is asked for, or else that of the extension. A name that promises a format
/// which the output cannot have is refused.
std::string choose_format(const command& chosen, const command_line& line, std::string_view name) {
    const std::vector<std::string_view> formats = formats_for(chosen, name);
    const std::string_view path = line.has(name) ? line.typed(name) : "-";
    const std::string extension = extension_of(path);
    const bool is_named = std::ranges::count(formats, extension) != 0;
    std::string format(is_named ? extension : formats.front());
    if (name == "output" && line.has("output-format")) {
        format = line.typed("output-format");
        if (std::ranges::count(formats, format) == 0) {
            throw option_error(
                fmt::format("--output-format takes {}, not \"{}\"", listed(formats, "or"), format));
        }
    }
    if (is_named || is_other_name_for(extension, format) ||
        well_known.find(' ' + extension + ' ') == std::string_view::npos) {
        return format;
    }
    std::vector<std::string> endings;
    endings.reserve(formats.size());
    for (const std::string_view each : formats) endings.push_back(fmt::format(".{}", each));
    throw option_error(
        fmt::format("{}: this output cannot be written as .{}; use {}", path, extension,
                    listed(std::vector<std::string_view>(endings.begin(), endings.end()), "or")));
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

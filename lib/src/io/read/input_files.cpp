#include "io/read/input_files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/read/file_format.hpp"
#include "io/read/own_output.hpp"
#include "io/read/refusal.hpp"
#include "io/read/shape/recognition.hpp"
#include "io/read/text/archive_reader.hpp"
#include "io/read/text/gzip_source.hpp"
#include "io/read/text/unread_formats.hpp"
#include "io/read/workbooks/workbook.hpp"

namespace circlet::detail {
namespace {

namespace fs = std::filesystem;

/// The files in a folder and below it, by name, so that every run reads them in one order.
std::vector<fs::path> list_files(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (!entry.is_symlink() && entry.is_directory()) {
            if (is_companion(entry.path().filename().native() + "/")) continue;
            std::ranges::move(list_files(entry.path()), std::back_inserter(files));
        } else {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(
        files, {}, [](const fs::path& file) -> const auto& { return file.native(); });
    return files;
}

bool has_any_suffix(std::string_view name, std::initializer_list<std::string_view> suffixes) {
    return std::ranges::any_of(suffixes, [&](auto suffix) { return has_suffix(name, suffix); });
}

void refuse_unreadable_kinds(const fs::path& path) {
    if (has_any_suffix(path.native(), {".xls", ".xlsb", ".numbers"})) {
        throw located_error(path.native(),
                            "only .xlsx and .ods workbooks are read; save it as one, or as CSV");
    }
    if (has_suffix(path.native(), ".sif"))
        throw located_error(path.native(),
                            "SIF is not read; save the graph as GraphML, or as an edge list");
    if (has_any_suffix(path.native(), {".bz2", ".tbz2", ".xz", ".txz", ".zst", ".7z", ".rar"})) {
        throw located_error(path.native(), "only gzip, tar and zip are read; unpack it first");
    }
}

/// Which of the options that only some files use have met one.
struct used_options {
    bool columns = false;
    bool split = false;
    bool sheet = false;
};

/// Reads one of the paths that the caller gave.
class input_walk {
public:
    input_walk(const input_kind& kind, const read_options& options, const workers& pool,
               function_ref<bool(input_file&)> read, used_options& used)
        : kind_(kind), options_(options), pool_(pool), read_(read), used_(used) {}

    /// A `forced` format overrides the name of a plain file.
    void run(const fs::path& path, file_format forced) {
        forced_ = forced;
        visit(path);
        // Files of no known kind, such as a bare .txt, are read only where there is nothing else;
        // and circlet's own results only where there are none of those either.
        const bool rereadable = fs::is_directory(path) || fs::is_regular_file(path);
        if (files_read_ == 0 && !unknown_.empty() && rereadable) {
            take_unknown_ = true;
            visit_again(path);
        }
        for (const own_output kind :
             {own_output::whole_edges, own_output::table, own_output::document}) {
            if (files_read_ > 0 || own_.empty() || !rereadable) break;
            take_own_ = kind;
            visit_again(path);
        }
        if (read_own_header_ && !doubtful_.empty()) {
            throw located_error(doubtful_,
                                "it may be your data or circlet's output, as another file here has "
                                "the same headings; name the files to read, not the folder");
        }
        if (files_read_ == 0) {
            throw located_error(
                path == "-" ? "standard input" : path.native(),
                compose("no file in it holds {}{}", kind_.contents,
                        unknown_.empty() ? message()
                                         : compose(" by its name; give {}", setting{"format"})));
        }
        for (const std::string& file : unknown_)
            notify(file, "skipped, since its name does not say what it holds");
        for (const std::string& file : own_)
            notify(file, "skipped, since circlet wrote it; name it to have it read");
    }

private:
    void notify(std::string_view place, const message& note) const {
        if (options_.notify) options_.notify(compose("{}: {}", place, note));
    }

    void visit_again(const fs::path& path) {
        doubtful_.clear();
        unknown_.clear();
        own_.clear();
        visit(path);
    }

    void visit(const fs::path& path) {
        std::error_code ignored;  // opening it as a file will give the cause
        if (path == "-" || !fs::is_directory(path, ignored)) return visit_file(path, false);
        for (const fs::path& file : list_files(path)) {
            const std::string name = file.filename();
            const bool archive =
                !is_companion(name) && has_any_suffix(name, {".tar", ".tgz", ".zip"});
            if (!archive && !is_wanted(name, file.native())) continue;
            if (fs::is_other(file, ignored)) throw located_error(file.native(), "it is not a file");
            visit_file(file, true);
        }
    }

    void visit_file(const fs::path& path, bool found) {
        refuse_unreadable_kinds(path);
        const std::size_t read_before = files_read_;
        unpack(path, found);
        if (files_read_ > read_before && path != "-" && options_.used) options_.used(path);
    }

    void unpack(const fs::path& path, bool found) {
        file_source file(path);
        std::optional<gzip_source> inflated;
        byte_source* bytes = &file;
        if (starts_as_gzip(file.peek())) bytes = &inflated.emplace(file, file, &pool_);
        const std::string name = path.filename();
        if (!starts_as_archive(bytes->peek()) || holds_workbook(*bytes, name, found))
            return read(*bytes, file, name, found);

        for_each_entry(*bytes, file, [&](std::string_view entry, byte_source& stored) {
            pool_.throw_if_cancelled();
            if (!is_wanted(entry, stored.path())) return;
            const std::string_view inner = entry.substr(entry.rfind('/') + 1);
            if (!lower_case(inner).ends_with(".gz")) return read(stored, file, inner, true);
            gzip_source unpacked(stored, file, nullptr);
            read(unpacked, file, inner, true);
        });
    }

    [[nodiscard]] bool is_wanted(std::string_view entry, const std::string& path) {
        const std::string_view name = entry.substr(entry.rfind('/') + 1);
        if (!kind_.extra_suffix.empty() && has_suffix(name, kind_.extra_suffix)) {
            return !is_companion(stem_before(entry, kind_.extra_suffix));
        }
        // Excel keeps `~$book.xlsx` beside a workbook that is open.
        if (is_companion(entry) || name.starts_with("~$")) return false;
        const file_format format = format_by_name(name);
        if (is_workbook(format)) return true;
        if (format != file_format::automatic) return std::ranges::count(kind_.formats, format) > 0;
        if (take_unknown_ || options_.format != file_format::automatic) return true;
        unknown_.push_back(path);
        return false;
    }

    [[nodiscard]] bool holds_workbook(byte_source& bytes, std::string_view name, bool found) const {
        const bool named = is_workbook(format_by_name(name)) || (!found && is_workbook(forced_));
        return starts_as_workbook(bytes.peek()) || (named && starts_as_archive(bytes.peek()));
    }

    void read(byte_source& bytes, file_source& origin, std::string_view name, bool found) {
        pool_.throw_if_cancelled();
        if (holds_workbook(bytes, name, found)) return read_workbook(bytes, origin, name, found);
        text_reader text(bytes);
        input_file file{text,  name,     found ? file_format::automatic : forced_,
                        found, options_, pool_};
        if (file.format == file_format::automatic) file.format = format_by_name(name);
        // Some programs give their text exports the name of a workbook.
        if (is_workbook(file.format) && file.format != options_.format)
            file.format = file_format::automatic;
        if (file.format == file_format::automatic) file.format = format_by_content(text.peek(256));
        if (is_workbook(file.format) && !text.peek(1).empty())
            throw located_error(text.place(), compose("it is text, and no workbook; leave out {}",
                                                      setting{"format"}));
        const own_output own = found ? own_output_of(text.peek(4096)) : own_output::none;
        const bool has_own_header = found && has_own_edge_header(text.peek(256));
        if (own > take_own_) {
            if (has_own_header) doubtful_ = text.place();
            return own_.push_back(text.place());
        }
        if (options_.format == file_format::automatic) {
            if (const std::optional<std::string> unread = describe_unread_text(text.peek(1024)))
                throw located_error(text.place(), *unread);
        }
        const std::size_t read_before = files_read_;
        read_text(file);
        read_own_header_ = read_own_header_ || (has_own_header && files_read_ > read_before);
    }

    void read_workbook(byte_source& bytes, file_source& origin, std::string_view name, bool found) {
        read_options options = options_;
        if (is_workbook(options.format)) options.format = file_format::automatic;
        const file_format format =
            found || forced_ == file_format::automatic || is_workbook(forced_) ? file_format::table
                                                                               : forced_;
        const auto with_file = [&](const sheet& each, const auto& action) {
            sheet_source source(bytes, each);
            text_reader text(source);
            input_file file{text, name, format, found, options, pool_, '\t'};
            return action(file);
        };
        const auto suits = [&](const sheet& each) {
            return with_file(each,
                             [&](input_file& file) { return is_table_of(file, *kind_.table); });
        };
        used_.sheet = true;
        std::vector<sheet> sheets;
        const sheet* chosen = nullptr;
        at_place([&] { return bytes.path(); },
                 [&] {
                     sheets = read_sheets(bytes, origin);
                     chosen = choose_sheet(
                         sheets, options.sheet,
                         found && !take_unknown_ && options.format == file_format::automatic,
                         suits);
                 });
        if (chosen == nullptr) return unknown_.push_back(bytes.path());
        if (const auto others = std::ranges::count_if(
                sheets, [&](const sheet& each) { return &each != chosen && !each.text.empty(); });
            others > 0 && options.sheet.empty()) {
            notify(bytes.path(), compose("only sheet {} is read; {} names another",
                                         in_quotes(chosen->name), setting{"sheet"}));
        }
        if (chosen->uncalculated > 0) {
            notify(bytes.path(), fmt::format("formulas with no saved result, which are read as "
                                             "empty: {}; a spreadsheet saves them",
                                             chosen->uncalculated));
        }
        with_file(*chosen, [&](input_file& file) { read_text(file); });
    }

    void read_text(input_file& file) {
        // An ego may have no circles or no ties, so such files may be empty among others.
        const bool of_ego = has_any_suffix(file.name, {".circles", ".edges", ".feat"});
        if (!of_ego && file.text.peek(1).empty()) {
            if (file.found) return notify(file.text.place(), "skipped, since it is empty");
            throw located_error(file.text.place(), "it is empty");
        }
        at_place([&] { return file.text.place(); }, [&] { files_read_ += read_(file) ? 1 : 0; });
        used_.columns = used_.columns || file.has_columns;
        used_.split = used_.split || file.has_lists;
    }

    /// Runs `action`, and adds `place()` to an error that has none.
    static void at_place(function_ref<std::string()> place, function_ref<void()> action) {
        try {
            action();
        } catch (const located_error&) {
            throw;
        } catch (const input_error& fault) {
            throw located_error(place(), fault.cause());
        }
    }

    const input_kind& kind_;
    const read_options& options_;
    const workers& pool_;
    function_ref<bool(input_file&)> read_;
    used_options& used_;
    file_format forced_ = file_format::automatic;
    bool take_unknown_ = false;
    own_output take_own_ = own_output::none;
    /// A skipped file that may be the user's, and whether one with its headings was read.
    std::string doubtful_;
    bool read_own_header_ = false;
    std::size_t files_read_ = 0;
    /// The files that were skipped.
    std::vector<std::string> unknown_;
    std::vector<std::string> own_;
};

}  // namespace

void input_file::notify(std::string_view place, const message& note) const {
    if (options.notify) options.notify(compose("{}: {}", place, note));
}

void for_each_file(const input_paths& paths, const input_kind& kind, const read_options& options,
                   const workers& pool, function_ref<bool(input_file&)> read) {
    // Among files whose names differ in format, the option is for those that need it.
    const auto differ = [](const fs::path& left, const fs::path& right) {
        return format_by_name(left.filename().native()) !=
               format_by_name(right.filename().native());
    };
    const bool mixed = std::adjacent_find(paths.begin(), paths.end(), differ) != paths.end();
    used_options used;
    try {
        for (const fs::path& path : paths)
            input_walk(kind, options, pool, read, used)
                .run(path, mixed ? file_format::automatic : options.format);
    } catch (const fs::filesystem_error& fault) {
        throw located_error(fault.path1().native(), "cannot be read: " + fault.code().message());
    }
    if (!options.columns.empty() && !used.columns) {
        throw option_error(
            compose("{} applies to tables, and no input is read as one; leave it out, or give {}",
                    setting{"columns"}, setting{"format", "table"}));
    }
    if (!options.sheet.empty() && !used.sheet)
        throw option_error(compose("{} applies to workbooks, and no input is one; leave it out",
                                   setting{"sheet"}));
    // The command gives one `split` for all its inputs, so it may be meant for another.
    const bool is_evidence = kind.table == &membership_table || kind.table == &cascade_table;
    if (!options.split.empty() && !used.split && is_evidence && options.notify)
        options.notify(
            compose("{} has no effect on these {}, which are in no table of members and circles",
                    setting{"split"}, kind.contents));
}

}  // namespace circlet::detail

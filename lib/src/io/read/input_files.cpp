#include "io/read/input_files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/read/archive_reader.hpp"
#include "io/read/file_format.hpp"
#include "io/read/gzip_source.hpp"
#include "io/read/refusal.hpp"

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
    if (has_any_suffix(path.native(), {".xlsx", ".xls", ".ods", ".numbers"})) {
        throw located_error(path.native(), "this is a workbook; save the sheet as CSV (UTF-8)");
    }
    if (has_any_suffix(path.native(), {".bz2", ".tbz2", ".xz", ".txz", ".zst", ".7z", ".rar"})) {
        throw located_error(path.native(), "only gzip, tar and zip are read; unpack it first");
    }
}

/// Reads one of the paths that the caller gave.
class input_walk {
public:
    input_walk(const input_kind& kind, const read_options& options, const workers& pool,
               function_ref<bool(input_file&)> read)
        : kind_(kind), options_(options), pool_(pool), read_(read) {}

    /// A `forced` format overrides the name of a plain file.
    void run(const fs::path& path, file_format forced) {
        forced_ = forced;
        visit(path);
        // Files of no known kind, such as a bare .txt, are read only where there is nothing else.
        if (files_read_ == 0 && !unknown_.empty() &&
            (fs::is_directory(path) || fs::is_regular_file(path))) {
            unknown_.clear();
            take_unknown_ = true;
            visit(path);
        }
        if (files_read_ == 0) {
            throw located_error(path == "-" ? "standard input" : path.native(),
                                fmt::format("no file in it holds {}{}", kind_.contents,
                                            unknown_.empty() ? "" : " by its name; give --format"));
        }
        for (const std::string& file : unknown_) {
            if (!options_.notify) break;
            options_.notify(file + ": skipped, since its name does not say what it holds");
        }
    }

    [[nodiscard]] bool met_columns() const { return met_columns_; }

private:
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
        if (!starts_as_archive(bytes->peek())) return read(*bytes, path.filename().native(), found);

        for_each_entry(*bytes, file, [&](std::string_view entry, byte_source& stored) {
            pool_.throw_if_cancelled();
            if (!is_wanted(entry, stored.path())) return;
            const std::string_view name = entry.substr(entry.rfind('/') + 1);
            if (!lower_case(name).ends_with(".gz")) return read(stored, name, true);
            gzip_source unpacked(stored, file, nullptr);
            read(unpacked, name, true);
        });
    }

    [[nodiscard]] bool is_wanted(std::string_view entry, const std::string& path) {
        const std::string_view name = entry.substr(entry.rfind('/') + 1);
        if (!kind_.extra_suffix.empty() && has_suffix(name, kind_.extra_suffix)) {
            return !is_companion(stem_before(entry, kind_.extra_suffix));
        }
        if (is_companion(entry)) return false;
        const file_format format = format_by_name(name);
        if (format != file_format::automatic) return std::ranges::count(kind_.formats, format) > 0;
        if (take_unknown_ || options_.format != file_format::automatic) return true;
        unknown_.push_back(path);
        return false;
    }

    void read(byte_source& bytes, std::string_view name, bool found) {
        pool_.throw_if_cancelled();
        text_reader text(bytes);
        input_file file{text,  name,     found ? file_format::automatic : forced_,
                        found, options_, pool_};
        if (file.format == file_format::automatic) file.format = format_by_name(name);
        if (file.format == file_format::automatic) file.format = format_by_content(text.peek(256));
        if (found && !kind_.takes_results && is_own_result(text.peek(64))) {
            return file.notify(text.place(),
                               "skipped, since circlet wrote it; name it to have it read");
        }
        try {
            if (read_(file)) ++files_read_;
            met_columns_ = met_columns_ || file.has_columns;
        } catch (const located_error&) {
            throw;
        } catch (const input_error& fault) {
            throw located_error(text.place(), fault.cause());
        }
    }

    const input_kind& kind_;
    const read_options& options_;
    const workers& pool_;
    function_ref<bool(input_file&)> read_;
    file_format forced_ = file_format::automatic;
    bool take_unknown_ = false;
    bool met_columns_ = false;
    std::size_t files_read_ = 0;
    std::vector<std::string> unknown_;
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
    bool met_columns = false;
    try {
        for (const fs::path& path : paths) {
            input_walk walk(kind, options, pool, read);
            walk.run(path, mixed ? file_format::automatic : options.format);
            met_columns = met_columns || walk.met_columns();
        }
    } catch (const fs::filesystem_error& fault) {
        throw located_error(fault.path1().native(), "cannot be read: " + fault.code().message());
    }
    if (!options.columns.empty() && !met_columns) {
        throw option_error(
            "--columns applies to tables, and no input is read as one; leave it out, or give "
            "--format table");
    }
}

}  // namespace circlet::detail

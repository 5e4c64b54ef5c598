#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <circlet/detail/function_ref.hpp>
#include <circlet/read.hpp>

#include "io/read/shape/headings.hpp"
#include "io/read/text/text_reader.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// One file, open, with all that its reader needs.
struct input_file {
    text_reader& text;
    /// Without its folders.
    std::string_view name;
    /// By `options.format`, the name or the first lines. Where it is `automatic` or `table`, a
    /// header decides, and failing that `options.format`.
    file_format format;
    /// Whether it was found in a folder or an archive, among files that may hold other things.
    bool found;
    const read_options& options;
    const workers& pool;
    /// What separates the cells, where that is known, as it is for a workbook's sheet.
    std::optional<char> separator{};
    /// Set by a reader to which `options.columns` applies, and by one to which `options.split`
    /// does.
    bool has_columns = false;
    bool has_lists = false;

    /// Tells the caller of something that was passed over.
    void notify(std::string_view place, const message& note) const;
};

/// What a reader looks for in folders and archives.
struct input_kind {
    /// For messages, as in "holds no circles".
    std::string_view contents;
    /// What its tables and the sheets of its workbooks hold.
    const table_kind* table;
    std::span<const file_format> formats;
    /// Files that end in this are read too, whatever their format.
    std::string_view extra_suffix{};
};

/// Calls `read` for each file that is given, and for each that may hold `kind` in the folders and
/// archives that are given; `read` tells whether it did. Adds the file and the line to its errors.
void for_each_file(const input_paths& paths, const input_kind& kind, const read_options& options,
                   const workers& pool, function_ref<bool(input_file&)> read);

}  // namespace circlet::detail

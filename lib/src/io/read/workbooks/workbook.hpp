#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/detail/function_ref.hpp>
#include <circlet/read.hpp>

#include "io/read/text/byte_source.hpp"
#include "io/read/workbooks/sheet_cells.hpp"

// Workbooks are read with libarchive and expat, which other formats need anyway. Loading liborcus
// would add 2 ms to the 4 ms in which the command starts, workbook or not.

namespace circlet::detail {

[[nodiscard]] constexpr bool is_workbook(file_format format) {
    return format == file_format::xlsx || format == file_format::ods;
}

/// Whether these first bytes are those of a zip file whose first entry is a workbook's.
[[nodiscard]] bool starts_as_workbook(std::string_view bytes);

/// The sheets of an .xlsx or .ods file.
[[nodiscard]] std::vector<sheet> read_sheets(byte_source& packed, file_source& origin);

/// The sheet that `wanted` names, by its name or else by its number from 1. Without that, the only
/// one that is filled, or the only one that `suits`. If none suits, null where the workbook is
/// `optional`. Throws `input_error` where it is unclear.
[[nodiscard]] const sheet* choose_sheet(std::span<const sheet> sheets, const std::string& wanted,
                                        bool optional, function_ref<bool(const sheet&)> suits);

/// The text of a sheet.
class sheet_source final : public byte_source {
public:
    sheet_source(const byte_source& workbook, const sheet& chosen)
        : byte_source(workbook.path() + "[" + chosen.name + "]"), rest_(chosen.text) {}

private:
    std::string_view produce() override {
        const std::string_view chunk = rest_.substr(0, chunk_size);
        rest_.remove_prefix(chunk.size());
        return chunk;
    }

    std::string_view rest_;
};

}  // namespace circlet::detail

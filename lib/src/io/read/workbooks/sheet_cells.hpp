#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/detail/function_ref.hpp>
#include <circlet/name_table.hpp>

#include "io/read/text/byte_source.hpp"
#include "io/read/text/xml_feed.hpp"

namespace circlet::detail {

/// A sheet of a workbook, as the text that a spreadsheet would export: a line for each row, with
/// tabs between the cells. From here on it is read as any other table is.
struct sheet {
    std::string name;
    std::string text;
    /// Formulas that were saved without their results, and so are empty.
    std::size_t uncalculated = 0;
};

/// The filled cells of a sheet. All that they take counts against the limit on how far `origin` may
/// expand, since a few bytes of a workbook can repeat a cell or place it far away.
class sheet_cells {
public:
    /// Gives the text of a cell from the `style` and the `value` with which it was added.
    using speller = function_ref<std::string(std::uint32_t style, std::string_view value)>;

    explicit sheet_cells(file_source& origin) : origin_(&origin) {}

    /// Fills `rows` by `columns` cells. Rows and columns count from 0. Throws `limit_error` for a
    /// place past the limits of a sheet.
    void add(std::uint64_t row_index, std::uint64_t column, std::string_view value,
             std::uint32_t style = 0, std::uint64_t rows = 1, std::uint64_t columns = 1);
    /// Gives the value of a cell to those that are merged with it below, down to `last_row`.
    void merge_down(std::uint64_t row_index, std::uint64_t column, std::uint64_t last_row);

    [[nodiscard]] std::string to_text(speller spell) &&;

private:
    struct cell {
        /// The row in the high half, and the column in the low.
        std::uint64_t place;
        std::uint32_t value;
        std::uint32_t style;
    };
    struct merged_cells {
        std::uint64_t place;
        std::uint64_t last_row;
    };

    void fill(cell first, std::uint64_t rows, std::uint64_t columns);
    void sort_cells();

    file_source* origin_;
    buffer<cell> cells_;
    name_table values_;
    std::vector<merged_cells> merged_;
    std::uint64_t width_ = 0;
};

/// Has `handler` read one part of a workbook.
void parse_part(byte_source& part, xml_handler& handler);

/// Gathers the sheets from the parts of a workbook, which may come in any order.
class workbook_parts {
public:
    virtual ~workbook_parts() = default;

    /// Passes over a part that is of another format, or of no use.
    virtual void read(std::string_view name, byte_source& part) = 0;
    /// In the workbook's order. None if the parts were of another format.
    [[nodiscard]] virtual std::vector<sheet> finish() = 0;
};

[[nodiscard]] std::unique_ptr<workbook_parts> xlsx_parts(file_source& origin);
[[nodiscard]] std::unique_ptr<workbook_parts> ods_parts(file_source& origin);

}  // namespace circlet::detail

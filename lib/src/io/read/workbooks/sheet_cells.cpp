#include "io/read/workbooks/sheet_cells.hpp"

#include <algorithm>

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

constexpr unsigned column_bits = 32;

void append_sheet_cell(std::string& text, std::string_view cell) {
    if (cell.find_first_of("\t\r\n\"") == std::string_view::npos) {
        text += cell;
        return;
    }
    text += '"';
    for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
    text += '"';
}

}  // namespace

void sheet_cells::add(std::uint64_t row_index, std::uint64_t column, std::string_view value,
                      std::uint32_t style, std::uint64_t rows, std::uint64_t columns) {
    if (value.empty()) return;
    if (row_index >= max_sheet_rows || rows > max_sheet_rows - row_index ||
        column >= max_sheet_columns || columns > max_sheet_columns - column ||
        values_.size() == max_id_count) {
        throw limit_error(
            located_error(origin_->path(),
                          fmt::format("a sheet is larger than the limit of {} rows and {} columns",
                                      max_sheet_rows, max_sheet_columns))
                .cause());
    }
    fill({row_index << column_bits | column, static_cast<std::uint32_t>(values_.size()), style},
         rows, columns);
    values_.push_back(value);
    width_ = std::max(width_, column + columns);
}

void sheet_cells::merge_down(std::uint64_t row_index, std::uint64_t column,
                             std::uint64_t last_row) {
    if (row_index < last_row && last_row < max_sheet_rows && column < max_sheet_columns)
        merged_.push_back({row_index << column_bits | column, last_row});
}

void sheet_cells::fill(cell first, std::uint64_t rows, std::uint64_t columns) {
    origin_->count_unpacked((rows * columns - 1) * sizeof(cell));
    for (std::uint64_t down = 0; down < rows; ++down) {
        for (std::uint64_t across = 0; across < columns; ++across)
            cells_.push_back(
                {first.place + (down << column_bits) + across, first.value, first.style});
    }
}

void sheet_cells::sort_cells() {
    if (!std::ranges::is_sorted(cells_, {}, &cell::place))
        std::ranges::stable_sort(cells_, {}, &cell::place);
}

std::string sheet_cells::to_text(speller spell) && {
    sort_cells();
    const auto given = static_cast<std::ptrdiff_t>(cells_.size());
    for (const merged_cells& merged : merged_) {
        const auto top = std::ranges::lower_bound(cells_.begin(), cells_.begin() + given,
                                                  merged.place, {}, &cell::place);
        if (top == cells_.begin() + given || top->place != merged.place) continue;
        fill(*top, merged.last_row - (merged.place >> column_bits) + 1, 1);
    }
    sort_cells();
    const auto same_place = [](const cell& a, const cell& b) { return a.place == b.place; };
    cells_.erase(std::unique(cells_.begin(), cells_.end(), same_place), cells_.end());

    std::string text;
    std::uint64_t line = 0;
    for (auto next = cells_.begin(); next != cells_.end();) {
        const std::uint64_t row_index = next->place >> column_bits;
        origin_->count_unpacked(row_index - line + width_);
        text.append(row_index - line, '\n');
        std::uint64_t column = 0;
        for (; next != cells_.end() && next->place >> column_bits == row_index; ++next) {
            const std::uint64_t before =
                std::exchange(column, next->place - (row_index << column_bits));
            const std::string spelt = spell(next->style, values_[next->value]);
            origin_->count_unpacked(spelt.size());
            append_sheet_cell(text.append(column - before, '\t'), spelt);
        }
        text.append(width_ - 1 - column, '\t') += '\n';
        line = row_index + 1;
    }
    return text;
}

void parse_part(byte_source& part, xml_handler& handler) {
    try {
        xml_feed xml(handler, part.path());
        for (std::string_view chunk = part.next(); !chunk.empty(); chunk = part.next())
            xml.feed(chunk, false);
        xml.feed({}, true);
    } catch (const located_error&) {
        throw;
    } catch (const input_error& fault) {
        throw located_error(part.path(),
                            compose("the workbook is damaged ({}); save it again", fault.cause()));
    }
}

}  // namespace circlet::detail

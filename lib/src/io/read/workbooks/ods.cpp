// OpenDocument spreadsheets (ODF 1.3, part 3, section 9). Only the values of cells are read.

#include <algorithm>
#include <utility>

#include "io/read/limits.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/text/numbers.hpp"
#include "io/read/workbooks/sheet_cells.hpp"

namespace circlet::detail {
namespace {

/// An attribute that counts repeats, held within reach of any sum of such counts.
std::uint64_t count_in(xml_attributes attributes, std::string_view name) {
    const std::string_view count = attributes[name];
    return count.empty()
               ? 1
               : std::clamp<std::uint64_t>(parse_count(count, name), 1, 2 * max_sheet_rows);
}

/// The value of a cell that is no text; empty for one that is.
std::string typed_value(xml_attributes attributes) {
    const std::string_view type = attributes["value-type"];
    if (type == "boolean") return attributes["boolean-value"] == "true" ? "TRUE" : "FALSE";
    if (type == "date") return std::string(attributes["date-value"]);
    return type == "float" || type == "percentage" || type == "currency"
               ? plain_number(attributes["value"])
               : "";
}

class ods_workbook final : public workbook_parts, xml_handler {
public:
    explicit ods_workbook(file_source& origin) : origin_(origin), cells_(origin) {}

    void read(std::string_view name, byte_source& part) override {
        if (name == "content.xml") parse_part(part, *this);
    }

    std::vector<sheet> finish() override { return std::move(sheets_); }

private:
    void start(std::string_view element, xml_attributes attributes) override {
        // Comments and drawings have paragraphs and tables of their own.
        if (skipped_depth_ > 0 || element == "annotation" || element == "frame" ||
            element == "shapes" || element == "custom-shape" || element == "tracked-changes" ||
            element == "dde-links") {
            ++skipped_depth_;
        } else if (element == "table") {
            sheet_ = {std::string(attributes["name"]), ""};
            row_ = 0;
        } else if (element == "table-row") {
            row_count_ = count_in(attributes, "number-rows-repeated");
            column_ = 0;
        } else if (element == "table-cell" || element == "covered-table-cell") {
            column_count_ = count_in(attributes, "number-columns-repeated");
            cells_.merge_down(row_, column_,
                              row_ + count_in(attributes, "number-rows-spanned") - 1);
            value_ = typed_value(attributes);
            is_typed_ = !value_.empty();
            lacks_result_ = !attributes["formula"].empty() && attributes["value-type"].empty();
        } else if (!is_typed_) {
            start_in_text(element, attributes);
        }
    }

    void start_in_text(std::string_view element, xml_attributes attributes) {
        if (element == "p") in_paragraph_ = true;
        if ((element == "p" && !value_.empty()) || element == "line-break") value_ += '\n';
        if (element == "tab") value_ += '\t';
        if (element != "s") return;
        const std::uint64_t spaces = count_in(attributes, "c");
        origin_.count_unpacked(spaces);
        value_.append(spaces, ' ');
    }

    void end(std::string_view element) override {
        if (skipped_depth_ > 0) {
            --skipped_depth_;
        } else if (element == "p") {
            in_paragraph_ = false;
        } else if (element == "table-cell" || element == "covered-table-cell") {
            if (element == "table-cell")
                cells_.add(row_, column_, value_, 0, row_count_, column_count_);
            if (lacks_result_ && value_.empty()) ++sheet_.uncalculated;
            column_ += column_count_;
        } else if (element == "table-row") {
            row_ += row_count_;
        } else if (element == "table") {
            sheet_.text = std::exchange(cells_, sheet_cells(origin_))
                              .to_text([](std::uint32_t /*style*/, std::string_view value) {
                                  return std::string(value);
                              });
            sheets_.push_back(std::exchange(sheet_, {}));
        }
    }

    void add_text(std::string_view text) override {
        if (in_paragraph_ && skipped_depth_ == 0) value_ += text;
    }

    file_source& origin_;
    std::vector<sheet> sheets_;
    sheet sheet_;
    sheet_cells cells_;
    std::uint64_t row_ = 0;
    std::uint64_t column_ = 0;
    /// How often the current row and the current cell repeat.
    std::uint64_t row_count_ = 1;
    std::uint64_t column_count_ = 1;
    std::string value_;
    bool is_typed_ = false;
    bool lacks_result_ = false;
    bool in_paragraph_ = false;
    std::size_t skipped_depth_ = 0;
};

}  // namespace

std::unique_ptr<workbook_parts> ods_parts(file_source& origin) {
    return std::make_unique<ods_workbook>(origin);
}

}  // namespace circlet::detail

// Office Open XML workbooks (ECMA-376, part 1, section 18). Only the values of cells are read.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>
#include <utility>

#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/text/numbers.hpp"
#include "io/read/text/text_reader.hpp"
#include "io/read/workbooks/sheet_cells.hpp"

namespace circlet::detail {
namespace {

/// Styles for cells that are no numbers. That of a number is its index among the cell formats.
constexpr std::uint32_t text_style = UINT32_MAX;
constexpr std::uint32_t shared_style = UINT32_MAX - 1;

/// Undoes `_x000D_`, which stands for a character that XML cannot hold.
std::string without_escapes(std::string text) {
    constexpr std::size_t length = 7;
    for (std::size_t at = text.find("_x"); at != std::string::npos && at + length <= text.size();
         at = text.find("_x", at + 1)) {
        std::int32_t code = 0;
        const char* const last = &text[at + length - 1];
        if (*last == '_' && std::from_chars(&text[at + 2], last, code, 16).ptr == last)
            text.replace(at, length, encoded(code));
    }
    return text;
}

/// The row and the column, from 0, of a reference such as `AB12`.
std::pair<std::uint64_t, std::uint64_t> place_of(std::string_view reference) {
    const std::size_t letters = reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (letters == 0 || letters > 4) refuse("there is no cell {}", in_quotes(reference));
    std::uint64_t column = 0;
    for (const char letter : reference.substr(0, letters))
        column = 26 * column + static_cast<unsigned>(letter - 'A' + 1);
    return {parse_count(reference.substr(letters), "a row") - 1, column - 1};
}

/// Whether a number format shows a day or a year, outside its quotes, brackets and escapes.
bool is_date_format(std::string_view code) {
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (std::string_view("dDyY").find(code[at]) != std::string_view::npos) return true;
        if (code[at] == '\\' || code[at] == '_') {
            ++at;
        } else if (code[at] == '"' || code[at] == '[') {
            at = std::min(code.find(code[at] == '[' ? ']' : '"', at + 1), code.size());
        }
    }
    return false;
}

/// A count of days as an ISO 8601 date, with the time if it has one.
std::string date_text(double days, bool from_1904) {
    namespace chrono = std::chrono;
    // Day 60 is a 29 February that 1900 did not have.
    const chrono::sys_days origin =
        from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / (days < 61 ? 31 : 30);
    const auto time = origin + chrono::milliseconds(std::llround(days * 86'400'000));
    const chrono::year_month_day day(chrono::floor<chrono::days>(time));
    const chrono::hh_mm_ss clock(time - chrono::sys_days(day));
    std::string text =
        fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                    static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
    if (clock.to_duration().count() != 0)
        text += fmt::format("T{:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(),
                            clock.seconds().count());
    if (clock.subseconds().count() != 0) text += fmt::format(".{:03}", clock.subseconds().count());
    return text;
}

/// Gathers the text of `<t>` and `<v>` elements, but not that of phonetic guides.
class xlsx_text_reader : public xml_handler {
public:
    void start(std::string_view element, xml_attributes /*attributes*/) override {
        if (element == "rPh") in_guide_ = true;
        gathering_ = !in_guide_ && (element == "t" || element == "v");
    }
    void end(std::string_view element) override {
        if (element == "rPh") in_guide_ = false;
        gathering_ = false;
    }
    void add_text(std::string_view text) final {
        if (gathering_) text_ += text;
    }

protected:
    [[nodiscard]] std::string take_text() { return without_escapes(std::exchange(text_, {})); }

private:
    std::string text_;
    bool gathering_ = false;
    bool in_guide_ = false;
};

struct shared_strings final : xlsx_text_reader {
    void end(std::string_view element) override {
        xlsx_text_reader::end(element);
        if (element == "si") texts.push_back(take_text());
    }

    name_table texts;
};

class worksheet final : public xlsx_text_reader {
public:
    explicit worksheet(file_source& origin) : cells(origin) {}

    void start(std::string_view element, xml_attributes attributes) override {
        xlsx_text_reader::start(element, attributes);
        if (element == "c") {
            if (const std::string_view reference = attributes["r"]; !reference.empty())
                std::tie(row_, column_) = place_of(reference);
            type_ = attributes["t"];
            const std::string_view style = attributes["s"];
            style_ = style.empty() ? 0
                                   : static_cast<std::uint32_t>(std::min<std::uint64_t>(
                                         parse_count(style, "a style"), shared_style - 1));
            has_formula_ = false;
        } else if (element == "f") {
            has_formula_ = true;
        } else if (element == "row") {
            const std::string_view number = attributes["r"];
            row_ = number.empty() ? row_ + 1 : parse_count(number, "a row") - 1;
            column_ = 0;
        } else if (const std::string_view range = element == "mergeCell" ? attributes["ref"] : "";
                   range.find(':') != std::string_view::npos) {
            const auto [row_index, column] = place_of(range.substr(0, range.find(':')));
            cells.merge_down(row_index, column, place_of(range.substr(range.find(':') + 1)).first);
        }
    }

    void end(std::string_view element) override {
        xlsx_text_reader::end(element);
        if (element != "c") return;
        std::string value = take_text();
        const bool is_number = type_.empty() || type_ == "n";
        if (has_formula_ && is_number && value.empty()) ++uncalculated;
        if (type_ == "b" && !value.empty())
            value = value == "0" || value == "false" ? "FALSE" : "TRUE";
        const std::uint32_t other_style = type_ == "s" ? shared_style : text_style;
        cells.add(row_, column_++, value, is_number ? style_ : other_style);
    }

    sheet_cells cells;
    std::size_t uncalculated = 0;

private:
    /// It wraps to 0 at the first row.
    std::uint64_t row_ = UINT64_MAX;
    std::uint64_t column_ = 0;
    std::string type_;
    std::uint32_t style_ = 0;
    bool has_formula_ = false;
};

/// What the small parts say: the sheets' names and files, and which cell formats show dates.
class workbook_index final : public xml_handler {
public:
    void start(std::string_view element, xml_attributes attributes) override {
        if (element == "sheet") {
            sheets.emplace_back(without_escapes(std::string(attributes["name"])), attributes["id"]);
        } else if (element == "Relationship") {
            const std::string_view target = attributes["Target"];
            files.emplace(attributes["Id"], lower_case(target.substr(target.rfind('/') + 1)));
            if (!attributes["Type"].ends_with("/worksheet"))
                files.erase(std::string(attributes["Id"]));
        } else if (element == "workbookPr" && !attributes["date1904"].empty()) {
            from_1904 = attributes["date1904"] == "1" || attributes["date1904"] == "true";
        } else if (element == "numFmt") {
            own_formats_.emplace(parse_count(attributes["numFmtId"], "a format"),
                                 is_date_format(attributes["formatCode"]));
        } else if (element == "xf" && in_cell_formats_) {
            const std::string_view id = attributes["numFmtId"];
            shows_date.push_back(!id.empty() && is_date(parse_count(id, "a format")));
        }
        if (element == "cellXfs") in_cell_formats_ = true;
    }

    void end(std::string_view element) override {
        if (element == "cellXfs") in_cell_formats_ = false;
    }

    /// The name of each, and the id of its file.
    std::vector<std::pair<std::string, std::string>> sheets;
    std::map<std::string, std::string> files;
    std::vector<bool> shows_date;
    bool from_1904 = false;

private:
    [[nodiscard]] bool is_date(std::uint64_t id) const {
        if (const auto own = own_formats_.find(id); own != own_formats_.end()) return own->second;
        // The formats that are built in, with those of East Asia.
        return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 ||
               (id >= 50 && id <= 58);
    }

    std::map<std::uint64_t, bool> own_formats_;
    bool in_cell_formats_ = false;
};

class xlsx_workbook final : public workbook_parts {
public:
    explicit xlsx_workbook(file_source& origin) : origin_(origin) {}

    void read(std::string_view name, byte_source& part) override {
        const std::string path = lower_case(name);
        const std::string file = path.substr(path.rfind('/') + 1);
        if (path == "xl/workbook.xml" || path == "xl/_rels/workbook.xml.rels" ||
            path == "xl/styles.xml") {
            parse_part(part, index_);
        } else if (path == "xl/sharedstrings.xml") {
            parse_part(part, strings_);
        } else if (path == "xl/worksheets/" + file && file.ends_with(".xml")) {
            parse_part(part, worksheets_.try_emplace(file, origin_).first->second);
        }
    }

    std::vector<sheet> finish() override {
        std::vector<sheet> sheets;
        for (const auto& [name, id] : index_.sheets) {
            const auto file = index_.files.find(id);
            if (file == index_.files.end()) continue;  // it is a chart
            auto found = worksheets_.extract(file->second);
            if (!found)
                refuse("the workbook is damaged (sheet {} is missing); save it again",
                       in_quotes(name));
            const auto spell = [&](std::uint32_t style, std::string_view value) {
                return text_of(style, value);
            };
            sheets.push_back({name, std::move(found.mapped().cells).to_text(spell),
                              found.mapped().uncalculated});
        }
        return sheets;
    }

private:
    [[nodiscard]] std::string text_of(std::uint32_t style, std::string_view value) const {
        if (style == text_style) return std::string(value);
        if (style == shared_style) {
            const std::uint64_t index = parse_count(value, "a shared string");
            if (index >= strings_.texts.size())
                refuse("the workbook is damaged (shared string {} is missing); save it again",
                       index);
            return std::string(strings_.texts[index]);
        }
        constexpr double days_to_10000 = 2'958'466;
        const bool dated = style < index_.shows_date.size() && index_.shows_date[style];
        const std::optional<double> days = dated ? parse_number(value) : std::nullopt;
        return days && *days >= 0 && *days < days_to_10000 ? date_text(*days, index_.from_1904)
                                                           : plain_number(value);
    }

    file_source& origin_;
    workbook_index index_;
    shared_strings strings_;
    std::map<std::string, worksheet> worksheets_;
};

}  // namespace

std::unique_ptr<workbook_parts> xlsx_parts(file_source& origin) {
    return std::make_unique<xlsx_workbook>(origin);
}

}  // namespace circlet::detail

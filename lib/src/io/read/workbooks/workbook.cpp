#include "io/read/workbooks/workbook.hpp"

#include <algorithm>
#include <array>

#include "io/read/refusal.hpp"
#include "io/read/text/archive_reader.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

message offer_sheets(std::span<const sheet* const> sheets) {
    constexpr std::size_t most = 12;
    message offers;
    for (const sheet* each : sheets.first(std::min(sheets.size(), most)))
        offers += message(offers.text().empty() ? "" : " or ") + setting{"sheet", each->name};
    return sheets.size() > most ? compose("{}, or one of {} more", offers, sheets.size() - most)
                                : offers;
}

}  // namespace

bool starts_as_workbook(std::string_view bytes) {
    constexpr std::size_t name_offset = 30;
    if (!bytes.starts_with("PK\3\4") || bytes.size() < name_offset) return false;
    constexpr std::array firsts{"[Content_Types].xml", "_rels/", "docProps/", "xl/", "mimetype"};
    return std::ranges::any_of(
        firsts, [&](const char* name) { return bytes.substr(name_offset).starts_with(name); });
}

std::vector<sheet> read_sheets(byte_source& packed, file_source& origin) {
    const std::unique_ptr<workbook_parts> xlsx = xlsx_parts(origin);
    const std::unique_ptr<workbook_parts> ods = ods_parts(origin);
    for_each_entry(packed, origin, [&](std::string_view name, byte_source& part) {
        xlsx->read(name, part);
        ods->read(name, part);
    });
    for (workbook_parts* const format : {xlsx.get(), ods.get()}) {
        if (std::vector<sheet> sheets = format->finish(); !sheets.empty()) return sheets;
    }
    refuse(
        "it has no sheets, so it is no .xlsx or .ods workbook; save the table as one, or as CSV");
}

const sheet* choose_sheet(std::span<const sheet> sheets, const std::string& wanted, bool optional,
                          function_ref<bool(const sheet&)> suits) {
    std::vector<const sheet*> filled;
    const sheet* numbered = nullptr;
    for (const sheet& each : sheets) {
        if (!wanted.empty() && lower_case(trimmed(each.name)) == lower_case(trimmed(wanted)))
            return &each;
        if (std::to_string(&each - sheets.data() + 1) == wanted) numbered = &each;
        if (!each.text.empty()) filled.push_back(&each);
    }
    if (numbered != nullptr) return numbered;
    if (filled.empty()) return optional ? nullptr : sheets.data();
    if (!wanted.empty())
        refuse("it has no sheet {}; give {}", in_quotes(wanted), offer_sheets(filled));
    if (filled.size() == 1 && !optional) return filled[0];

    std::vector<const sheet*> suitable;
    std::ranges::copy_if(filled, std::back_inserter(suitable),
                         [&](const sheet* each) { return suits(*each); });
    if (suitable.size() == 1) return suitable[0];
    if (suitable.empty() && optional) return nullptr;
    refuse("it has several sheets that could be meant; give {}",
           offer_sheets(suitable.empty() ? filled : suitable));
}

}  // namespace circlet::detail

#include <fmt/core.h>

#include "read/reading.hpp"

namespace circlet::test {
namespace {

using named_sheets = std::vector<std::pair<std::string, std::string>>;

/// From the names of sheets and what their `<worksheet>` elements hold.
std::string xlsx(const named_sheets& sheets, const std::string& settings = "") {
    packed_files parts{{"[Content_Types].xml", "<Types/>"}};
    std::string listed;
    std::string related;
    for (const auto& [name, content] : sheets) {
        // The files are numbered against the order of the sheets.
        const std::size_t number = sheets.size() + 1 - parts.size();
        listed += fmt::format(R"(<sheet name="{}" r:id="r{}"/>)", name, number);
        related += fmt::format(
            R"(<Relationship Id="r{0}" Type="x/worksheet" Target="worksheets/s{0}.xml"/>)", number);
        parts.emplace_back(fmt::format("xl/worksheets/s{}.xml", number),
                           "<worksheet>" + content + "</worksheet>");
    }
    parts.insert(
        parts.end(),
        {{"xl/workbook.xml", "<workbook>" + settings + listed + "</workbook>"},
         {"xl/_rels/workbook.xml.rels", "<Relationships>" + related + "</Relationships>"},
         {"xl/sharedStrings.xml",
          "<sst><si><t>Go</t></si><si><r><t>Bo "
          "</t></r><r><t>Li</t></r><rPh><t>x</t></rPh></si></sst>"},
         {"xl/styles.xml",
          R"(<s><numFmt numFmtId="164" formatCode="d/m/yy h:mm"/><numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/>
            <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
            <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></s>)"}});
    return packed(packing::zip, parts);
}

/// A row of cells. Each is a `<c>` element already, or text to go in one.
std::string xlsx_row(std::initializer_list<std::string_view> cells) {
    std::string text = "<row>";
    for (const std::string_view cell : cells)
        text += cell.starts_with('<')
                    ? std::string(cell)
                    : fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", cell);
    return text + "</row>";
}

std::string ods(const std::string& rows) {
    return packed(packing::zip, {{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                                 {"content.xml", R"(<d><table:table table:name="S">)" + rows +
                                                     "</table:table></d>"}});
}

std::string ods_row(std::initializer_list<std::string_view> cells,
                    std::string_view attributes = "") {
    std::string text = fmt::format("<table:table-row {}>", attributes);
    for (const std::string_view cell : cells)
        text += cell.starts_with('<')
                    ? std::string(cell)
                    : fmt::format("<table:table-cell><text:p>{}</text:p></table:table-cell>", cell);
    return text + "</table:table-row>";
}

const std::string club_sheet = xlsx_row({"member", "circle"}) + xlsx_row({"Ann", "Go"});
const std::string tie_sheet = xlsx_row({"source", "target"}) + xlsx_row({"Ann", "Bo"});

}  // namespace

BOOST_FIXTURE_TEST_SUITE(workbooks, reading)

BOOST_AUTO_TEST_CASE(the_cells_of_an_xlsx_sheet_read_as_they_show) {
    const std::string book = xlsx(
        {{"S", xlsx_row({"Clubs"}) + xlsx_row({"Name", "Notes", "Groups"}) +
                   R"(<row r="9"><c r="A9" t="s"><v>1</v></c><c r="C9" t="s"><v>0</v></c></row>)" +
                   xlsx_row({"<c><v>1.0E5</v></c>", "<c/>", "Go_x000D_\nA \"B\""}) +
                   xlsx_row({R"(<c t="str"><f>X()</f><v>Cy</v></c>)", "x",
                             R"(<c s="3"><v>7</v></c>)"})}});
    for (const char* name : {"b.xlsx", "no-suffix"})
        BOOST_TEST(circles(name, book) == "7:Cy A \"B\":100000 Go:100000|Bo Li");
    BOOST_TEST(circles("a.tar", packed(packing::tar, {{"b.xlsx", book}, {"~$b.xlsx", "\xFF"}})) ==
               "7:Cy A \"B\":100000 Go:100000|Bo Li");
}

BOOST_AUTO_TEST_CASE(a_sheet_may_have_any_shape_that_a_table_may) {
    const char* const yes = R"(<c t="b"><v>1</v></c>)";
    const char* const no = R"(<c t="b"><v>0</v></c>)";
    BOOST_TEST(
        circles("b.xlsx", xlsx({{"S", xlsx_row({"Name", "Go", "Art"}) + xlsx_row({"Ann", yes, no}) +
                                          xlsx_row({"Bo", yes, yes})}})) == "Art:Bo Go:Ann|Bo");
    const std::string bare = xlsx({{"S", xlsx_row({"Bo Li", "Cy"}) + xlsx_row({"Lee, Di"})}});
    BOOST_TEST(circles("b.xlsx", bare, {.format = file_format::groups}) == ":Bo Li|Cy :Lee, Di");
    BOOST_TEST(circles("b.xlsx", bare, {.format = file_format::columns}) == "Bo Li:Lee, Di Cy:");
}

BOOST_AUTO_TEST_CASE(a_cell_that_is_merged_downwards_counts_in_each_row) {
    BOOST_TEST(circles("b.xlsx", xlsx({{"S", club_sheet + xlsx_row({"Bo"}) +
                                                 R"(<mergeCell ref="B2:B3"/>)"}})) == "Go:Ann|Bo");
    BOOST_TEST(
        circles(
            "b.ods",
            ods(ods_row({"circle", "member"}) +
                ods_row(
                    {R"(<table:table-cell table:number-rows-spanned="2"><text:p>Go</text:p></table:table-cell>)",
                     "Ann"}) +
                ods_row({"<table:covered-table-cell/>", "Bo"}))) == "Go:Ann|Bo");
}

BOOST_AUTO_TEST_CASE(dates_count_from_either_epoch) {
    const std::string rows = xlsx_row({"cascade", "member", "time"}) +
                             xlsx_row({"x", "a", R"(<c s="1"><v>25570</v></c>)"}) +
                             xlsx_row({"x", "b", R"(<c s="2"><v>25570.25</v></c>)"});
    BOOST_TEST(cascades("b.xlsx", xlsx({{"S", rows}})) == "x:a@86400|b@108000");
    // 1904 began 1,462 days after the other epoch.
    BOOST_TEST(cascades("b.xlsx", xlsx({{"S", rows}}, R"(<workbookPr date1904="1"/>)")) ==
               "x:a@126403200|b@126424800");
}

BOOST_AUTO_TEST_CASE(the_only_sheet_that_suits_is_read) {
    const std::string book = xlsx({{"About", xlsx_row({"Our clubs"})},
                                   {"Ties", tie_sheet},
                                   {"Clubs", club_sheet},
                                   {"Blank", ""}});
    BOOST_TEST(circles("b.xlsx", book, noting()) == "Go:Ann");
    BOOST_TEST(notes.find("only sheet \"Clubs\"") != std::string::npos);
    BOOST_TEST(graph("b.xlsx", book) == "Ann-Bo");
    CHECK_REFUSED(circles("b.xlsx", book, {.sheet = "Blank"}), "b.xlsx[Blank]", "empty");
}

BOOST_AUTO_TEST_CASE(among_several_the_sheet_must_be_named) {
    const std::string book =
        xlsx({{"2025", club_sheet}, {"Autumn", club_sheet + xlsx_row({"Bo", "Go"})}});
    CHECK_REFUSED(circles("b.xlsx", book), "b.xlsx", "--sheet 2025 or --sheet Autumn");
    BOOST_TEST(circles("b.xlsx", book, {.sheet = "2025"}) == "Go:Ann");
    for (const char* second : {"autumn", "2"})
        BOOST_TEST(circles("b.xlsx", book, {.sheet = second}) == "Go:Ann|Bo");
    CHECK_REFUSED(circles("b.xlsx", book, {.sheet = "3"}), "no sheet \"3\"", "--sheet Autumn");
    CHECK_REFUSED_AS(option_error, circles("t.csv", "member,circle\n1,a\n", {.sheet = "1"}),
                     "--sheet");
}

BOOST_AUTO_TEST_CASE(a_formula_with_no_result_is_noted) {
    circles("b.xlsx", xlsx({{"S", club_sheet + xlsx_row({"Bo", "<c><f>B2</f><v/></c>"})}}),
            noting());
    BOOST_TEST(notes.find("no saved result, which are read as empty: 1") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(an_ods_sheet_may_repeat_its_cells_and_rows) {
    const char* const twos =
        R"(<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="2.0">
        <office:annotation><text:p>no</text:p></office:annotation><text:p>2,00</text:p></table:table-cell>)";
    const char* const yes =
        R"(<table:table-cell office:value-type="boolean" office:boolean-value="true"/>)";
    const char* const rest = R"(<table:table-cell table:number-columns-repeated="16000"/>)";
    BOOST_TEST(circles("b.ods",
                       ods(ods_row({"Name", "Go", "Fine<text:s/>art", rest}) +
                           ods_row({"Ann", twos}, R"(table:number-rows-repeated="2")") +
                           ods_row({"Bo", yes}) +
                           ods_row({rest}, R"(table:number-rows-repeated="1048000")")),
                       {.format = file_format::matrix}) == "Fine art:Ann=4 Go:Ann=4|Bo");
    BOOST_TEST(circles("b.ods", ods(ods_row({"Name", "Groups"}) +
                                    ods_row({"Ann", "Go</text:p><text:p>Art"}))) ==
               "Art:Ann Go:Ann");
}

BOOST_AUTO_TEST_CASE(a_damaged_or_boundless_workbook_is_refused) {
    CHECK_REFUSED(circles("b.xlsx", xlsx({{"S", "<row>"}})), "b.xlsx", "damaged");
    CHECK_REFUSED(circles("b.xlsx", xlsx({{"S", xlsx_row({R"(<c t="s"><v>9</v></c>)"})}})),
                  "b.xlsx", "damaged");
    CHECK_REFUSED(circles("b.xlsx", packed(packing::zip, {{"word/document.xml", "<d/>"}})),
                  "b.xlsx", "no sheets");
    CHECK_REFUSED_AS(limit_error, circles("b.xlsx", xlsx({{"S", R"(<c r="ZZZZ1"><v>1</v></c>)"}})),
                     "b.xlsx", "16384 columns");
    std::string deep;
    for (int level = 0; level < 300; ++level) deep += "<a>";
    CHECK_REFUSED_AS(limit_error, circles("b.xlsx", xlsx({{"S", deep}})), "b.xlsx", "256 levels");
    const char* const wide =
        R"(<table:table-cell table:number-columns-repeated="16000"><text:p>x</text:p></table:table-cell>)";
    CHECK_REFUSED_AS(
        limit_error,
        circles("b.ods", ods(ods_row({wide}, R"(table:number-rows-repeated="1000000")"))), "b.ods",
        "200 times");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <sstream>

#include <boost/test/unit_test.hpp>

#include <circlet/error.hpp>

#include "io/write/graphml_writer.hpp"
#include "io/write/table_writer.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

std::string one_row_table(table_format format, std::initializer_list<cell> cells) {
    std::ostringstream out;
    detail::table_writer table(out, format, {"rows", {"a", "b"}});
    table.write_row(cells);
    table.finish();
    return out.str();
}

std::string written_as(table_format format, std::string_view text) {
    const std::string table = one_row_table(format, {text, {}});
    return table.substr(4, table.size() - 6);
}

std::string graphml_of(const name_table& members) {
    std::ostringstream out;
    detail::graphml_writer(out, members, {}, [](std::size_t, std::span<cell>) {}).finish();
    return out.str();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(table_writing)

BOOST_AUTO_TEST_CASE(tsv_quotes_only_tabs_quotes_and_line_breaks) {
    BOOST_TEST(written_as(table_format::tsv, "=a, b;'") == "=a, b;'");
    BOOST_TEST(written_as(table_format::tsv, "a\tb") == "\"a\tb\"");
    BOOST_TEST(written_as(table_format::tsv, "a\rb") == "\"a\rb\"");
    BOOST_TEST(written_as(table_format::tsv, "5\" nail") == "\"5\"\" nail\"");
}

BOOST_AUTO_TEST_CASE(csv_holds_no_formula) {
    for (const std::string text : {"=1", "+1", "-1", "@1", "''=1"}) {
        BOOST_TEST(written_as(table_format::csv, text) == '\'' + text);
    }
    BOOST_TEST(written_as(table_format::csv, "\t1") == "\"'\t1\"");
    BOOST_TEST(written_as(table_format::csv, "a;=1") == "\"a;=1\"");
    BOOST_TEST(written_as(table_format::csv, "'tis") == "'tis");
    BOOST_TEST(one_row_table(table_format::csv, {-0.5, 7U}) == "a,b\n-0.5,7\n");
}

BOOST_AUTO_TEST_CASE(json_escapes_text_and_has_null_for_no_value) {
    BOOST_TEST(one_row_table(table_format::json, {"\"\\\n", std::nan("")}) ==
               "{\"rows\":[\n{\"a\":\"\\\"\\\\\\u000a\",\"b\":null}\n]}\n");
    BOOST_TEST(one_row_table(table_format::tsv, {std::optional<double>(), 0.0}) == "a\tb\n\t0\n");
}

BOOST_AUTO_TEST_CASE(rows_stay_in_order_and_every_double_reads_back) {
    constexpr std::size_t count = 150000;
    const auto number = [](std::size_t row) {
        return std::bit_cast<double>(detail::scramble(row % 1000) & ~(std::uint64_t{1} << 52U));
    };
    std::stringstream text;
    detail::table_writer table(text, table_format::tsv, {"", {"x"}}, 8);
    table.write_rows(count,
                     [&](std::size_t row, std::span<cell> cells) { cells[0] = number(row); });
    table.finish();
    std::string line;
    std::getline(text, line);
    std::size_t matches = 0;
    for (std::size_t row = 0; std::getline(text, line); ++row) {
        double value = 0;
        std::from_chars(line.data(), line.data() + line.size(), value);
        matches += value == number(row) ? 1 : 0;
    }
    BOOST_TEST(matches == count);
}

BOOST_AUTO_TEST_CASE(a_short_row_and_a_failed_stream_are_errors) {
    BOOST_CHECK_THROW(one_row_table(table_format::tsv, {1U}), option_error);
    std::ostream broken(nullptr);
    BOOST_CHECK_THROW(detail::table_writer(broken, table_format::tsv, {"", {"x"}}), output_error);
}

BOOST_AUTO_TEST_CASE(graphml_escapes_what_it_can_and_refuses_the_rest) {
    BOOST_TEST(graphml_of({"<&\"\n"}).find("id=\"&#60;&#38;&#34;&#10;\"") != std::string::npos);
    BOOST_CHECK_THROW(graphml_of({"bell\a"}), output_error);
    BOOST_CHECK_THROW(graphml_of({"\xef\xbf\xbf"}), output_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test

#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <circlet/detail/function_ref.hpp>

namespace circlet {

enum class table_format {
    /// A header row; a cell is quoted only if it holds a tab, a quote or a line break.
    tsv,
    /// RFC 4180 with `\n`. Text that a spreadsheet would run as a formula gets a leading
    /// apostrophe, which circlet's readers remove.
    csv,
    /// `{"NAME":[{"COLUMN":value,...},...]}`, a row on each line.
    json,
};

/// One value of a table: text, which it does not own, a count, a real number, or nothing.
/// A real number is written with the fewest digits that read back as the same double. One that is
/// not finite is nothing: an empty cell, or `null`.
class cell {
public:
    using value_type = std::variant<std::monostate, std::string_view, std::uint64_t, double>;

    cell() = default;
    cell(std::string_view text) noexcept : value_(text) {}
    cell(const std::string& text) noexcept : value_(std::string_view(text)) {}
    cell(const char* text) noexcept : value_(std::string_view(text)) {}
    template <std::unsigned_integral Count>
    cell(Count count) noexcept : value_(std::uint64_t{count}) {}
    cell(double number) noexcept : value_(number) {}
    template <class T>
    cell(const std::optional<T>& maybe) noexcept : cell(maybe ? cell(*maybe) : cell()) {}

    [[nodiscard]] const value_type& value() const noexcept { return value_; }

private:
    value_type value_;
};

struct table_layout {
    /// What the rows are, such as "members". Only JSON shows it.
    std::string name{};
    std::vector<std::string> columns{};
};

/// Writes a table as its rows arrive. Throws `output_error` when the stream fails.
class table_writer {
public:
    /// Sets the cells of a row, given its number. It is called from several threads at once, and
    /// text must last until `write_rows` returns.
    using row_filler = detail::function_ref<void(std::size_t, std::span<cell>)>;

    table_writer(std::ostream& out, table_format format, const table_layout& layout,
                 unsigned threads = 0);
    table_writer(table_writer&& other) noexcept;
    table_writer& operator=(table_writer&& other) noexcept;
    ~table_writer();

    /// Throws `option_error` unless there is a cell for each column.
    void write_row(std::span<const cell> cells);
    void write_row(std::initializer_list<cell> cells) {
        write_row(std::span(cells.begin(), cells.size()));
    }

    /// Writes `count` rows, formatting them in parallel.
    void write_rows(std::size_t count, row_filler fill);

    /// Ends the table.
    void finish();

private:
    class state;
    std::unique_ptr<state> state_;
};

}  // namespace circlet

#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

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

struct table_column {
    std::string name{};
    /// The cell in a row. Several threads may call it at once. Text lasts as long as the column.
    std::function<cell(std::size_t)> at{};
};

/// A result in rows and named columns, which own their data.
struct table {
    /// What the rows are, such as "members".
    std::string name{};
    std::size_t row_count = 0;
    std::vector<table_column> columns{};

    /// Adds a column with the value `values[row]`.
    template <class Values>
    void add(std::string heading, Values values) {
        add(std::move(heading), std::make_shared<const Values>(std::move(values)), std::identity());
    }

    /// Adds a column with the value `std::invoke(field, (*rows)[row])`.
    template <class Rows, class Field>
    void add(std::string heading, std::shared_ptr<Rows> rows, Field field) {
        columns.push_back({std::move(heading), [rows = std::move(rows), field](std::size_t row) {
                               return cell(std::invoke(field, (*rows)[row]));
                           }});
    }
};

}  // namespace circlet

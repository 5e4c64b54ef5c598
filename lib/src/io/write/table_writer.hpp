#pragma once

#include <cstddef>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <circlet/detail/function_ref.hpp>
#include <circlet/table.hpp>

namespace circlet::detail {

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
    using row_filler = function_ref<void(std::size_t, std::span<cell>)>;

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

}  // namespace circlet::detail

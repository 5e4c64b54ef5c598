#include "io/write/table_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <circlet/error.hpp>

#include "io/write/cell_text.hpp"
#include "io/write/line_writer.hpp"

namespace circlet::detail {
namespace {

void append_quoted(text_buffer& out, std::string_view guard, std::string_view text) {
    out.append('"');
    out.append(guard);
    for (const char byte : text) {
        if (byte == '"') out.append('"');
        out.append(byte);
    }
    out.append('"');
}

void append_tsv_text(text_buffer& out, std::string_view text) {
    static constexpr byte_set special("\t\"\r\n");
    if (special.meets(text)) return append_quoted(out, "", text);
    out.append(text);
}

/// A formula that already starts with apostrophes gets one more, so a reader can always remove one.
bool needs_guard(std::string_view text) {
    static constexpr byte_set formula_start("=+-@\t\r");
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && formula_start.meets(text.substr(first, 1));
}

void append_csv_text(text_buffer& out, std::string_view text) {
    // Some spreadsheets split at semicolons or tabs, and would find a formula after one.
    static constexpr byte_set special(",;\t\"\r\n");
    const std::string_view guard = needs_guard(text) ? "'" : "";
    if (special.meets(text) || text.starts_with(' ') || text.ends_with(' ')) {
        return append_quoted(out, guard, text);
    }
    out.append(guard);
    out.append(text);
}

void append_json_escaped(text_buffer& out, char byte) {
    if (static_cast<unsigned char>(byte) < ' ') {
        return out.append(fmt::format("\\u{:04x}", static_cast<int>(byte)));
    }
    if (byte == '"' || byte == '\\') out.append('\\');
    out.append(byte);
}

void append_json_text(text_buffer& out, std::string_view text) {
    static constexpr byte_set special("\"\\", ' ');
    out.append('"');
    if (special.meets(text)) {
        for (const char byte : text) append_json_escaped(out, byte);
    } else {
        out.append(text);
    }
    out.append('"');
}

std::string json_key(std::string_view name) {
    text_buffer key;
    append_json_text(key, name);
    key.append(':');
    return std::string(key.view());
}

template <char Separator, void (*AppendText)(text_buffer&, std::string_view)>
void append_delimited(text_buffer& out, std::span<const cell> cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
        if (column != 0) out.append(Separator);
        if (!is_empty_cell(cells[column])) append_cell<AppendText>(out, cells[column]);
    }
    out.append('\n');
}

}  // namespace

class table_writer::state {
public:
    state(std::ostream& out, table_format format, const table_layout& layout, unsigned threads)
        : lines_(out, threads), format_(format) {
        for (const std::string& column : layout.columns) keys_.push_back(json_key(column));
        if (format == table_format::json) {
            lines_.write('{' + json_key(layout.name) + '[');
        } else {
            text_buffer header;
            append_row(header, 0, std::vector<cell>(layout.columns.begin(), layout.columns.end()));
            lines_.write(header.view());
        }
    }

    [[nodiscard]] std::size_t column_count() const noexcept { return keys_.size(); }

    void write_rows(std::size_t count, row_filler fill) {
        lines_.write(count, [&](std::size_t begin, std::size_t end, text_buffer& text) {
            std::vector<cell> cells(column_count());
            for (std::size_t row = begin; row < end; ++row) {
                std::fill(cells.begin(), cells.end(), cell());
                fill(row, cells);
                append_row(text, rows_written_ + row, cells);
            }
        });
        rows_written_ += count;
    }

    void finish() {
        if (format_ == table_format::json) lines_.write("\n]}\n");
        lines_.flush();
    }

private:
    void append_row(text_buffer& out, std::size_t row, std::span<const cell> cells) const {
        switch (format_) {
            case table_format::tsv:
                return append_delimited<'\t', append_tsv_text>(out, cells);
            case table_format::csv:
                return append_delimited<',', append_csv_text>(out, cells);
            case table_format::json:
                return append_object(out, row, cells);
        }
    }

    void append_object(text_buffer& out, std::size_t row, std::span<const cell> cells) const {
        if (row != 0) out.append(',');
        out.append("\n{");
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (column != 0) out.append(',');
            out.append(keys_[column]);
            if (is_empty_cell(cells[column])) {
                out.append("null");
            } else {
                append_cell<append_json_text>(out, cells[column]);
            }
        }
        out.append('}');
    }

    line_writer lines_;
    table_format format_;
    std::vector<std::string> keys_;
    std::size_t rows_written_ = 0;
};

table_writer::table_writer(std::ostream& out, table_format format, const table_layout& layout,
                           unsigned threads)
    : state_(std::make_unique<state>(out, format, layout, threads)) {}

table_writer::table_writer(table_writer&& other) noexcept = default;
table_writer& table_writer::operator=(table_writer&& other) noexcept = default;
table_writer::~table_writer() = default;

void table_writer::write_row(std::span<const cell> cells) {
    if (cells.size() != state_->column_count()) {
        throw option_error(fmt::format("a row has {} cells, but the table has {} columns",
                                       cells.size(), state_->column_count()));
    }
    write_rows(1, [cells](std::size_t, std::span<cell> row) {
        std::copy(cells.begin(), cells.end(), row.begin());
    });
}

void table_writer::write_rows(std::size_t count, row_filler fill) {
    state_->write_rows(count, fill);
}

void table_writer::finish() {
    state_->finish();
}

}  // namespace circlet::detail

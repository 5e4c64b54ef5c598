#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <circlet/detail/function_ref.hpp>
#include <circlet/error.hpp>

#include "io/read/input_files.hpp"
#include "io/read/rows/id_batch.hpp"
#include "io/read/rows/row_splitter.hpp"
#include "support/workers.hpp"

// Rows are read a block at a time. The pieces of a block are parsed in parallel, each into a batch
// of its own, while the next block is read and the batches of the last are stored. Only new ids are
// numbered by one thread, in the order of the file, so the result cannot depend on the threads.

namespace circlet::detail {

/// One piece of a block, and what came of parsing it.
class row_piece {
public:
    explicit row_piece(std::string_view lines) : lines_(lines) {}

    [[nodiscard]] std::string_view lines() const noexcept { return lines_; }

    /// Calls `read(splitter)`, and keeps any `input_error` for `consume` to throw.
    template <class Read>
    void parse(const dialect& style, const Read& read) {
        row_splitter rows(lines_, style);
        try {
            read(rows);
            bytes_read_ = rows.bytes_read();
            lines_read_ = rows.lines_read();
        } catch (const input_error& fault) {
            fault_ = fault.cause();
            lines_read_ = rows.lines_before();
        }
    }

    /// Moves `text` past the rows parsed, or throws the error met. False if the piece ended inside
    /// a quoted cell: the pieces after it then began in the wrong place, and must be cut again.
    bool consume(text_reader& text, bool first) const;

private:
    std::string_view lines_;
    std::size_t bytes_read_ = 0;
    std::size_t lines_read_ = 0;
    message fault_;
};

/// Cuts the rest of a file into blocks of pieces.
class block_reader {
public:
    explicit block_reader(input_file& file);

    [[nodiscard]] std::size_t most_pieces() const noexcept { return most_pieces_; }
    [[nodiscard]] std::size_t piece_count() const noexcept { return pieces_.size(); }
    /// Exclusive where the file is too short for threads.
    [[nodiscard]] index_access access() const noexcept {
        return most_pieces_ == 1 ? index_access::exclusive : index_access::shared;
    }

    /// Calls `parse(piece, number)` for each piece of the next block, and `beside()` once, all in
    /// parallel. At the end of the file, calls only `beside` and returns false.
    bool parse_next(function_ref<void(row_piece&, std::size_t)> parse, function_ref<void()> beside);

    /// Moves past the block, calling `take(number)` after each piece, and tells for how many. The
    /// others began inside a quoted cell, and come again in the next block.
    std::size_t consume(function_ref<void(std::size_t)> take);

private:
    input_file& file_;
    std::size_t most_pieces_ = 1;
    std::size_t wanted_pieces_ = 1;
    std::vector<row_piece> pieces_;
    /// From reading ahead. It waits, since a fault in the current block comes before it.
    std::exception_ptr failure_;
};

/// Reads the rest of `file`, in up to three steps that leave each batch empty again:
///
/// - `parse(cells, batch, access)` runs on many threads, with cells as `row_splitter::for_each`
///   gives them. A batch that has a list `lines_before` gets each row's place in its piece there,
///   and one with a `preview` is first shown the piece.
/// - `commit(batch)` runs alone, in the file's order.
/// - `store(batch)` runs in that order too, but beside `parse`, so it must add no id.
template <class Batch, class Parse, class Commit, class Store>
void read_batches(input_file& file, const dialect& style, std::size_t number_width,
                  const Parse& parse, const Commit& commit, const Store& store) {
    struct alignas(128) own_cache_lines {
        Batch batch;
    };
    block_reader blocks(file);
    std::vector<own_cache_lines> parsed(blocks.most_pieces());
    std::vector<own_cache_lines> committed(blocks.most_pieces());
    std::size_t committed_count = 0;
    const auto parse_piece = [&, access = blocks.access()](row_piece& piece, std::size_t number) {
        Batch& batch = parsed[number].batch;
        if constexpr (requires { batch.preview(""); }) batch.preview(piece.lines());
        piece.parse(style, [&](row_splitter& rows) {
            rows.for_each(number_width, [&](auto cells) {
                if constexpr (requires { batch.lines_before; }) {
                    batch.lines_before.push_back(rows.lines_before());
                }
                parse(cells, batch, access);
            });
        });
    };
    const auto store_committed = [&] {
        for (std::size_t number = 0; number < committed_count; ++number)
            store(committed[number].batch);
    };
    while (blocks.parse_next(parse_piece, store_committed)) {
        committed_count = blocks.consume([&](std::size_t number) { commit(parsed[number].batch); });
        for (std::size_t number = committed_count; number < blocks.piece_count(); ++number)
            parsed[number] = {};
        std::swap(parsed, committed);
    }
}

/// The same where `commit` does all that is left.
template <class Batch, class Parse, class Commit>
void read_batches(input_file& file, const dialect& style, std::size_t number_width,
                  const Parse& parse, const Commit& commit) {
    read_batches<Batch>(file, style, number_width, parse, commit, [](Batch& /*batch*/) {});
}

/// Calls `visit(row, line)` for each row left in `file`, in order.
void for_each_row(input_file& file, const dialect& style,
                  function_ref<void(row, std::size_t)> visit);

}  // namespace circlet::detail

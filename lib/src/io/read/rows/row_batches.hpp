#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/detail/function_ref.hpp>
#include <circlet/error.hpp>

#include "io/read/input_files.hpp"
#include "io/read/rows/id_batch.hpp"
#include "io/read/rows/row_splitter.hpp"
#include "support/workers.hpp"

// Rows are read a block at a time. The pieces of a block are parsed in parallel, each into a batch
// of its own; then the batches are committed in the order of the file. Neither the result nor which
// error comes first can depend on the number of threads.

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

/// 1 where what is left of `file` is too short for threads.
[[nodiscard]] std::size_t pieces_per_block(input_file& file);

/// The next block of `text`, in at most `count` pieces; none at the end.
[[nodiscard]] std::vector<row_piece> next_pieces(text_reader& text, std::size_t count);

/// Reads the rest of `file`. `parse(cells, batch, access)` runs on many threads, while nothing is
/// being committed; `commit(batch)` runs on the caller's, and must leave the batch empty. The cells
/// are as `row_splitter::for_each` gives them. A batch that has a list `lines_before` gets each
/// row's place in its piece there, and one with a `preview` is first shown the piece.
template <class Batch, class Parse, class Commit>
void read_batches(input_file& file, const dialect& style, std::size_t number_width,
                  const Parse& parse, const Commit& commit) {
    struct alignas(128) own_cache_lines {
        Batch batch;
    };
    std::vector<own_cache_lines> batches(pieces_per_block(file));
    for (auto pieces = next_pieces(file.text, batches.size()); !pieces.empty();
         pieces = next_pieces(file.text, batches.size())) {
        const auto access = pieces.size() == 1 ? index_access::exclusive : index_access::shared;
        file.pool.for_each(pieces.size(), [&](std::size_t piece, unsigned /*worker*/) {
            Batch& batch = batches[piece].batch;
            if constexpr (requires { batch.preview(""); }) batch.preview(pieces[piece].lines());
            pieces[piece].parse(style, [&](row_splitter& rows) {
                rows.for_each(number_width, [&](auto cells) {
                    if constexpr (requires { batch.lines_before; }) {
                        batch.lines_before.push_back(rows.lines_before());
                    }
                    parse(cells, batch, access);
                });
            });
        });
        bool aligned = true;
        for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
            if (aligned) {
                aligned = pieces[piece].consume(file.text, piece == 0);
                commit(batches[piece].batch);
            } else {
                batches[piece] = {};
            }
        }
    }
}

/// Calls `visit(row, line)` for each row left in `file`, in order.
void for_each_row(input_file& file, const dialect& style,
                  function_ref<void(row, std::size_t)> visit);

}  // namespace circlet::detail

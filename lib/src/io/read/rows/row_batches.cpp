#include "io/read/rows/row_batches.hpp"

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {

bool row_piece::consume(text_reader& text, bool first) const {
    const auto next_row = [&] { return text.place(text.line() + lines_read_ + 1); };
    if (!fault_.text().empty()) throw located_error(next_row(), fault_);
    if (first && bytes_read_ == 0) {
        throw located_error(next_row(),
                            "a quote is never closed; close it, or write \"\" for a quote inside a "
                            "quoted cell");
    }
    text.consume(bytes_read_, lines_read_);
    return bytes_read_ == lines_.size();
}

std::size_t pieces_per_block(input_file& file) {
    constexpr std::size_t bytes_per_step = 3;
    const std::size_t ahead = file.text.peek(least_steps_for_first_threads * bytes_per_step).size();
    const bool shared = is_worth_threads(ahead / bytes_per_step) && file.pool.count() > 1;
    return shared ? 4 * file.pool.count() : 1;
}

std::vector<row_piece> next_pieces(text_reader& text, std::size_t count) {
    // Ids that are new to a block are added by one thread, so pieces are short. But a quoted cell
    // may hold line breaks, and its row must fit in one piece; and a short text is not worth
    // sharing.
    std::size_t piece_size = max_quoted_row / 4;
    std::string_view block = text.peek(count * piece_size);
    if (block.size() <= max_quoted_row || block.find('"') != std::string_view::npos) {
        piece_size = max_quoted_row;
        block = text.peek(count * piece_size);
    }

    std::vector<row_piece> pieces;
    while (!block.empty() && pieces.size() < count) {
        const std::string_view lines = whole_lines(block, piece_size);
        pieces.emplace_back(lines);
        block.remove_prefix(lines.size());
    }
    return pieces;
}

void for_each_row(input_file& file, const dialect& style,
                  function_ref<void(row, std::size_t)> visit) {
    for (auto pieces = next_pieces(file.text, 1); !pieces.empty();
         pieces = next_pieces(file.text, 1)) {
        file.pool.throw_if_cancelled();
        pieces[0].parse(style, [&](row_splitter& rows) {
            while (rows.next()) visit(rows.cells(), file.text.line() + rows.lines_before() + 1);
        });
        pieces[0].consume(file.text, true);
    }
}

}  // namespace circlet::detail

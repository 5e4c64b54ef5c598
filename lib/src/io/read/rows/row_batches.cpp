#include "io/read/rows/row_batches.hpp"

#include <algorithm>

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "support/memory.hpp"

namespace circlet::detail {
namespace {

/// The next block of `text`, in at most `count` pieces; none at the end.
std::vector<row_piece> next_pieces(text_reader& text, std::size_t count) {
    // Short pieces keep the threads evenly busy. But a quoted cell may hold line breaks, and its
    // row must fit in one piece; and a short text is not worth sharing.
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

}  // namespace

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

block_reader::block_reader(input_file& file) : file_(file) {
    constexpr std::size_t bytes_per_step = 3;
    const std::size_t ahead = file.text.peek(least_steps_for_first_threads * bytes_per_step).size();
    if (!is_worth_threads(ahead / bytes_per_step) || file.pool.count() == 1) return;
    // Threads wait for each other after each block, so blocks are long. But at first most ids are
    // new, and one thread numbers those, so blocks start short.
    most_pieces_ = batch_size(std::min(8 * file.pool.count(), 64U), 4 * max_quoted_row);
    wanted_pieces_ = std::min<std::size_t>(2 * file.pool.count(), most_pieces_);
}

bool block_reader::parse_next(function_ref<void(row_piece&, std::size_t)> parse,
                              function_ref<void()> beside) {
    if (failure_) std::rethrow_exception(failure_);
    pieces_ = next_pieces(file_.text, wanted_pieces_);
    if (pieces_.empty() || most_pieces_ == 1) {
        file_.pool.throw_if_cancelled();
        beside();
        if (!pieces_.empty()) parse(pieces_[0], 0);
        return !pieces_.empty();
    }
    const auto bytes =
        static_cast<std::size_t>(pieces_.back().lines().end() - pieces_[0].lines().begin());
    const std::size_t next_count = std::min(2 * wanted_pieces_, most_pieces_);
    const std::size_t ahead =
        bytes + bytes * next_count / std::exchange(wanted_pieces_, next_count);
    const auto read_ahead = [&] {
        try {
            file_.text.read_ahead(ahead + max_quoted_row / 4);
        } catch (const error&) {
            failure_ = std::current_exception();
        }
    };
    file_.pool.for_each(pieces_.size() + 2, [&](std::size_t task, unsigned /*worker*/) {
        if (task >= 2) return parse(pieces_[task - 2], task - 2);
        task == 0 ? read_ahead() : beside();
    });
    return true;
}

std::size_t block_reader::consume(function_ref<void(std::size_t)> take) {
    for (std::size_t number = 0; number < pieces_.size(); ++number) {
        const bool aligned = pieces_[number].consume(file_.text, number == 0);
        take(number);
        if (aligned) continue;
        // The work on the later pieces is lost, so less is ventured next time.
        wanted_pieces_ = std::min(number + 2, most_pieces_);
        return number + 1;
    }
    return pieces_.size();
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

#include "io/write/line_writer.hpp"

#include <algorithm>
#include <ostream>

#include <circlet/error.hpp>

#include "support/memory.hpp"

namespace circlet::detail {

void line_writer::write(std::string_view text) {
    out_.write(text.data(), static_cast<std::streamsize>(text.size()));
    check();
}

void line_writer::write(std::size_t count,
                        function_ref<void(std::size_t, std::size_t, text_buffer&)> format) {
    constexpr std::size_t steps_per_line = 8;
    constexpr std::size_t long_line_bytes = 1024;
    const std::size_t round_lines = batch_size(65536, long_line_bytes);
    const std::size_t run_lines =
        is_worth_threads(steps_per_line * count) ? (round_lines + 15) / 16 : round_lines;
    for (std::size_t first = 0; first < count; first += round_lines) {
        const std::size_t lines = std::min(round_lines, count - first);
        const std::size_t run_count = (lines + run_lines - 1) / run_lines;
        runs_.resize(std::max(runs_.size(), run_count));
        pool_.for_each_range(lines, run_lines, [&](std::size_t begin, std::size_t end, unsigned) {
            text_buffer& text = runs_[begin / run_lines].text;
            text.clear();
            format(first + begin, first + end, text);
        });
        for (std::size_t index = 0; index < run_count; ++index) write(runs_[index].text.view());
    }
}

void line_writer::flush() {
    out_.flush();
    check();
}

void line_writer::check() const {
    if (!out_) throw output_error("the stream could not be written");
}

}  // namespace circlet::detail

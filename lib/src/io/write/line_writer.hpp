#pragma once

#include <cstddef>
#include <iosfwd>
#include <string_view>
#include <vector>

#include <circlet/detail/function_ref.hpp>

#include "io/write/text_buffer.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// Formats runs of lines in parallel, and writes them in order on the calling thread.
class line_writer {
public:
    line_writer(std::ostream& out, unsigned threads) : out_(out), pool_(threads) {}

    void write(std::string_view text);

    /// `format(begin, end, text)` appends the lines from `begin` to `end`, of `count` in all.
    void write(std::size_t count,
               function_ref<void(std::size_t, std::size_t, text_buffer&)> format);

    void flush();

private:
    // Aligned to avoid false sharing between the workers.
    struct alignas(128) run {
        text_buffer text;
    };

    void check() const;

    std::ostream& out_;
    workers pool_;
    std::vector<run> runs_;
};

}  // namespace circlet::detail

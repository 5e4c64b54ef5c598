#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>
#include <variant>

#include <circlet/table.hpp>

#include "io/write/text_buffer.hpp"

namespace circlet::detail {

[[nodiscard]] inline bool is_empty_cell(const cell& value) noexcept {
    const auto* const number = std::get_if<double>(&value.value());
    return number != nullptr ? !std::isfinite(*number)
                             : std::holds_alternative<std::monostate>(value.value());
}

/// Appends a cell that is not blank. Numbers are spelt alike in every format.
template <void (*AppendText)(text_buffer&, std::string_view)>
void append_cell(text_buffer& out, const cell& value) {
    if (const auto* const text = std::get_if<std::string_view>(&value.value())) {
        AppendText(out, *text);
    } else if (const auto* const count = std::get_if<std::uint64_t>(&value.value())) {
        out.append_count(*count);
    } else {
        out.append_real(std::get<double>(value.value()));
    }
}

}  // namespace circlet::detail

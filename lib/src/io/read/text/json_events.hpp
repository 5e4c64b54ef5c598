#pragma once

#include <cstddef>
#include <string_view>

#include <circlet/detail/function_ref.hpp>

#include "io/read/text/text_reader.hpp"

namespace circlet::detail {

enum class json_type { null, boolean, integer, real, string, object, array };

/// A value, or the start of an object or an array. The whole document has depth 0.
struct json_value {
    std::size_t depth;
    /// The last key seen, which is the value's own if it is in an object.
    std::string_view key;
    json_type type;
    /// A string's content, `true` or `false`, or a number's digits, however many there are.
    std::string_view text;
};

/// The value as an id. Throws `input_error` unless it is a string or an integer.
[[nodiscard]] std::string_view json_id(const json_value& value);

/// Calls `visit` for each value, and `close(depth)` at the end of each object or array, without
/// holding the document in memory.
void for_each_json_value(text_reader& text, function_ref<void(const json_value&)> visit,
                         function_ref<void(std::size_t)> close);

}  // namespace circlet::detail

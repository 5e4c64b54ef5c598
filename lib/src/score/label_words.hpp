#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/detail/function_ref.hpp>

namespace circlet::detail {

/// Each word of the names, in lower case, with the indices of the names that hold it.
using word_index = std::map<std::string, std::vector<std::size_t>>;

/// Numbers, machine-made ids, English function words and words that only say "circle" are no words:
/// "The Book Club 2019" gives "book" and "club", while "circle0" and "x7Kq2Zp" give nothing.
[[nodiscard]] word_index index_words(std::size_t name_count,
                                     function_ref<std::string_view(std::size_t)> name_of);

/// Every run of letters, and of digits, in valid UTF-8, in lower case. A capital after a small
/// letter starts a new one.
[[nodiscard]] std::vector<std::string> split_words(std::string_view text);

/// Valid UTF-8 as it is, or its start and an ellipsis if it has over `longest` characters.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t longest);

}  // namespace circlet::detail

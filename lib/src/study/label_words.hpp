#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace circlet::detail {

/// The words of a circle's name, in lower case. Numbers, machine-made ids, English function words
/// and words that only say "circle" are no words: "BookClub 2019" gives "book" and "club", while
/// "circle0" and "x7Kq2Zp" give nothing.
[[nodiscard]] std::vector<std::string> label_words(std::string_view name);

}  // namespace circlet::detail

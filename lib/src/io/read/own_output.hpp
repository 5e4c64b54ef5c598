#pragma once

#include <string_view>

namespace circlet::detail {

/// What circlet would have written a file as.
enum class own_output {
    none,
    data,     ///< a partition or edges, which it can read back
    figures,  ///< a summary, a table of scores or explanations, a page or a picture
};

/// By the first lines of a file.
[[nodiscard]] own_output own_output_of(std::string_view lines);

}  // namespace circlet::detail

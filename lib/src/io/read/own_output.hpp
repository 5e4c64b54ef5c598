#pragma once

#include <string_view>

namespace circlet::detail {

/// What circlet would have written a file as, in rising order of certainty.
enum class own_output {
    none,
    whole_edges,  ///< edges in its order with whole weights, as anyone's might be
    table,        ///< edges in its order with fractions, or a partition, as a table
    document,     ///< the same as JSON or GraphML
    figures,      ///< a summary, a table of scores or explanations, a page or a picture
};

[[nodiscard]] bool has_own_edge_header(std::string_view lines);

/// By the first lines of a file.
[[nodiscard]] own_output own_output_of(std::string_view lines);

}  // namespace circlet::detail

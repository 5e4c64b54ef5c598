#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/read/text_reader.hpp"
#include "model/graph_collector.hpp"

namespace circlet::detail {

/// The edges of a file whose vertices are the numbers from 1 to a count that its header states.
/// Nothing is allocated for the vertices until the rest of the file has borne the header out.
class numbered_edges {
public:
    /// Throws `limit_error` for more vertices than there may be.
    numbered_edges(std::uint64_t vertex_count, const text_reader& text);

    /// The index of the vertex with this number. Throws `input_error` if there is none.
    [[nodiscard]] index_type vertex(std::string_view number) const;

    /// Either every edge has a weight, or none has.
    void add(index_type source, index_type target, std::optional<double> weight);

    [[nodiscard]] std::size_t size() const noexcept { return ends_.size() / 2; }

    void add_to(graph_collector& graph) &&;

private:
    std::uint64_t vertex_count_;
    buffer<index_type> ends_;
    buffer<double> weights_;
};

/// The next line that is not a `%` comment; with `skip_blank`, that is not blank either.
[[nodiscard]] std::optional<std::string_view> next_data_line(text_reader& text, bool skip_blank);

}  // namespace circlet::detail

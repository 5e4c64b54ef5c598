#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/rows/cell_lists.hpp"
#include "io/read/shape/row_layout.hpp"
#include "model/circle_collector.hpp"

namespace circlet::detail {

/// The text that `options.split` stands for: empty for `none`, and nothing if it is not given.
[[nodiscard]] std::optional<std::string> given_separator(const read_options& options);

/// The rows of a table of memberships whose cells may be lists. They wait until the whole table has
/// been read, since only then is it known which cells are.
class listed_rows {
public:
    listed_rows(input_file& file, const row_layout& layout, circle_collector& circles)
        : file_(file), layout_(layout), circles_(circles) {}

    /// Any cell may be empty. `strength` counts only if the table has strengths.
    void add(std::string_view member, std::string_view circle, std::string_view owner,
             double strength);

    /// Adds the memberships to the collector, and notes how the cells were read. `row_count` is
    /// that of the whole table. Returns how many of these rows turn out to lack a member or a
    /// circle.
    std::size_t finish(std::size_t row_count);

private:
    struct held_row {
        /// Into `cells_`, by role.
        std::array<index_type, 2> cells;
        index_type owner;
        double strength;
    };

    std::size_t add_memberships(std::size_t row_count);
    [[nodiscard]] name_index& index_of(std::size_t role) const;
    [[nodiscard]] bool has_plural_heading(std::size_t role) const;
    [[nodiscard]] list_syntax infer_syntax(std::size_t role, std::size_t row_count) const;
    [[nodiscard]] std::array<list_syntax, 2> choose_syntax(std::size_t row_count) const;
    void mention(std::size_t role, const list_syntax& syntax) const;
    void mention_whole(std::string_view cell, std::size_t role, std::string_view separator) const;

    input_file& file_;
    const row_layout& layout_;
    circle_collector& circles_;
    std::array<name_index, 2> cells_;
    buffer<held_row> rows_;
};

}  // namespace circlet::detail

#include "io/read/shape/recognition.hpp"

#include "io/read/file_format.hpp"
#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/shape/column_advice.hpp"
#include "io/read/shape/header_search.hpp"
#include "io/read/shape/matrix_shape.hpp"

namespace circlet::detail {
namespace {

message use_of(const table_kind& kind) {
    if (&kind == &cascade_table) return compose("give cascades with {}", setting{"cascades"});
    if (&kind == &partition_table) return "score a partition with circlet evaluate";
    return &kind == &edge_table ? graph_use : circles_use;
}

/// Whether the table's circles are known only by a heading such as `item`, which cascades have too.
bool has_only_items(const std::optional<table_top>& top) {
    return top && std::ranges::none_of(top->header.headings, [](const std::string& heading) {
               const std::optional<int> rank =
                   membership_table.roles[circle_column].rank_of(heading);
               return rank && *rank < column_role::item_rank;
           });
}

/// The kind of table that the file is by its header or its shape, where that is not `own`.
const table_kind* other_kind(input_file& file, const std::optional<table_top>& top,
                             const table_kind& own) {
    if (top && is_adjacency_matrix(*top)) return &own == &edge_table ? nullptr : &edge_table;
    if (has_header(file.text, own)) {
        const bool cascades = file.found && &own == &membership_table && has_only_items(top) &&
                              has_header(file.text, cascade_table);
        return cascades ? &cascade_table : nullptr;
    }
    if (top && own.of_groups && is_incidence_matrix(*top, "")) return nullptr;
    for (const table_kind* kind : table_kinds) {
        if (kind != &own && has_header(file.text, *kind)) return kind;
    }
    if (!top || own.of_groups || top->columns_in_order(own)) return nullptr;
    // Three columns of numbers are more likely edges with weights.
    const bool wide =
        top->header.headings.size() > 3 || top->body.content(0) == column_content::text;
    return wide && is_incidence_matrix(*top, "") ? &membership_table : nullptr;
}

[[noreturn]] void refuse_other_kind(const std::optional<table_top>& top, const table_kind& held,
                                    const table_kind& wanted) {
    if (top && is_adjacency_matrix(*top)) {
        refuse("it has the same ids down and across, so it holds a graph, not {}; {}{}",
               wanted.contents, use_of(held),
               wanted.of_groups
                   ? compose(", or give {} if each column is a circle", setting{"format", "matrix"})
                   : message());
    }
    const std::string headings =
        top ? fmt::format(", {},", quoted_list(top->named_headings())) : "";
    if (&held == &membership_table && &wanted == &edge_table)
        refuse("its headings{} name two kinds of thing, so it holds circles, not a graph; {}",
               headings, use_of(held));
    refuse("by its headings{} this holds {}, not {}; {}", headings, held.contents, wanted.contents,
           use_of(held));
}

bool is_matrix(input_file& file, const table_top& top, const table_kind& kind) {
    const read_options& options = file.options;
    if (&kind == &edge_table) return options.columns.empty() && is_adjacency_matrix(top);
    if (options.format == file_format::matrix)
        return kind.of_groups && is_incidence_matrix(top, options.columns);
    if (options.format != file_format::automatic) return false;
    if (&kind == &membership_table) return settle_incidence_matrix(top, options.columns);
    return &kind == &partition_table && options.columns.empty() && is_incidence_matrix(top, "") &&
           !has_header(file.text, kind);
}

bool has_unlabelled_matrix(input_file& file) {
    const std::string_view lines = file.text.peek(max_quoted_row + 4 * file.text.peek(1).size());
    dialect style = dialect_of(lines, false);
    style.separator = file.separator.value_or(style.separator);
    // An edge list shows at once that it has more rows than columns.
    const std::vector<sampled_row> first = first_rows(lines, style, 1);
    return !first.empty() &&
           is_unlabelled_adjacency_matrix(first_rows(lines, style, first[0].cells.size() + 2)) &&
           !has_header(file.text, edge_table);
}

/// Whether a table is refused for a first row that has none of the usual headings. Edges and
/// partitions often have no header, so their first row is data unless it plainly is not.
bool has_unknown_headings(const table_top& top, const table_kind& kind) {
    if (&kind == &membership_table)
        return top.header.separator != ' ' && top.named_headings().size() > 1 &&
               top.may_be_header();
    return top.named_headings().size() > 2 && top.is_evident_header();
}

const table_kind& kind_held_by(file_format format) {
    switch (format) {
        case file_format::circles:
        case file_format::groups:
        case file_format::hif:
        case file_format::json:
        case file_format::columns:
        case file_format::gmt:
        case file_format::vcard:
            return membership_table;
        case file_format::labels:
            return partition_table;
        case file_format::netinf:
            return cascade_table;
        default:
            return edge_table;
    }
}

}  // namespace

std::optional<recognition> recognise(input_file& file, const table_kind& kind) {
    const read_options& options = file.options;
    const bool told = !options.columns.empty() || options.format != file_format::automatic;
    // Other collections pass KONECT's files on under names such as `*.edges`.
    if (!told && !konect_kind(file.text.peek(1)).empty()) return recognition{file_format::konect};
    const bool of_edges = file.format == file_format::edges && &kind == &edge_table;
    if (file.format != file_format::automatic && file.format != file_format::table && !of_edges) {
        return recognition{file.format};
    }
    const std::optional<table_top> top = top_unless_numbers(file);
    if (of_edges) return recognition{file_format::edges, find_layout(file, kind, top)};

    if (const table_kind* other = file.found || !told ? other_kind(file, top, kind) : nullptr) {
        if (file.found) return std::nullopt;
        refuse_other_kind(top, *other, kind);
    }
    if (top && is_matrix(file, *top, kind)) return recognition{file_format::matrix};
    if (&kind == &edge_table && !told && has_unlabelled_matrix(file))
        return recognition{file_format::matrix};
    if (auto layout = find_layout(file, kind, top))
        return recognition{file_format::table, std::move(layout)};

    const bool needs_headings =
        options.format == file_format::automatic ||
        (options.format == file_format::table && top && top->is_evident_header());
    if (top && needs_headings && has_unknown_headings(*top, kind))
        refuse_unknown_headings(file, *top, kind);
    return recognition{options.format};
}

bool is_table_of(input_file& file, const table_kind& kind) {
    const std::optional<table_top> top = top_unless_numbers(file);
    const column_choice choice(kind, file.options.columns);
    if (choice.needs_header()) return top && !choice.missing_from(top->header.headings);
    if (other_kind(file, top, kind) != nullptr) return false;
    if (has_header(file.text, kind)) return true;
    return top && (kind.of_groups ? is_incidence_matrix(*top, "")
                                  : &kind == &edge_table && is_adjacency_matrix(*top));
}

void refuse_format(const input_file& file, file_format format, const table_kind& kind) {
    const setting named{"format", std::string(to_string(format))};
    if (format == file.options.format)
        throw option_error(compose("{} does not hold {}", named, kind.contents));
    const table_kind& held = kind_held_by(format);
    refuse("this seems to be in the format \"{}\", which holds {}, not {}; {}, or give {}",
           named.value, held.contents, kind.contents, use_of(held), setting{"format"});
}

}  // namespace circlet::detail

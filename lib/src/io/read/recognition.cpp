#include "io/read/recognition.hpp"

#include "io/read/file_format.hpp"
#include "io/read/header_search.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// The kind of table that the header is of, where that is not `own`.
const table_kind* other_kind(input_file& file, const table_kind& own) {
    for (const table_kind* kind : table_kinds) {
        if (kind != &own && has_header(file.text, *kind)) {
            return has_header(file.text, own) ? nullptr : kind;
        }
    }
    return nullptr;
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
    // Other collections pass KONECT's files on under names such as `*.edges`.
    if (file.options.format == file_format::automatic && file.options.columns.empty() &&
        !konect_kind(file.text.peek(1)).empty())
        return recognition{file_format::konect};
    if (file.format != file_format::automatic && file.format != file_format::table) {
        return recognition{file.format};
    }
    const bool told =
        !file.options.columns.empty() || file.options.format != file_format::automatic;
    if (const table_kind* other = file.found || !told ? other_kind(file, kind) : nullptr) {
        if (file.found) return std::nullopt;
        refuse(
            "by its header this holds {}, not {}; {}, or say which columns to read with --columns",
            other->contents, kind.contents, other->use);
    }
    if (auto layout = find_layout(file, kind))
        return recognition{file_format::table, std::move(layout)};
    return recognition{file.options.format};
}

void refuse_format(const input_file& file, file_format format, const table_kind& kind) {
    if (format == file.options.format) {
        throw option_error(
            fmt::format("--format {} does not hold {}", to_string(format), kind.contents));
    }
    const table_kind& held = kind_held_by(format);
    refuse("this seems to be in the format \"{}\", which holds {}, not {}; {}, or give --format",
           to_string(format), held.contents, kind.contents, held.use);
}

}  // namespace circlet::detail

#include "io/read/column_choice.hpp"

#include <algorithm>

#include "io/read/refusal.hpp"
#include "io/read/text_reader.hpp"

namespace circlet::detail {
namespace {

constexpr column_positions no_columns{no_column, no_column, no_column};

std::string comparable(std::string_view heading) {
    return lower_case(find_invalid_text(heading) == std::string_view::npos ? composed(heading)
                                                                           : "");
}

[[noreturn]] void refuse_columns(const table_kind& kind, std::string_view cause) {
    throw option_error(
        fmt::format("--columns {}; this input takes {}, {} and {}{}, with - for a column to skip",
                    cause, kind.roles[0].name, kind.roles[1].name,
                    kind.required < 3 ? "optionally " : "", kind.roles[2].name));
}

}  // namespace

column_choice::column_choice(const table_kind& kind, std::string_view columns) : kind_(kind) {
    if (columns.empty()) return;
    const bool by_heading = columns.find('=') != std::string_view::npos;
    column_positions positions = no_columns;
    for (std::size_t position = 0; !columns.empty(); ++position) {
        const std::string_view item = columns.substr(0, columns.find(','));
        columns.remove_prefix(std::min(columns.size(), item.size() + 1));
        const std::size_t equals = item.find('=');
        const std::size_t role = role_of(trimmed(item.substr(0, equals)));
        if (role == no_column) continue;
        if (positions[role] != no_column) refuse_columns(kind, "gives one role twice");
        positions[role] = position;
        if (equals != std::string_view::npos)
            named_[role] = comparable(trimmed(item.substr(equals + 1)));
    }
    if (by_heading) return;
    for (std::size_t role = 0; role < kind.required; ++role) {
        if (positions[role] != no_column) continue;
        refuse_columns(kind, fmt::format("does not say which is the {}", kind.roles[role].name));
    }
    listed_ = positions;
}

bool column_choice::needs_header() const {
    return std::ranges::any_of(named_, [](const std::string& name) { return !name.empty(); });
}

std::optional<column_positions> column_choice::under(row headings) const {
    if (listed_) {
        const auto is_heading = [&](std::size_t column) {
            return column < headings.size() && is_known_heading(headings[column]);
        };
        return is_heading((*listed_)[0]) && is_heading((*listed_)[1]) ? listed_ : std::nullopt;
    }

    column_positions best = no_columns;
    column_positions rival = no_columns;
    for (std::size_t role = 0; role < best.size(); ++role) {
        int best_rank = 0;
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const std::optional<int> rank = rank_of(role, headings[column]);
            if (!rank) continue;
            if (best[role] == no_column || *rank < best_rank) {
                best[role] = column;
                best_rank = *rank;
                rival[role] = no_column;
            } else if (*rank == best_rank) {
                rival[role] = column;
            }
        }
        const bool required = role < kind_.required || !named_[role].empty();
        if (required && best[role] == no_column) return std::nullopt;
    }
    if (best[0] == best[1]) return std::nullopt;
    for (std::size_t role = 0; role < best.size(); ++role) {
        if (rival[role] == no_column) continue;
        refuse("either column {} or {} could be the {}; choose, as with --columns {}",
               in_quotes(headings[best[role]]), in_quotes(headings[rival[role]]),
               kind_.roles[role].name,
               in_quotes(fmt::format("{}={}", kind_.roles[role].name, headings[best[role]])));
    }
    return best;
}

std::size_t column_choice::role_of(std::string_view word) const {
    for (std::size_t role = 0; role < kind_.roles.size(); ++role) {
        if (kind_.roles[role].rank_of(word)) return role;
    }
    // A role of another kind of table, such as the time of an edge, is a column to skip.
    if (word.empty() || word == "-" || word == "_" || word == "skip" || is_known_heading(word)) {
        return no_column;
    }
    refuse_columns(kind_, fmt::format("has no role {}", in_quotes(word)));
}

std::optional<int> column_choice::rank_of(std::size_t role, std::string_view heading) const {
    if (needs_header()) {
        const std::string key = comparable(heading);
        if (!named_[role].empty()) return key == named_[role] ? std::optional(0) : std::nullopt;
        if (std::ranges::count(named_, key) > 0) return std::nullopt;
    }
    return kind_.roles[role].rank_of(heading);
}

}  // namespace circlet::detail
